//! One signature scheme's module: its type, and the generic items under its own path. Nothing here has
//! a body of more than one call.

macro_rules! signature_module {
    ($Set:ident, $name:literal, $Core:ty, $storage:expr, $extras:ident) => {
        use $crate::schemes::signature::internal::{Core, Sealed, Sizes};
        use $crate::schemes::*;
        use $crate::{Algorithm, Error, Secret, SignatureScheme};
        #[cfg(feature = "alloc")]
        use alloc::vec::Vec;

        /// This parameter set, for generic code.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $Set;

        const SIZES: Sizes = <$Core>::SIZES;

        impl Listed for $Set {
            const LISTING: &Listing = listing!($name, $storage, "signature", [SEED_LEN, SIGNING_KEY_LEN, VERIFYING_KEY_LEN, SIZES.usual_signature], Some(MAX_SIGNATURE_LEN), SIZES.key_memory);
        }

        impl Sealed for $Set {
            type Core = $Core;
        }

        impl SignatureScheme for $Set {
            const ALGORITHM: Algorithm = Algorithm::$Set;
            type Signature = Signature;
            type VerifyingKeyBytes = [u8; VERIFYING_KEY_LEN];
            type SigningKeyBytes = Secret<SIGNING_KEY_LEN>;
        }

        /// The bytes in a verifying key.
        pub const VERIFYING_KEY_LEN: usize = SIZES.verifying_key;
        /// The bytes in a signing key.
        pub const SIGNING_KEY_LEN: usize = SIZES.signing_key;
        /// No valid signature is longer.
        pub const MAX_SIGNATURE_LEN: usize = SIZES.max_signature;
        /// The bytes in a seed.
        pub const SEED_LEN: usize = signature::SEED_LEN;

        /// A public key, checked and expanded.
        pub type VerifyingKey = signature::VerifyingKey<$Set>;
        /// A private key, checked and expanded.
        pub type SigningKey = signature::SigningKey<$Set>;
        /// Both keys, as bytes.
        pub type KeyPair = signature::KeyPair<$Set>;
        /// Signs a message that arrives in pieces.
        pub type Signer<'a> = signature::Signer<'a, $Set>;
        /// Verifies a message that arrives in pieces.
        pub type Verifier<'a> = signature::Verifier<'a, $Set>;

        /// Makes a fresh pair of keys; see [`SignatureScheme::generate`].
        #[cfg(feature = "getrandom")]
        pub fn generate() -> Result<KeyPair, Error> { $Set::generate() }
        /// The keys of a seed; see [`SignatureScheme::generate_from_seed`].
        pub fn generate_from_seed(seed: &[u8; SEED_LEN]) -> KeyPair { $Set::generate_from_seed(seed) }
        /// Signs with a key's bytes; see [`SignatureScheme::sign`].
        #[cfg(feature = "getrandom")]
        pub fn sign(signing_key: &[u8], message: &[u8], context: &[u8]) -> Result<Signature, Error> { $Set::sign(signing_key, message, context) }
        /// Verifies with a key's bytes; see [`SignatureScheme::verify`].
        pub fn verify(verifying_key: &[u8], message: &[u8], context: &[u8], signature: &[u8]) -> Result<(), Error> { $Set::verify(verifying_key, message, context, signature) }
        /// Signs many items; see [`SignatureScheme::sign_batch`].
        #[cfg(all(feature = "alloc", feature = "getrandom"))]
        pub fn sign_batch(items: &[(&[u8], &[u8], &[u8])]) -> Vec<Result<Signature, Error>> { $Set::sign_batch(items) }
        /// Verifies many items; see [`SignatureScheme::verify_batch`].
        #[cfg(feature = "alloc")]
        #[must_use = "a signature is valid only if its result is `Ok`"]
        pub fn verify_batch(items: &[signature::ToVerify<'_>]) -> Vec<Result<(), Error>> { $Set::verify_batch(items) }

        signature_module!(@$extras $Set);

        /// Signing with the caller's randomness, which must be uniform, secret and used once; see
        /// [`signature::hazmat`].
        pub mod hazmat {
            use super::*;

            /// Signs with a key's bytes; see [`signature::hazmat::sign`].
            pub fn sign(signing_key: &[u8], message: &[u8], context: &[u8], coins: &[u8; 32]) -> Result<Signature, Error> { signature::hazmat::sign::<$Set>(signing_key, message, context, coins) }
            /// Signs with a key object; see [`signature::hazmat::sign_prepared`].
            pub fn sign_prepared(key: &SigningKey, message: &[u8], context: &[u8], coins: &[u8; 32]) -> Result<Signature, Error> { signature::hazmat::sign_prepared(key, message, context, coins) }
            /// Signs many items; see [`signature::hazmat::sign_batch`].
            #[cfg(feature = "alloc")]
            pub fn sign_batch(items: &[signature::hazmat::ToSign<'_>]) -> Vec<Result<Signature, Error>> { signature::hazmat::sign_batch::<$Set>(items) }

            signature_module!(@hazmat $extras);
        }
    };
    (@ml_dsa $Set:ident) => {
        impl ml_dsa::MlDsa for $Set {}

        pub use ml_dsa::MuHasher;
        /// The bytes in a signature.
        pub const SIGNATURE_LEN: usize = MAX_SIGNATURE_LEN;
        /// A signature.
        pub type Signature = [u8; SIGNATURE_LEN];
        /// Signs with a key's bytes and no randomness; see [`SigningKey::sign_deterministic`](signature::SigningKey::sign_deterministic).
        pub fn sign_deterministic(signing_key: &[u8], message: &[u8], context: &[u8]) -> Result<Signature, Error> { hazmat::sign(signing_key, message, context, &[0; 32]) }
        /// Starts μ from a key's bytes; see [`MlDsa::mu_hasher`](ml_dsa::MlDsa::mu_hasher).
        pub fn mu_hasher(verifying_key: &[u8], context: &[u8]) -> Result<MuHasher, Error> { <$Set as ml_dsa::MlDsa>::mu_hasher(verifying_key, context) }
        /// Verifies μ with a key's bytes; see [`MlDsa::verify_mu`](ml_dsa::MlDsa::verify_mu).
        pub fn verify_mu(verifying_key: &[u8], mu: &[u8; 64], signature: &[u8]) -> Result<(), Error> { <$Set as ml_dsa::MlDsa>::verify_mu(verifying_key, mu, signature) }
    };
    (@falcon $Set:ident) => {
        impl falcon::Falcon for $Set {}

        /// The bytes in a padded signature. This library writes no longer one.
        pub const PADDED_SIGNATURE_LEN: usize = SIZES.usual_signature;
        /// A signature. Its length varies, unless it is [padded](signature::Format).
        pub type Signature = Vec<u8>;
    };
    (@gpv $Set:ident) => {
        /// A signature. Its length varies; most have about 11,040 bytes.
        pub type Signature = Vec<u8>;
    };
    (@hazmat ml_dsa) => {
        /// Signs a message representative μ. It fails only with [`Error::Fault`].
        pub fn sign_mu(key: &SigningKey, mu: &[u8; 64], rnd: &[u8; 32]) -> Result<Signature, Error> { key.finish_mu(mu, signature::internal::Coins::Given(rnd)) }
    };
    (@hazmat $other:ident) => {};
}
