//! The public face of a parameter set: concrete types and arrays over the generic code.
//!
//! Each function that touches a secret is one `wipe::scope`.

macro_rules! parameter_set {
    ($module:ident, $name:literal, rank = $k:literal, category = $category:literal) => {
        #[doc = concat!($name, " (FIPS 203), in NIST's security category ", $category, ".")]
        ///
        /// Key objects keep the expanded matrix, so they pay when a key is used more than once:
        ///
        /// ```
        #[doc = concat!("use quincunx::", stringify!($module), " as ml_kem;")]
        ///
        /// let dk = ml_kem::DecapsulationKey::generate()?;
        /// let ek = ml_kem::EncapsulationKey::from_bytes(&dk.encapsulation_key().to_bytes())?;
        /// let sent = ek.encapsulate()?;
        /// assert_eq!(dk.decapsulate(&sent.ciphertext), sent.shared_secret);
        /// # Ok::<(), quincunx::Error>(())
        /// ```
        ///
        /// The one-shot functions take the standard's bytes, and check them as they work:
        ///
        /// ```
        #[doc = concat!("use quincunx::", stringify!($module), " as ml_kem;")]
        ///
        /// let pair = ml_kem::generate()?;
        /// let sent = ml_kem::encapsulate(&pair.encapsulation_key)?;
        /// let secret = ml_kem::decapsulate(&pair.decapsulation_key, &sent.ciphertext)?;
        /// assert_eq!(secret, sent.shared_secret);
        /// # Ok::<(), quincunx::Error>(())
        /// ```
        pub mod $module {
            #[cfg(feature = "alloc")]
            use {super::batch, alloc::vec::Vec};
            use super::kem;
            use crate::kernel::heap::Heap;
            use crate::kernel::wipe::scope;
            use crate::{Error, Secret};

            const K: usize = $k;
            type Set = super::parameters::Set<K>;

            /// The bytes in an encapsulation key.
            pub const ENCAPSULATION_KEY_LEN: usize = Set::EK_LEN;
            /// The bytes in an expanded decapsulation key.
            pub const DECAPSULATION_KEY_LEN: usize = Set::DK_LEN;
            /// The bytes in a ciphertext.
            pub const CIPHERTEXT_LEN: usize = Set::CIPHERTEXT_LEN;
            /// The bytes in a seed, `d ‖ z`.
            pub const SEED_LEN: usize = 64;

            declare_encapsulation!();
            declare_key_pair!(encapsulation_key: ENCAPSULATION_KEY_LEN, decapsulation_key: DECAPSULATION_KEY_LEN);

            impl KeyPair {
                const ZERO: Self = Self {
                    encapsulation_key: [0; ENCAPSULATION_KEY_LEN],
                    decapsulation_key: Secret::ZERO,
                };

                fn copy_out_encapsulation_key(&mut self) {
                    let [_, ek, ..] = kem::fields_mut::<K>(&mut self.decapsulation_key.0);
                    self.encapsulation_key.copy_from_slice(ek);
                }
            }

            /// A public key, checked and expanded.
            #[derive(Clone)]
            pub struct EncapsulationKey(Heap<kem::PublicKey<K>>);

            impl EncapsulationKey {
                /// Reads the standard's bytes.
                ///
                /// # Errors
                ///
                /// If the length is wrong, or a coefficient is out of range.
                pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
                    let mut key = Self(Heap::new(|| kem::PublicKey::ZERO));
                    key.0.load(bytes, Set::EK_NAME)?;
                    Ok(key)
                }

                /// The standard's bytes.
                pub fn to_bytes(&self) -> [u8; ENCAPSULATION_KEY_LEN] {
                    let mut bytes = [0; ENCAPSULATION_KEY_LEN];
                    self.0.encode(&mut bytes);
                    bytes
                }

                /// Makes a fresh shared secret, and the ciphertext that carries it.
                ///
                /// # Errors
                ///
                /// If the system gives no randomness.
                #[cfg(feature = "getrandom")]
                pub fn encapsulate(&self) -> Result<Encapsulation, Error> {
                    scope::<{ Set::PREPARED_STACK }, _>(|| Ok(encaps(&self.0, &Secret::random()?.0)))
                }
            }

            impl PartialEq for EncapsulationKey {
                fn eq(&self, other: &Self) -> bool {
                    self.0.hash == other.0.hash
                }
            }

            impl Eq for EncapsulationKey {}

            debug_public_key!(EncapsulationKey, $name);

            /// A private key, checked and expanded. It is wiped when dropped.
            ///
            /// Without the feature `alloc`, moving it can leave a copy on the stack that is never wiped.
            #[derive(Clone)]
            pub struct DecapsulationKey {
                private: Heap<kem::PrivateKey<K>>,
                public: EncapsulationKey,
            }

            impl DecapsulationKey {
                #[inline(always)]
                fn blank() -> Self {
                    Self {
                        private: Heap::new(|| kem::PrivateKey::ZERO),
                        public: EncapsulationKey(Heap::new(|| kem::PublicKey::ZERO)),
                    }
                }

                /// Makes a fresh key.
                ///
                /// # Errors
                ///
                /// If the system gives no randomness.
                #[cfg(feature = "getrandom")]
                pub fn generate() -> Result<Self, Error> {
                    scope::<{ Set::LOADING_STACK }, _>(|| Ok(Self::expand(&Secret::random()?.0)))
                }

                /// The key of the seed `d ‖ z`, which is the same in every release.
                pub fn from_seed(seed: &[u8; SEED_LEN]) -> Self {
                    scope::<{ Set::LOADING_STACK }, _>(|| Self::expand(seed))
                }

                #[inline(always)]
                fn expand(seed: &[u8; SEED_LEN]) -> Self {
                    let mut key = Self::blank();
                    key.private.generate(&mut key.public.0, seed, &mut [0; DECAPSULATION_KEY_LEN]);
                    key
                }

                /// Reads the standard's expanded bytes. For a key from elsewhere, follow this with
                /// [`check_pair`](Self::check_pair).
                ///
                /// # Errors
                ///
                /// If the length is wrong, a coefficient is out of range, or the stored hash is not
                /// that of the encapsulation key.
                pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
                    scope::<{ Set::LOADING_STACK }, _>(|| {
                        let mut key = Self::blank();
                        key.private.load(&mut key.public.0, bytes)?;
                        Ok(key)
                    })
                }

                /// Runs one exchange between the key's two halves (FIPS 203, section 7.1).
                ///
                /// # Errors
                ///
                /// If they disagree.
                pub fn check_pair(&self) -> Result<(), Error> {
                    scope::<{ Set::ONE_SHOT_STACK }, _>(|| self.private.check_pair(&self.public.0))
                }

                /// The standard's expanded bytes.
                pub fn to_bytes(&self) -> Secret<DECAPSULATION_KEY_LEN> {
                    scope::<{ Set::PREPARED_STACK }, _>(|| {
                        let mut bytes = Secret::ZERO;
                        self.private.encode(&self.public.0, &mut bytes.0);
                        bytes
                    })
                }

                /// The seed, unless the key was read from expanded bytes, which do not hold it.
                pub fn seed(&self) -> Option<&[u8; SEED_LEN]> {
                    self.private.seed()
                }

                /// The public half.
                pub fn encapsulation_key(&self) -> &EncapsulationKey {
                    &self.public
                }

                /// The shared secret that `ciphertext` carries.
                ///
                /// An altered ciphertext is no error: it gives a different secret, which nobody
                /// without this key can compute (implicit rejection).
                pub fn decapsulate(&self, ciphertext: &Ciphertext) -> Secret<32> {
                    scope::<{ Set::PREPARED_STACK }, _>(|| self.private.decaps(&self.public.0, ciphertext))
                }
            }

            debug_by_name!(DecapsulationKey);

            #[inline(always)]
            fn encaps(key: &kem::PublicKey<K>, m: &[u8; 32]) -> Encapsulation {
                let mut ciphertext = [0; CIPHERTEXT_LEN];
                let shared_secret = key.encaps(&mut ciphertext, m);
                Encapsulation { ciphertext, shared_secret }
            }

            #[inline(always)]
            fn key_gen(seed: &[u8; SEED_LEN]) -> KeyPair {
                let mut pair = KeyPair::ZERO;
                kem::key_gen::<K>(&mut pair.decapsulation_key.0, seed, |_, _| {});
                pair.copy_out_encapsulation_key();
                pair
            }

            /// Makes a fresh pair of keys, as bytes.
            ///
            /// # Errors
            ///
            /// If the system gives no randomness.
            #[cfg(feature = "getrandom")]
            pub fn generate() -> Result<KeyPair, Error> {
                scope::<{ Set::ONE_SHOT_STACK }, _>(|| Ok(key_gen(&Secret::random()?.0)))
            }

            /// The keys of the seed `d ‖ z`, as bytes.
            pub fn generate_from_seed(seed: &[u8; SEED_LEN]) -> KeyPair {
                scope::<{ Set::ONE_SHOT_STACK }, _>(|| key_gen(seed))
            }

            /// Checks the bytes of an encapsulation key, and encapsulates to it.
            ///
            /// # Errors
            ///
            /// Those of [`EncapsulationKey::from_bytes`] and [`EncapsulationKey::encapsulate`].
            #[cfg(feature = "getrandom")]
            pub fn encapsulate(encapsulation_key: &[u8]) -> Result<Encapsulation, Error> {
                let mut key = kem::PublicKey::ZERO;
                key.load(encapsulation_key, Set::EK_NAME)?;
                scope::<{ Set::PREPARED_STACK }, _>(|| Ok(encaps(&key, &Secret::random()?.0)))
            }

            /// Checks the bytes of a decapsulation key, and decapsulates with it. An altered
            /// ciphertext is no error; see [`DecapsulationKey::decapsulate`].
            ///
            /// # Errors
            ///
            /// Those of [`DecapsulationKey::from_bytes`], or a ciphertext of the wrong length.
            pub fn decapsulate(decapsulation_key: &[u8], ciphertext: &[u8]) -> Result<Secret<32>, Error> {
                scope::<{ Set::ONE_SHOT_STACK }, _>(|| kem::decaps::<K>(decapsulation_key, ciphertext))
            }

            /// [`generate`], `count` times, in less time for each.
            ///
            /// # Errors
            ///
            /// If `count` is over 2^16, or the system gives no randomness.
            #[cfg(all(feature = "alloc", feature = "getrandom"))]
            pub fn generate_batch(count: usize) -> Result<Vec<KeyPair>, Error> {
                Error::check_limit("number of keys in a batch", count, 1 << 16)?;
                crate::secret::with_random(count, generate_batch_from_seeds)
            }

            /// [`generate_from_seed`] for each seed, in less time for each.
            #[cfg(feature = "alloc")]
            pub fn generate_batch_from_seeds(seeds: &[[u8; SEED_LEN]]) -> Vec<KeyPair> {
                scope::<{ Set::BATCH_STACK }, _>(|| {
                    let mut pairs: Vec<_> = seeds.iter().map(|_| KeyPair::ZERO).collect();
                    batch::key_gen::<K, _>(&mut pairs, seeds, |pair| &mut pair.decapsulation_key.0);
                    pairs.iter_mut().for_each(KeyPair::copy_out_encapsulation_key);
                    pairs
                })
            }

            /// [`encapsulate`] for each key, in less time for each. A bad key fails alone.
            ///
            /// ```
            #[doc = concat!("use quincunx::", stringify!($module), " as ml_kem;")]
            ///
            /// let pairs = ml_kem::generate_batch(2)?;
            /// let results = ml_kem::encapsulate_batch(&[&pairs[0].encapsulation_key, b"too short"]);
            /// assert!(results[0].is_ok() && results[1].is_err());
            /// # Ok::<(), quincunx::Error>(())
            /// ```
            #[cfg(all(feature = "alloc", feature = "getrandom"))]
            pub fn encapsulate_batch(encapsulation_keys: &[&[u8]]) -> Vec<Result<Encapsulation, Error>> {
                let count = encapsulation_keys.len();
                crate::secret::with_random(count, |messages| {
                    let items: Vec<_> = encapsulation_keys.iter().copied().zip(messages).collect();
                    hazmat::encapsulate_batch(&items)
                })
                .unwrap_or_else(|error| alloc::vec![Err(error); count])
            }

            /// [`decapsulate`] for each `(key, ciphertext)`, in less time for each. A bad item
            /// fails alone.
            #[cfg(feature = "alloc")]
            pub fn decapsulate_batch(items: &[(&[u8], &[u8])]) -> Vec<Result<Secret<32>, Error>> {
                scope::<{ Set::BATCH_STACK }, _>(|| {
                    let mut results = Vec::with_capacity(items.len());
                    batch::decaps::<K>(items, |result| results.push(result));
                    results
                })
            }

            /// Encapsulation with the caller's randomness `m`, for known-answer tests and for
            /// platforms without `getrandom`.
            ///
            /// Whoever knows `m` knows the shared secret. It must be uniform, secret and used once.
            pub mod hazmat {
                use super::*;

                /// Checks the bytes of an encapsulation key, and encapsulates to it.
                ///
                /// # Errors
                ///
                /// Those of [`EncapsulationKey::from_bytes`].
                pub fn encapsulate(encapsulation_key: &[u8], m: &[u8; 32]) -> Result<Encapsulation, Error> {
                    let mut key = kem::PublicKey::ZERO;
                    key.load(encapsulation_key, Set::EK_NAME)?;
                    scope::<{ Set::PREPARED_STACK }, _>(|| Ok(encaps(&key, m)))
                }

                /// Encapsulates to a key object.
                pub fn encapsulate_prepared(key: &EncapsulationKey, m: &[u8; 32]) -> Encapsulation {
                    scope::<{ Set::PREPARED_STACK }, _>(|| encaps(&key.0, m))
                }

                /// [`encapsulate`] for each `(key, m)`. A bad key fails alone.
                #[cfg(feature = "alloc")]
                pub fn encapsulate_batch(items: &[(&[u8], &[u8; 32])]) -> Vec<Result<Encapsulation, Error>> {
                    scope::<{ Set::BATCH_STACK }, _>(|| {
                        let mut results = Vec::with_capacity(items.len());
                        batch::encaps::<K>(items, |result| {
                            results.push(result.map(|(c, shared_secret)| Encapsulation {
                                ciphertext: c.try_into().expect("a ciphertext of this set"),
                                shared_secret,
                            }));
                        });
                        results
                    })
                }
            }
        }
    };
}
