//! RustCrypto's traits for the key objects, and the types that those traits need.
//!
//! A key's own methods hide the traits' methods of the same name. Generic code sees only the
//! traits'; elsewhere, name the trait, as in `Signer::sign(&key, message)`.
//!
//! # `kem` 0.3
//!
//! With the feature `kem-0_3`, `KemOf<K>` implements `Kem`, and has a short name for each set. Its
//! `EncapsulationKey` implements `Encapsulate`, `TryKeyInit` and `KeyExport`, and its
//! `DecapsulationKey` implements `Decapsulate` and `Generate`. `KeyInit` and `FromSeed` are there
//! for a KEM whose seed gives the same key in every release. The traits return a shared secret as a
//! plain array, which is not wiped on drop.
//!
//! ```
//! # #[cfg(all(feature = "kem-0_3", feature = "ml-kem", feature = "rand-core-0_10"))] {
//! use kem::{Encapsulate, Kem, TryDecapsulate};
//!
//! fn agrees<K: Kem>(rng: &mut quincunx::Rng) -> bool {
//!     let (dk, ek) = K::generate_keypair_from_rng(rng);
//!     let (ciphertext, sent) = ek.encapsulate_with_rng(rng);
//!     dk.try_decapsulate(&ciphertext).is_ok_and(|received| received == sent)
//! }
//!
//! let mut rng = quincunx::Rng::from_seed(&[7; 32]);
//! assert!(agrees::<quincunx::traits::MlKem768>(&mut rng));
//! # }
//! ```
//!
//! The traits do not fit NewHope and X25519MLKEM768, whose keys serve one exchange; `ibe-2048`,
//! which encapsulates to an identity; or five NTRU LPRime sets, whose ciphertext lengths
//! `hybrid-array` has no type for.
//!
//! # `signature` 3
//!
//! With the feature `signature-3`, `SignatureOf<S>` implements `SignatureEncoding`, and has a short
//! name for each set. Its `SigningKey` implements `Keypair` and `RandomizedSigner`, and with
//! `getrandom` also `Signer` and `MultipartSigner`, which draw fresh coins. Its `VerifyingKey`
//! implements `Verifier` and `MultipartVerifier`. The context is the empty one.

#[cfg(feature = "kem-0_3")]
mod kems;
#[cfg(feature = "signature-3")]
mod signatures;

#[cfg(feature = "kem-0_3")]
pub use kems::*;
#[cfg(feature = "signature-3")]
pub use signatures::*;
