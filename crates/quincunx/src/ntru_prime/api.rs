//! The public face of a parameter set: concrete types and arrays over the generic code.
//!
//! Each function that touches a secret is one `wipe::scope`.

macro_rules! parameter_set {
    ($module:ident, $core:ident, $numbers:expr $(, $tau:expr)?) => {
        #[doc = concat!("The KEM ", stringify!($module), " (NTRU Prime, round 3).")]
        ///
        /// Key objects keep their polynomials transformed, so they pay when a key is used more than once:
        ///
        /// ```
        #[doc = concat!("use quincunx::", stringify!($module), " as kem;")]
        ///
        /// let dk = kem::DecapsulationKey::generate()?;
        /// let ek = kem::EncapsulationKey::from_bytes(&dk.encapsulation_key().to_bytes())?;
        /// let sent = ek.encapsulate()?;
        /// assert_eq!(dk.decapsulate(&sent.ciphertext), sent.shared_secret);
        /// assert_eq!(kem::decapsulate(&dk.to_bytes(), &sent.ciphertext)?, sent.shared_secret);
        /// # Ok::<(), quincunx::Error>(())
        /// ```
        ///
        /// A later release may make another key of a seed, so store the key's bytes.
        pub mod $module {
            use crate::kernel::heap::Heap;
            use crate::kernel::wipe::scope;
            use crate::ntru_prime::coins::{self, Coins, Purpose};
            use crate::ntru_prime::kem;
            use crate::ntru_prime::parameters::{Names, Parameters};
            use crate::{Error, Secret};

            const NAMES: Names = Names {
                encapsulation_key: concat!(stringify!($module), " encapsulation key"),
                decapsulation_key: concat!(stringify!($module), " decapsulation key"),
                ciphertext: concat!(stringify!($module), " ciphertext"),
            };
            static SET: Parameters = Parameters::new(NAMES, $numbers, &[$($tau)?]);
            type Core = super::$core<{ SET.blocks() }>;
            type PublicKey = kem::PublicKey<Core>;
            type PrivateKey = kem::PrivateKey<Core>;

            /// The stack that an operation on a key object uses, and that the others do.
            const PREPARED_STACK: usize = <Core as kem::Core>::STACK;
            const SPECIFIED_STACK: usize = PREPARED_STACK + (16 << 10);
            const PAIR_STACK: usize = PREPARED_STACK + (8 << 10);
            const DECAP_STACK: usize = <Core as kem::Core>::DECAP_FROM_BYTES_STACK;
            const GENERATION_STACK: usize = <Core as kem::Core>::GENERATION_STACK;
            const LOADING_STACK: usize = GENERATION_STACK + size_of::<KeyPair>() + 3 * size_of::<DecapsulationKey>();

            /// The bytes in an encapsulation key.
            pub const ENCAPSULATION_KEY_LEN: usize = SET.ek_len;
            /// The bytes in a decapsulation key.
            pub const DECAPSULATION_KEY_LEN: usize = SET.dk_len;
            /// The bytes in a ciphertext.
            pub const CIPHERTEXT_LEN: usize = SET.ciphertext_len;
            /// The bytes in a seed.
            pub const SEED_LEN: usize = 32;

            declare_encapsulation!();
            declare_key_pair!(encapsulation_key: ENCAPSULATION_KEY_LEN, decapsulation_key: DECAPSULATION_KEY_LEN);

            /// A public key, expanded.
            pub struct EncapsulationKey(Heap<Public>);

            impl Clone for EncapsulationKey {
                /// Out of line: an unoptimised caller would copy the key from frame to frame.
                #[inline(never)]
                fn clone(&self) -> Self {
                    Self(self.0.clone())
                }
            }

            #[derive(Clone)]
            struct Public {
                key: PublicKey,
                bytes: [u8; ENCAPSULATION_KEY_LEN],
            }

            impl EncapsulationKey {
                #[inline(always)]
                fn blank() -> Self {
                    Self(Heap::new(|| const { Public { key: PublicKey::ZERO, bytes: [0; _] } }))
                }

                /// Reads the spec's bytes. Any bytes of the right length are a key.
                ///
                /// # Errors
                ///
                /// If the length is wrong.
                pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
                    let mut public = Self::blank();
                    public.0.key.load(bytes, &SET)?;
                    public.0.bytes.copy_from_slice(bytes);
                    Ok(public)
                }

                /// The spec's bytes.
                pub fn to_bytes(&self) -> [u8; ENCAPSULATION_KEY_LEN] {
                    self.0.bytes
                }

                /// Makes a fresh shared secret, and the ciphertext that carries it.
                ///
                /// # Errors
                ///
                /// If the system gives no randomness.
                #[cfg(feature = "getrandom")]
                pub fn encapsulate(&self) -> Result<Encapsulation, Error> {
                    scope::<PREPARED_STACK, _>(|| Ok(encap(&self.0.key, &Secret::random()?.0)))
                }
            }

            impl PartialEq for EncapsulationKey {
                fn eq(&self, other: &Self) -> bool {
                    self.0.bytes == other.0.bytes
                }
            }

            impl Eq for EncapsulationKey {}

            debug_public_key!(EncapsulationKey, stringify!($module));

            /// A private key, checked and expanded. It is wiped when dropped.
            ///
            /// Without the feature `alloc`, moving it can leave a copy on the stack that is never wiped.
            #[derive(Clone)]
            pub struct DecapsulationKey {
                private: Heap<Private>,
                public: EncapsulationKey,
            }

            #[derive(Clone)]
            struct Private {
                key: PrivateKey,
                bytes: Secret<DECAPSULATION_KEY_LEN>,
            }

            impl DecapsulationKey {
                /// Makes a fresh key.
                ///
                /// # Errors
                ///
                /// If the system gives no randomness.
                #[cfg(feature = "getrandom")]
                pub fn generate() -> Result<Self, Error> {
                    scope::<LOADING_STACK, _>(|| Self::expand(&seeded_key_gen(&Secret::random()?.0).decapsulation_key))
                }

                /// The key of `seed`, in this release.
                ///
                /// The time taken is a fingerprint of the seed: never derive it from what a peer sends.
                pub fn from_seed(seed: &[u8; SEED_LEN]) -> Self {
                    scope::<LOADING_STACK, _>(|| Self::expand(&seeded_key_gen(seed).decapsulation_key).expect("a key of this set"))
                }

                /// Reads the spec's bytes. For a key from elsewhere, follow this with
                /// [`check_pair`](Self::check_pair).
                ///
                /// # Errors
                ///
                /// If the length is wrong, a small polynomial is malformed or has the wrong weight, or
                /// the stored hash is not that of the public key.
                pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
                    Error::check_length(SET.names.decapsulation_key, bytes, DECAPSULATION_KEY_LEN)?;
                    scope::<LOADING_STACK, _>(|| kem::check_fields(bytes, &SET).and_then(|()| Self::expand(bytes)))
                }

                fn expand(bytes: &[u8]) -> Result<Self, Error> {
                    let private = Heap::new(|| const { Private { key: PrivateKey::ZERO, bytes: Secret::ZERO } });
                    let mut key = Self { private, public: EncapsulationKey::blank() };
                    key.private.key.load(&mut key.public.0.key, bytes, &SET)?;
                    key.public.0.bytes.copy_from_slice(SET.fields(bytes)[1]);
                    key.private.bytes.0.copy_from_slice(bytes);
                    Ok(key)
                }

                /// Runs one exchange between the key's two halves.
                ///
                /// # Errors
                ///
                /// If they disagree.
                pub fn check_pair(&self) -> Result<(), Error> {
                    scope::<PAIR_STACK, _>(|| self.private.key.check_pair(&self.public.0.key, &SET))
                }

                /// The spec's bytes.
                pub fn to_bytes(&self) -> Secret<DECAPSULATION_KEY_LEN> {
                    scope::<{ 2 * DECAPSULATION_KEY_LEN + 512 }, _>(|| self.private.bytes.clone())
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
                    scope::<PREPARED_STACK, _>(|| self.private.key.decap(&self.public.0.key, ciphertext, &SET))
                }
            }

            debug_by_name!(DecapsulationKey);

            #[inline(always)]
            fn encap(key: &PublicKey, coins: &[u8; 32]) -> Encapsulation {
                let mut ciphertext = [0; CIPHERTEXT_LEN];
                let shared_secret = key.encap_from_seed(&mut ciphertext, coins, &SET);
                Encapsulation { ciphertext, shared_secret }
            }

            #[inline(always)]
            fn key_gen(coins: &mut Coins<'_>) -> Result<KeyPair, Error> {
                let mut pair = KeyPair { encapsulation_key: [0; _], decapsulation_key: Secret::ZERO };
                kem::key_gen::<Core>(&mut pair.decapsulation_key.0, &mut pair.encapsulation_key, &SET, coins)?;
                Ok(pair)
            }

            fn seeded_key_gen(seed: &[u8; SEED_LEN]) -> KeyPair {
                key_gen(&mut Coins::Seeded(&mut coins::stream(&SET, Purpose::KeyGeneration, seed)))
                    .expect("no seed is known that fails 128 draws")
            }

            /// Makes a fresh pair of keys, as bytes.
            ///
            /// # Errors
            ///
            /// If the system gives no randomness.
            #[cfg(feature = "getrandom")]
            pub fn generate() -> Result<KeyPair, Error> {
                scope::<GENERATION_STACK, _>(|| Ok(seeded_key_gen(&Secret::random()?.0)))
            }

            /// The keys of [`DecapsulationKey::from_seed`], as bytes.
            pub fn generate_from_seed(seed: &[u8; SEED_LEN]) -> KeyPair {
                scope::<GENERATION_STACK, _>(|| seeded_key_gen(seed))
            }

            /// Encapsulates to the bytes of an encapsulation key.
            ///
            /// # Errors
            ///
            /// If their length is wrong, or the system gives no randomness.
            #[cfg(feature = "getrandom")]
            pub fn encapsulate(encapsulation_key: &[u8]) -> Result<Encapsulation, Error> {
                let mut key = PublicKey::ZERO;
                key.load(encapsulation_key, &SET)?;
                scope::<PREPARED_STACK, _>(|| Ok(encap(&key, &Secret::random()?.0)))
            }

            /// Checks the bytes of a decapsulation key, and decapsulates with it.
            /// An altered ciphertext is no error; see [`DecapsulationKey::decapsulate`].
            ///
            /// # Errors
            ///
            /// Those of [`DecapsulationKey::from_bytes`], or a ciphertext of the wrong length.
            pub fn decapsulate(decapsulation_key: &[u8], ciphertext: &[u8]) -> Result<Secret<32>, Error> {
                Error::check_length(SET.names.ciphertext, ciphertext, CIPHERTEXT_LEN)?;
                scope::<DECAP_STACK, _>(|| {
                    kem::decap_from_bytes::<Core>(decapsulation_key, ciphertext, &SET)
                })
            }

            /// Operations on the caller's randomness, for known-answer tests and for platforms
            /// without `getrandom`.
            ///
            /// Whoever knows the coins knows the secret. They must be uniform, secret and used once.
            /// In Streamlined NTRU Prime, the time that 32 bytes of coins take is a fingerprint of
            /// them: never derive them from what a peer sends.
            pub mod hazmat {
                use super::*;

                /// Encapsulates to the bytes of an encapsulation key.
                ///
                /// # Errors
                ///
                /// If their length is wrong.
                pub fn encapsulate(encapsulation_key: &[u8], coins: &[u8; 32]) -> Result<Encapsulation, Error> {
                    let mut key = PublicKey::ZERO;
                    key.load(encapsulation_key, &SET)?;
                    scope::<PREPARED_STACK, _>(|| Ok(encap(&key, coins)))
                }

                /// Encapsulates to a key object.
                pub fn encapsulate_prepared(key: &EncapsulationKey, coins: &[u8; 32]) -> Encapsulation {
                    scope::<PREPARED_STACK, _>(|| encap(&key.0.key, coins))
                }

                /// Key generation with the spec's sampling, which sorts.
                ///
                /// `random` fills each buffer with uniform bytes. It gets one call for each polynomial
                /// or seed, in the spec's order.
                ///
                /// # Errors
                ///
                /// If 128 draws give Streamlined NTRU Prime no invertible `g`, as uniform bytes never do.
                pub fn generate_as_specified(mut random: impl FnMut(&mut [u8])) -> Result<KeyPair, Error> {
                    scope::<{ GENERATION_STACK + (16 << 10) }, _>(|| key_gen(&mut Coins::Specified(&mut random)))
                }

                /// Encapsulation with the spec's sampling, whose time does not depend on the coins.
                /// `random` gets one call.
                ///
                /// # Errors
                ///
                /// If the key's length is wrong.
                pub fn encapsulate_as_specified(
                    encapsulation_key: &[u8],
                    mut random: impl FnMut(&mut [u8]),
                ) -> Result<Encapsulation, Error> {
                    let mut key = PublicKey::ZERO;
                    key.load(encapsulation_key, &SET)?;
                    scope::<SPECIFIED_STACK, _>(|| {
                        let mut ciphertext = [0; CIPHERTEXT_LEN];
                        let shared_secret = key.encap_as_specified(&mut ciphertext, &mut random, &SET);
                        Ok(Encapsulation { ciphertext, shared_secret })
                    })
                }
            }
        }
    };
}
