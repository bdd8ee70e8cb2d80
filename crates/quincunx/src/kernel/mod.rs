//! Everything that knows about a CPU, and the only place where `unsafe` is allowed.
//!
//! Each family of kernels is a table of functions (see `family.rs`) with a `portable` version in
//! plain Rust and a `vector` version written once over `simd::Vector`.

#![allow(unsafe_code)]

#[macro_use]
mod bits;
#[macro_use]
mod family;
#[cfg(has_vectors)]
mod simd;
#[cfg(has_neon)]
mod sve;

#[cfg(any(feature = "newhope", feature = "ntru-prime", feature = "ring"))]
pub mod aes;
pub mod cpu;
pub mod ct;
#[cfg(feature = "falcon")]
pub mod falcon;
#[cfg(all(any(feature = "getrandom", feature = "rayon"), feature = "ring"))]
pub mod fork;
pub mod heap;
pub mod keccak;
pub mod lanes16;
pub mod mode;
pub mod modular;
pub mod montgomery16;
#[cfg(feature = "ring")]
pub mod noise;
#[cfg(feature = "ntru-prime")]
pub mod ntru_prime;
#[cfg(feature = "newhope")]
pub mod q12289;
#[cfg(feature = "ml-kem")]
pub mod q3329;
#[cfg(feature = "ml-dsa-pure")]
pub mod q8380417;
#[cfg(feature = "ring")]
pub mod reals;
#[cfg(feature = "ring")]
pub mod residues;
#[cfg(any(feature = "newhope", feature = "ntru-prime", feature = "ring"))]
pub mod sha256;
#[cfg(feature = "ntru-prime")]
pub mod sha512;
#[cfg(any(feature = "ntru-prime", feature = "ring"))]
pub mod sort;
#[cfg(any(feature = "newhope", feature = "ring"))]
pub mod uniform;
#[cfg(any(feature = "ntru-prime", feature = "ring"))]
pub mod weight;
pub mod wipe;
#[cfg(feature = "hybrid")]
pub mod x25519;
