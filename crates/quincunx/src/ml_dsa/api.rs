//! The public face of a parameter set: its sizes, one-shot functions and batches.
//!
//! Each function that touches a secret is one `wipe::scope`.

macro_rules! parameter_set {
    ($module:ident, $name:literal, k = $k:literal, l = $l:literal, category = $category:literal) => {
        #[doc = concat!($name, " (FIPS 204), in NIST's security category ", $category, ".")]
        ///
        /// A *context* of up to 255 bytes says what a signature is for, and may be empty. A
        /// signature verifies only with the context that it was made with.
        ///
        /// Key objects keep the expanded matrix, so they pay when a key is used more than once:
        ///
        /// ```
        #[doc = concat!("use quincunx::", stringify!($module), " as ml_dsa;")]
        ///
        /// let sk = ml_dsa::SigningKey::generate()?;
        /// let signature = sk.sign(b"message", b"context")?;
        /// let vk = ml_dsa::VerifyingKey::from_bytes(&sk.verifying_key().to_bytes())?;
        /// vk.verify(b"message", b"context", &signature)?;
        /// assert!(vk.verify(b"message", b"another context", &signature).is_err());
        /// # Ok::<(), quincunx::Error>(())
        /// ```
        ///
        /// The one-shot functions take the standard's bytes, and check them as they work:
        ///
        /// ```
        #[doc = concat!("use quincunx::", stringify!($module), " as ml_dsa;")]
        ///
        /// let pair = ml_dsa::generate()?;
        /// let signature = ml_dsa::sign(&pair.signing_key, b"message", b"")?;
        /// ml_dsa::verify(&pair.verifying_key, b"message", b"", &signature)?;
        /// # Ok::<(), quincunx::Error>(())
        /// ```
        pub mod $module {
            use crate::kernel::q8380417::NttPoly;
            use crate::kernel::wipe::scope;
            use crate::ml_dsa::encoding::{SecretFields, array};
            use crate::ml_dsa::one_shot::Expanded;
            use crate::ml_dsa::sign::{Secrets, Seeds};
            use crate::ml_dsa::{self as scheme, key_gen, message, streams};
            use crate::{Error, Secret};
            #[cfg(feature = "alloc")]
            use alloc::vec::Vec;

            const K: usize = $k;
            const L: usize = $l;
            type Set = scheme::parameters::Set<K, L>;

            /// The bytes in a verifying key.
            pub const VERIFYING_KEY_LEN: usize = Set::PK_LEN;
            /// The bytes in an expanded signing key.
            pub const SIGNING_KEY_LEN: usize = Set::SK_LEN;
            /// The bytes in a signature.
            pub const SIGNATURE_LEN: usize = Set::SIGNATURE_LEN;
            /// The bytes in a seed, ξ.
            pub const SEED_LEN: usize = 32;

            /// A signature.
            pub type Signature = [u8; SIGNATURE_LEN];

            declare_key_pair!(verifying_key: VERIFYING_KEY_LEN, signing_key: SIGNING_KEY_LEN);

            #[cfg(feature = "alloc")]
            key_objects!($name);
            #[cfg(feature = "alloc")]
            messages_in_pieces!($module);

            /// Where a signature's rnd comes from (Algorithm 2, line 5).
            #[derive(Clone, Copy)]
            enum Coins<'a> {
                #[cfg(feature = "getrandom")]
                System,
                Given(&'a [u8; 32]),
            }

            const DETERMINISTIC: Coins = Coins::Given(&[0; 32]);

            /// Algorithm 7 from line 7 on, inside a scope.
            #[inline(always)]
            fn sign_expanded(
                sk: &SecretFields<&[u8]>,
                a_hat: &streams::Matrix<K, L>,
                secrets: &Secrets<K, L>,
                mu: &[u8; 64],
                coins: Coins,
            ) -> Result<Signature, Error> {
                let seeds = match coins {
                    #[cfg(feature = "getrandom")]
                    Coins::System => Seeds::new(sk, mu, &Secret::random()?.0),
                    Coins::Given(rnd) => Seeds::new(sk, mu, rnd),
                };
                let mut signature = [0; SIGNATURE_LEN];
                scheme::sign::sign(&mut signature, a_hat, secrets, &seeds)?;
                Ok(signature)
            }

            fn sign_once(sk: &[u8], message: &[u8], context: &[u8], coins: Coins) -> Result<Signature, Error> {
                let sk = SecretFields::of::<K, L>(sk)?;
                let mu = message::mu(array(sk.tr), message, context)?;
                let mut key = Expanded::<K, L>::blank();
                scope::<{ Set::SIGNING_STACK }, _>(|| {
                    key.load(&sk)?;
                    sign_expanded(&sk, &key.a_hat, &key.secrets, &mu, coins)
                })
            }

            #[inline(always)]
            fn key_pair(seed: &[u8; SEED_LEN]) -> KeyPair {
                let mut pair = KeyPair { verifying_key: [0; VERIFYING_KEY_LEN], signing_key: Secret::ZERO };
                key_gen::key_gen::<K, L>(&mut pair.verifying_key, &mut pair.signing_key.0, &mut [[NttPoly::ZERO; L]], seed);
                pair
            }

            /// Makes a fresh pair of keys, as bytes.
            ///
            /// # Errors
            ///
            /// If the system gives no randomness.
            #[cfg(feature = "getrandom")]
            pub fn generate() -> Result<KeyPair, Error> {
                scope::<{ Set::KEY_GEN_STACK }, _>(|| Ok(key_pair(&Secret::random()?.0)))
            }

            /// The keys of the seed ξ, as bytes.
            pub fn generate_from_seed(seed: &[u8; SEED_LEN]) -> KeyPair {
                scope::<{ Set::KEY_GEN_STACK }, _>(|| key_pair(seed))
            }

            /// Signs with the bytes of a signing key, hedged with fresh randomness.
            ///
            /// # Errors
            ///
            /// If the key has the wrong length, a coefficient out of range or parts that disagree,
            /// the context is over 255 bytes, or the system gives no randomness.
            #[cfg(feature = "getrandom")]
            pub fn sign(signing_key: &[u8], message: &[u8], context: &[u8]) -> Result<Signature, Error> {
                sign_once(signing_key, message, context, Coins::System)
            }

            /// `sign` with no randomness: the same inputs give the same signature. Prefer the
            /// hedged form, which also resists fault attacks.
            ///
            /// # Errors
            ///
            /// If the key has the wrong length, a coefficient out of range or parts that disagree,
            /// or the context is over 255 bytes.
            pub fn sign_deterministic(signing_key: &[u8], message: &[u8], context: &[u8]) -> Result<Signature, Error> {
                sign_once(signing_key, message, context, DETERMINISTIC)
            }

            /// Verifies with the bytes of a verifying key.
            ///
            /// # Errors
            ///
            /// [`Error::InvalidSignature`] for any fault of the signature, its length included.
            /// Another error if the key has the wrong length, or the context is over 255 bytes.
            pub fn verify(verifying_key: &[u8], message: &[u8], context: &[u8], signature: &[u8]) -> Result<(), Error> {
                scheme::verify::verify::<K, L>(verifying_key, message, context, signature)
            }

            /// [`sign`] for each `(key, message, context)`. Only `avx512` has lanes to spare for a
            /// second item. A bad item fails alone.
            #[cfg(all(feature = "alloc", feature = "getrandom"))]
            pub fn sign_batch(items: &[(&[u8], &[u8], &[u8])]) -> Vec<Result<Signature, Error>> {
                crate::secret::with_random(items.len(), |coins| {
                    let with_coins = items.iter().zip(coins).map(|(item, rnd)| (item.0, item.1, item.2, rnd));
                    hazmat::sign_batch(&with_coins.collect::<Vec<_>>())
                })
                .unwrap_or_else(|error| alloc::vec![Err(error); items.len()])
            }

            /// [`verify`] for each `(key, message, context, signature)`, in less time for each.
            ///
            /// ```
            #[doc = concat!("use quincunx::", stringify!($module), " as ml_dsa;")]
            ///
            /// let pair = ml_dsa::generate()?;
            /// let (vk, signature) = (&pair.verifying_key, ml_dsa::sign(&pair.signing_key, b"yes", b"")?);
            /// let results = ml_dsa::verify_batch(&[(vk, b"yes", b"", &signature), (vk, b"no", b"", &signature)]);
            /// assert!(results[0].is_ok() && results[1].is_err());
            /// # Ok::<(), quincunx::Error>(())
            /// ```
            #[cfg(feature = "alloc")]
            #[allow(clippy::type_complexity)]
            #[must_use = "a signature is valid only if its result is `Ok`"]
            pub fn verify_batch(items: &[(&[u8], &[u8], &[u8], &[u8])]) -> Vec<Result<(), Error>> {
                scheme::batch::verify::<K, L>(items)
            }

            /// Signing with the caller's randomness `rnd`, for known-answer tests and for platforms
            /// without `getrandom`. It should be uniform, secret and used once.
            pub mod hazmat {
                use super::*;

                /// Signs with the bytes of a signing key.
                ///
                /// # Errors
                ///
                /// Those of [`sign_deterministic`].
                pub fn sign(signing_key: &[u8], message: &[u8], context: &[u8], rnd: &[u8; 32]) -> Result<Signature, Error> {
                    sign_once(signing_key, message, context, Coins::Given(rnd))
                }

                /// Signs with a key object.
                ///
                /// # Errors
                ///
                /// If the context is over 255 bytes.
                #[cfg(feature = "alloc")]
                pub fn sign_prepared(key: &SigningKey, message: &[u8], context: &[u8], rnd: &[u8; 32]) -> Result<Signature, Error> {
                    sign_mu(key, &key.verifying_key().mu(message, context)?, rnd)
                }

                /// Signs a message representative μ.
                ///
                /// # Errors
                ///
                /// Those of [`SigningKey::sign_mu_deterministic`].
                #[cfg(feature = "alloc")]
                pub fn sign_mu(key: &SigningKey, mu: &[u8; 64], rnd: &[u8; 32]) -> Result<Signature, Error> {
                    key.sign_with(mu, Coins::Given(rnd))
                }

                /// [`sign`] for each `(key, message, context, rnd)`. A bad item fails alone.
                #[cfg(feature = "alloc")]
                #[allow(clippy::type_complexity)]
                pub fn sign_batch(items: &[(&[u8], &[u8], &[u8], &[u8; 32])]) -> Vec<Result<Signature, Error>> {
                    scope::<{ Set::SIGNING_STACK }, _>(|| scheme::batch::sign::<K, L, SIGNATURE_LEN>(items))
                }
            }
        }
    };
}
