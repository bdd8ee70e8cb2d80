//! Fast, constant-time lattice cryptography.
//!
//! ```
//! # #[cfg(all(feature = "ml-kem", feature = "getrandom"))] {
//! use quincunx::ml_kem_768::{DecapsulationKey, EncapsulationKey};
//!
//! let dk = DecapsulationKey::generate()?;
//! let received = dk.encapsulation_key().to_bytes();
//!
//! let sent = EncapsulationKey::from_bytes(&received)?.encapsulate()?;
//! assert_eq!(dk.decapsulate(&sent.ciphertext), sent.shared_secret);
//! # }
//! # Ok::<(), quincunx::Error>(())
//! ```
//!
//! The fastest code that the CPU runs is picked at run time, with no build flag: AVX2 or AVX-512
//! on x86-64, and NEON or SVE on 64-bit Arm. See [`backend`].
//!
//! # Features
//!
//! All but `encrypted-keys` and those of other crates' traits are on by default.
//!
//! | Feature | Gives |
//! |---|---|
//! | `ml-kem` | ML-KEM (FIPS 203) |
//! | `ml-dsa` | ML-DSA (FIPS 204) |
//! | `hybrid` | X-Wing and X25519MLKEM768, over `ml-kem` |
//! | `falcon` | Falcon (round 3), over `ring` |
//! | `newhope` | NewHope (USENIX 2016) |
//! | `ntru-prime` | Streamlined NTRU Prime and NTRU LPRime (round 3) |
//! | `ring` | Rings of any modulus, with their samplers; needs `alloc` |
//! | `trapdoor` | Gadgets and trapdoors, over `ring` |
//! | `gpv` | GPV signatures, over `trapdoor` |
//! | `ibe` | An identity-based KEM, over `trapdoor` |
//! | `rayon` | Trapdoor operations on many threads |
//! | `all-schemes` | Every scheme, and the toolkit |
//! | `keyfile` | PKCS #8, SPKI, PEM and certificates' keys; needs `alloc` |
//! | `encrypted-keys` | Private keys under a passphrase, as encrypted PKCS #8; over `keyfile` |
//! | `getrandom` | The functions that draw the system's randomness. Without it, supply seeds and coins. |
//! | `kem-0_3` | The traits of `kem` 0.3, for the KEMs' keys; see the module `traits` |
//! | `signature-3` | The traits of `signature` 3, for signing and verifying keys; needs `alloc` |
//! | `rand-core-0_10` | The traits of `rand_core` 0.10, for `Rng` |
//! | `alloc` | Batches, and ML-DSA's key objects. Keys then live on the heap, where a move leaves no copy of them. |
//! | `std` | Run-time CPU detection. Without it, the build's target features pick the back end. |

#![cfg_attr(not(quincunx_one_program), no_std)]
#![warn(missing_docs)]
// Each scheme uses a part of the shared code, so only a build with all of them can find dead code.
#![cfg_attr(
    not(all(
        feature = "all-schemes",
        feature = "getrandom",
        feature = "std",
        has_sse
    )),
    allow(dead_code, unused_macros, unused_imports)
)]
#![cfg_attr(quincunx_internals, allow(missing_docs, clippy::new_without_default))]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

#[cfg(quincunx_one_program)]
extern crate self as quincunx;
#[cfg(quincunx_one_program)]
#[path = "../tests/one_program/mod.rs"]
mod one_program;

#[macro_use]
mod debug;
#[macro_use]
mod results;
#[macro_use]
mod write_by_update;

mod error;
#[cfg(feature = "falcon")]
pub mod falcon;
#[cfg(any(feature = "ntru-prime", feature = "ring"))]
mod fixed_weight;
#[cfg(feature = "gpv")]
#[path = "gpv/mod.rs"]
pub mod gpv_1024;
mod hash;
#[cfg(feature = "hybrid")]
mod hybrid;
#[cfg(feature = "ibe")]
#[path = "ibe/mod.rs"]
pub mod ibe_2048;
mod kernel;
#[cfg(feature = "keyfile")]
pub mod keyfile;
#[cfg(feature = "ml-dsa")]
pub mod ml_dsa;
#[cfg(feature = "ml-kem")]
mod ml_kem;
#[cfg(feature = "newhope")]
pub mod newhope;
#[cfg(feature = "ntru-prime")]
mod ntru_prime;
#[cfg(any(
    feature = "falcon",
    feature = "gpv",
    feature = "ibe",
    feature = "rayon"
))]
mod once;
mod retries;
#[cfg(feature = "ring")]
pub mod ring;
#[cfg(feature = "ring")]
pub mod sample;
mod secret;
#[cfg(feature = "alloc")]
mod secret_bytes;
#[cfg(any(feature = "kem-0_3", feature = "signature-3"))]
pub mod traits;
#[cfg(feature = "trapdoor")]
pub mod trapdoor;
#[cfg(any(feature = "gpv", feature = "ibe"))]
mod trapdoor_set;

pub use error::Error;
#[cfg(feature = "falcon")]
pub use falcon::sets::{falcon_512, falcon_1024};
#[cfg(feature = "hybrid")]
pub use hybrid::{x_wing, x25519_ml_kem_768};
#[cfg(feature = "keyfile")]
pub use keyfile::algorithm::Algorithm;
#[cfg(feature = "ml-dsa")]
pub use ml_dsa::sets::{ml_dsa_44, ml_dsa_65, ml_dsa_87};
#[cfg(feature = "ml-kem")]
pub use ml_kem::{ml_kem_512, ml_kem_768, ml_kem_1024};
#[cfg(feature = "ntru-prime")]
pub use ntru_prime::sets::*;
#[cfg(feature = "ring")]
pub use ring::{NttPoly, Poly, Ring};
#[cfg(feature = "ring")]
pub use sample::Rng;
pub use secret::Secret;
#[cfg(feature = "alloc")]
pub use secret_bytes::SecretBytes;
#[cfg(feature = "trapdoor")]
pub use trapdoor::{Gadget, Trapdoor};

/// The name of the back end in use: `portable`, `avx2`, `avx512`, `neon` or `sve`.
///
/// It is the fastest that the CPU runs, unless the environment variable `QUINCUNX_BACKEND`, which
/// is read once, names another. Every back end gives the same bytes.
///
/// # Errors
///
/// If `QUINCUNX_BACKEND` is unknown, or names a back end that cannot run here. The library then
/// ignores it and uses the fastest.
pub fn backend() -> Result<&'static str, Error> {
    kernel::cpu::Backend::requested().map(kernel::cpu::Backend::name)
}

/// The private layers, for this project's benchmarks and checks. Not part of the API.
#[cfg(quincunx_internals)]
pub mod internals {
    #[cfg(feature = "newhope")]
    pub mod newhope {
        pub use crate::newhope::exchange::*;
    }
    pub mod kernel {
        pub use crate::kernel::*;
    }
    pub mod hash {
        pub use crate::hash::*;
    }
}
