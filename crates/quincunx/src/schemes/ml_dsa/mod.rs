//! What only ML-DSA has: deterministic signing, HashML-DSA, and the message representative μ.
//!
//! Keys and signatures are in [`ml_dsa_44`](crate::ml_dsa_44), [`ml_dsa_65`](crate::ml_dsa_65) and
//! [`ml_dsa_87`](crate::ml_dsa_87). It needs the feature `ml-dsa`.

// The scheme is written once, for a matrix of `K` rows and `L` columns. Algorithm and section
// numbers are those of FIPS 204.

#[cfg(feature = "alloc")]
mod batch;
mod encoding;
mod key_gen;
mod message;
mod methods;
mod one_shot;
mod parameters;
mod pre_hash;
mod scheme;
mod sign;
mod streams;
mod verify;

pub use message::MuHasher;
pub use pre_hash::{Digest, PreHash};
pub(super) use scheme::Scheme;

/// A parameter set of ML-DSA. Its keys have more methods than other schemes' do.
pub trait MlDsa: crate::SignatureScheme {}
