//! Fast, constant-time lattice cryptography.
//!
//! <div class="warning">
//!
//! quincunx has had no audit, no human review and no FIPS 140 validation. Read `SECURITY.md` in its
//! repository before you protect real data with it.
//!
//! </div>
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
//! # Which scheme
//!
//! | Job | Pick | Feature |
//! |---|---|---|
//! | Agree on a secret key | [`ml_kem_768`] (FIPS 203) | `ml-kem` |
//! | The same, and stay safe if ML-KEM is broken but X25519 is not | [`x_wing`]; in TLS 1.3, [`x25519_ml_kem_768`] | `hybrid` |
//! | Sign | [`ml_dsa_65`] (FIPS 204) | `ml-dsa` |
//! | Sign, where size matters more than a standard | [`falcon_512`] (round 3, not FN-DSA) | `falcon` |
//! | Talk to software that uses NTRU Prime | The peer's set, such as [`sntrup761`] | `ntru-prime` |
//!
//! # The modules
//!
//! | Group | Modules |
//! |---|---|
//! | Key encapsulation | [`kem`] describes them all: [`ml_kem_512`], [`ml_kem_768`], [`ml_kem_1024`], [`x_wing`], and NTRU Prime's `sntrup*` and `ntrulpr*` |
//! | Signatures | [`signature`] describes them all: [`ml_dsa_44`], [`ml_dsa_65`], [`ml_dsa_87`], [`falcon_512`], [`falcon_1024`]. [`ml_dsa`] and [`falcon`] have what is particular to each. |
//! | Key files, and a key of any [`Algorithm`] | [`keyfile`] |
//! | The toolkit, for research | [`ring`], [`sample`], [`trapdoor`] |
//! | Schemes for research only | [`gpv_1024`], [`ibe_2048`], [`newhope`] |
//!
//! A name such as `docs/formats.md` is a page of the manual, which is in the repository.
//!
//! # Features
//!
//! All but `encrypted-keys` and those of other crates' traits are on by default. For ML-KEM alone,
//! set `default-features = false` and `features = ["std", "getrandom", "ml-kem"]`.
//!
//! | Feature | Gives |
//! |---|---|
//! | `ml-kem` | ML-KEM (FIPS 203) |
//! | `ml-dsa` | ML-DSA (FIPS 204), with HashML-DSA |
//! | `ml-dsa-pure` | All of `ml-dsa` but `Digest::of`, and so without the `sha2` crate |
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
//! | `jwk` | JSON Web Keys; over `keyfile` |
//! | `hpke` | Encryption to a public key (RFC 9180), over ML-KEM and X-Wing |
//! | `getrandom` | The functions that draw the system's randomness. Without it, supply seeds and coins. |
//! | `kem-0_3` | The traits of `kem` 0.3, for the KEMs' keys; see the module `traits` |
//! | `signature-3` | The traits of `signature` 3, for signing and verifying keys; needs `alloc` |
//! | `rand-core-0_10` | The traits of `rand_core` 0.10, for `Rng` |
//! | `alloc` | Batches. Keys then live on the heap, where a move leaves no copy of them. |
//! | `std` | Run-time CPU detection. Without it, the build's target features pick the back end. |

#![cfg_attr(not(quincunx_one_program), no_std)]
#![cfg_attr(docsrs, feature(doc_cfg))]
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
mod support;

mod error;
mod hash;
#[cfg(feature = "hpke")]
pub mod hpke;
mod kernel;
#[cfg(feature = "keyfile")]
pub mod keyfile;
mod retries;
mod schemes;
mod toolkit;
#[cfg(any(feature = "kem-0_3", feature = "signature-3"))]
pub mod traits;

pub use error::Error;
#[cfg(feature = "falcon")]
pub use schemes::falcon::{self, NtruTrapdoor};
#[cfg(feature = "hybrid")]
pub use schemes::hybrid::x25519_ml_kem_768;
pub use schemes::kem::{self, Kem};
pub use schemes::list::*;
#[cfg(feature = "ml-dsa-pure")]
pub use schemes::ml_dsa;
#[cfg(feature = "newhope")]
pub use schemes::newhope;
pub use schemes::signature::{self, SignatureScheme};
pub use schemes::{ByteArray, Visitor};
pub use support::secret::Secret;
#[cfg(feature = "alloc")]
pub use support::secret_bytes::SecretBytes;
#[cfg(feature = "ring")]
pub use toolkit::estimate;
#[cfg(feature = "ring")]
pub use toolkit::matrix::{self, Matrix};
#[cfg(feature = "ring")]
pub use toolkit::ring::{self, NttPoly, Poly, Ring};
#[cfg(feature = "ring")]
pub use toolkit::sample::{self, Rng};
#[cfg(feature = "trapdoor")]
pub use toolkit::trapdoor::{self, Gadget, Trapdoor};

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
