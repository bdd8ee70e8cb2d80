//! Slow, plain transcriptions of the specifications, against which the library is tested.
//!
//! Nothing here runs in constant time, and bad input panics.

pub mod falcon;
pub mod fixed_weight;
pub mod ml_dsa;
pub mod ml_kem;
pub mod newhope;
pub mod ntru_prime;
pub mod ring;
pub mod sha3;
pub mod trapdoor;
