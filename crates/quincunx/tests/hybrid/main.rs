//! X-Wing and X25519MLKEM768 through the public API, on the back end that the library selects.

#![cfg(all(feature = "hybrid", feature = "getrandom"))]

mod batches;
#[cfg(feature = "hpke")]
mod hpke;
mod vectors;
mod x25519_ml_kem_768;
mod x_wing;
