//! What the three ML-DSA parameter sets share: digests for HashML-DSA.
//!
//! Keys and signatures are in [`ml_dsa_44`](crate::ml_dsa_44), [`ml_dsa_65`](crate::ml_dsa_65) and
//! [`ml_dsa_87`](crate::ml_dsa_87).

// The scheme is written once, for a matrix of `K` rows and `L` columns. Algorithm and section
// numbers are those of FIPS 204.

#[macro_use]
mod api;
#[cfg(feature = "alloc")]
#[macro_use]
mod api_keys;
#[cfg(feature = "alloc")]
#[macro_use]
mod api_pieces;
#[cfg(feature = "alloc")]
mod batch;
mod encoding;
mod key_gen;
mod message;
mod one_shot;
mod parameters;
mod pre_hash;
mod sign;
mod streams;
mod verify;

pub use pre_hash::{Digest, PreHash};

pub(crate) mod sets {
    parameter_set!(ml_dsa_44, "ML-DSA-44", k = 4, l = 4, category = 2);
    parameter_set!(ml_dsa_65, "ML-DSA-65", k = 6, l = 5, category = 3);
    parameter_set!(ml_dsa_87, "ML-DSA-87", k = 8, l = 7, category = 5);
}
