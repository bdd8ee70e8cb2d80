//! The public module of one parameter set: its sizes and one-shot functions.

macro_rules! parameter_set {
    ($module:ident, $name:literal, $set:ident) => {
        #[doc = concat!($name, ": the signature scheme of round 3 (specification 1.2). It is not FN-DSA.")]
        ///
        /// ```
        /// # #[cfg(feature = "getrandom")] {
        #[doc = concat!("use quincunx::", stringify!($module), "::{SigningKey, VerifyingKey};")]
        ///
        /// let key = SigningKey::generate()?;
        /// let signature = key.sign(b"message", b"")?;
        ///
        /// let received = VerifyingKey::from_bytes(&key.verifying_key().to_bytes())?;
        /// received.verify(b"message", b"", &signature)?;
        /// # }
        /// # Ok::<(), quincunx::Error>(())
        /// ```
        ///
        /// Falcon has no context string, so every `context` must be empty. A signature has
        /// [two valid encodings](crate::falcon::Format).
        pub mod $module {
            use crate::falcon::basis::Basis;
            use crate::falcon::parameters::$set as SET;
            use crate::falcon::sign::{COINS_LEN, Pending, Private};
            use crate::falcon::verify::{Public, check_context, start_hash};
            use crate::falcon::{Format, encoding, key_gen::key_gen};
            use crate::hash::Sponge;
            use crate::kernel::wipe::scope;
            use crate::retries::fault;
            use crate::sample::Wiped;
            use crate::{Error, Secret};
            use alloc::{boxed::Box, vec::Vec};

            /// The stack that an operation on a secret uses.
            const STACK: usize = 32 << 10;

            /// The bytes in a seed.
            pub const SEED_LEN: usize = 32;
            /// The bytes in a signing key.
            pub const SIGNING_KEY_LEN: usize = SET.signing_key_len();
            /// The bytes in a verifying key.
            pub const VERIFYING_KEY_LEN: usize = SET.verifying_key_len();
            /// The bytes in a padded signature. This library writes no longer one.
            pub const PADDED_SIGNATURE_LEN: usize = SET.padded_len;
            /// No valid signature is longer.
            pub const MAX_SIGNATURE_LEN: usize = SET.max_len;

            /// A signature. Its length varies, unless it is padded.
            pub type Signature = Vec<u8>;

            declare_key_pair!(verifying_key: VERIFYING_KEY_LEN, signing_key: SIGNING_KEY_LEN);

            key_objects!($name);

            #[inline(always)]
            fn key_pair(seed: &[u8; SEED_LEN]) -> Result<KeyPair, Error> {
                let mut pair = KeyPair { verifying_key: [0; _], signing_key: Secret::ZERO };
                let mut public = Public::ZERO;
                key_gen(&mut pair.signing_key.0, &mut public, seed, &SET)?;
                public.encode(&mut pair.verifying_key, &SET);
                Ok(pair)
            }

            /// Makes a fresh pair of keys, as bytes.
            ///
            /// # Errors
            ///
            /// If the system gives no randomness.
            #[cfg(feature = "getrandom")]
            pub fn generate() -> Result<KeyPair, Error> {
                scope::<STACK, _>(|| key_pair(&Secret::random()?.0))
            }

            /// The keys of [`SigningKey::from_seed`], as bytes.
            pub fn generate_from_seed(seed: &[u8; SEED_LEN]) -> KeyPair {
                scope::<STACK, _>(|| key_pair(seed).unwrap_or_else(|_| fault()))
            }

            /// Signs under a fresh nonce, in the compressed format.
            ///
            /// # Errors
            ///
            /// Those of [`SigningKey::from_bytes`] and [`SigningKey::sign`].
            #[cfg(feature = "getrandom")]
            pub fn sign(signing_key: &[u8], message: &[u8], context: &[u8]) -> Result<Signature, Error> {
                SigningKey::from_bytes(signing_key)?.sign(message, context)
            }

            /// `Ok` if the signature is valid, in either format.
            ///
            /// # Errors
            ///
            /// Those of [`VerifyingKey::from_bytes`] and [`VerifyingKey::verify`].
            pub fn verify(verifying_key: &[u8], message: &[u8], context: &[u8], signature: &[u8]) -> Result<(), Error> {
                let mut public = Public::ZERO;
                public.load(verifying_key, &SET)?;
                Verifier::new(&public, context, signature)?.with(message).finish()
            }

            /// Signing with the caller's randomness.
            ///
            /// The nonce follows from `coins`, which must be fresh and uniformly random. If they repeat
            /// on one message, a hardware fault or a change of release gives two signatures on one
            /// hashed point, and those reveal the key.
            pub mod hazmat {
                use super::*;

                /// Signs with an encoded key, in the compressed format.
                ///
                /// # Errors
                ///
                /// If the key is malformed, or the context is not empty.
                pub fn sign(signing_key: &[u8], message: &[u8], context: &[u8], coins: &[u8; 32]) -> Result<Signature, Error> {
                    sign_prepared(&SigningKey::from_bytes(signing_key)?, message, context, coins)
                }

                /// Signs with a prepared key, in the compressed format.
                ///
                /// # Errors
                ///
                /// If the context is not empty.
                pub fn sign_prepared(key: &SigningKey, message: &[u8], context: &[u8], coins: &[u8; 32]) -> Result<Signature, Error> {
                    let signer = Signer::new(key, context, |out| {
                        out.copy_from_slice(coins);
                        Ok(())
                    });
                    signer?.with(message).finish()
                }
            }
        }
    };
}
