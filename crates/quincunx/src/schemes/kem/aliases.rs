//! One KEM's module: its type, and the generic items under its own path. Nothing here has a body of
//! more than one call.

macro_rules! kem_module {
    ($Set:ident, $name:literal, $Core:ty, $storage:expr, $($extras:ident)?) => {
        use $crate::schemes::kem::internal::{Core, Private, Public, Sealed, Sizes};
        use $crate::schemes::*;
        use $crate::{Algorithm, Error, Kem, Secret};
        #[cfg(feature = "alloc")]
        use alloc::vec::Vec;

        /// This parameter set, for generic code.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $Set;

        const SIZES: Sizes = <$Core>::SIZES;

        impl Listed for $Set {
            const LISTING: &Listing = listing!($name, $storage, "ciphertext", [SEED_LEN, DECAPSULATION_KEY_LEN, ENCAPSULATION_KEY_LEN, CIPHERTEXT_LEN], None, size_of::<(Private<$Set>, Public<$Set>)>());
        }

        impl Sealed for $Set {
            type Core = $Core;
        }

        impl Kem for $Set {
            const ALGORITHM: Algorithm = Algorithm::$Set;
            type Seed = [u8; SEED_LEN];
            type Coins = [u8; COINS_LEN];
            type Ciphertext = Ciphertext;
            type EncapsulationKeyBytes = [u8; ENCAPSULATION_KEY_LEN];
            type DecapsulationKeyBytes = Secret<DECAPSULATION_KEY_LEN>;
        }

        /// The bytes in an encapsulation key.
        pub const ENCAPSULATION_KEY_LEN: usize = SIZES.encapsulation_key;
        /// The bytes in a decapsulation key.
        pub const DECAPSULATION_KEY_LEN: usize = SIZES.decapsulation_key;
        /// The bytes in a ciphertext.
        pub const CIPHERTEXT_LEN: usize = SIZES.ciphertext;
        /// The bytes in a seed.
        pub const SEED_LEN: usize = SIZES.seed;
        /// The bytes in the coins of [`hazmat`].
        pub const COINS_LEN: usize = SIZES.coins;
        /// The bytes in a shared secret.
        pub const SHARED_SECRET_LEN: usize = kem::SHARED_SECRET_LEN;

        /// A ciphertext. Any bytes of this length are one.
        pub type Ciphertext = [u8; CIPHERTEXT_LEN];
        /// A public key, checked and expanded.
        pub type EncapsulationKey = kem::EncapsulationKey<$Set>;
        /// A private key, checked and expanded.
        pub type DecapsulationKey = kem::DecapsulationKey<$Set>;
        /// Both keys, as bytes.
        pub type KeyPair = kem::KeyPair<$Set>;
        /// A ciphertext and its shared secret.
        pub type Encapsulation = kem::Encapsulation<$Set>;

        /// Makes a fresh pair of keys; see [`Kem::generate`].
        #[cfg(feature = "getrandom")]
        pub fn generate() -> Result<KeyPair, Error> { $Set::generate() }
        /// The keys of a seed; see [`Kem::generate_from_seed`].
        pub fn generate_from_seed(seed: &[u8; SEED_LEN]) -> KeyPair { $Set::generate_from_seed(seed) }
        /// Encapsulates to a key's bytes; see [`Kem::encapsulate`].
        #[cfg(feature = "getrandom")]
        pub fn encapsulate(encapsulation_key: &[u8]) -> Result<Encapsulation, Error> { $Set::encapsulate(encapsulation_key) }
        /// Decapsulates with a key's bytes; see [`Kem::decapsulate`].
        pub fn decapsulate(decapsulation_key: &[u8], ciphertext: &[u8]) -> Result<Secret<32>, Error> { $Set::decapsulate(decapsulation_key, ciphertext) }
        /// Makes many fresh pairs; see [`Kem::generate_batch`].
        #[cfg(all(feature = "alloc", feature = "getrandom"))]
        pub fn generate_batch(count: usize) -> Result<Vec<KeyPair>, Error> { $Set::generate_batch(count) }
        /// The keys of many seeds; see [`Kem::generate_batch_from_seeds`].
        #[cfg(feature = "alloc")]
        pub fn generate_batch_from_seeds(seeds: &[[u8; SEED_LEN]]) -> Vec<KeyPair> { $Set::generate_batch_from_seeds(seeds) }
        /// Encapsulates to many keys; see [`Kem::encapsulate_batch`].
        #[cfg(all(feature = "alloc", feature = "getrandom"))]
        pub fn encapsulate_batch(encapsulation_keys: &[&[u8]]) -> Vec<Result<Encapsulation, Error>> { $Set::encapsulate_batch(encapsulation_keys) }
        /// Decapsulates many ciphertexts; see [`Kem::decapsulate_batch`].
        #[cfg(feature = "alloc")]
        pub fn decapsulate_batch(items: &[(&[u8], &[u8])]) -> Vec<Result<Secret<32>, Error>> { $Set::decapsulate_batch(items) }

        /// Operations on the caller's randomness, which must be uniform, secret and used once; see
        /// [`kem::hazmat`].
        pub mod hazmat {
            use super::*;

            /// Encapsulates to a key's bytes; see [`kem::hazmat::encapsulate`].
            pub fn encapsulate(encapsulation_key: &[u8], coins: &[u8; COINS_LEN]) -> Result<Encapsulation, Error> { kem::hazmat::encapsulate(encapsulation_key, coins) }
            /// Encapsulates to a key object.
            pub fn encapsulate_prepared(key: &EncapsulationKey, coins: &[u8; COINS_LEN]) -> Encapsulation { kem::hazmat::encapsulate_prepared(key, coins) }
            /// Encapsulates to many keys; see [`kem::hazmat::encapsulate_batch`].
            #[cfg(feature = "alloc")]
            pub fn encapsulate_batch(items: &[(&[u8], &[u8; COINS_LEN])]) -> Vec<Result<Encapsulation, Error>> { kem::hazmat::encapsulate_batch(items) }

            $(kem_module!(@$extras);)?
        }
    };
    (@ntru_prime) => {
        /// Key generation with the spec's sampling, which sorts. `random` fills each buffer with uniform
        /// bytes, and gets one call for each polynomial or seed, in the spec's order.
        ///
        /// # Errors
        ///
        /// If 128 draws give Streamlined NTRU Prime no invertible `g`, as uniform bytes never do.
        pub fn generate_as_specified(mut random: impl FnMut(&mut [u8])) -> Result<KeyPair, Error> { ntru_prime::generate_as_specified(&mut random) }
        /// Encapsulation with the spec's sampling, whose time does not depend on the coins. `random`
        /// gets one call.
        ///
        /// # Errors
        ///
        /// If the key's length is wrong.
        pub fn encapsulate_as_specified(encapsulation_key: &[u8], mut random: impl FnMut(&mut [u8])) -> Result<Encapsulation, Error> { ntru_prime::encapsulate_as_specified(encapsulation_key, &mut random) }
    };
}
