//! ML-KEM (FIPS 203), written once for the rank `K`. Algorithm and section numbers are its own.
//!
//! `k_pke` is the arithmetic, `streams` names the hashes, and `kem` and `batch` decide which
//! hashes run side by side. `scheme` fits them to the library's trait.

#[cfg(feature = "alloc")]
pub(super) mod batch;
mod k_pke;
mod kem;
mod parameters;
mod scheme;
mod streams;
#[cfg(test)]
mod tests;

pub use scheme::Scheme;
