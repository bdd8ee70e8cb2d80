//! Key files: PKCS #8, SubjectPublicKeyInfo and X.509 certificates, as PEM or DER; age's keys; JSON Web
//! Keys; and raw keys.
//! An algorithm that has no OID has PEM labels of its own, and no DER.
//!
//! [`PrivateKey`] and [`PublicKey`] hold a key of any [`Algorithm`], checked and expanded once. They
//! sign and encapsulate as fast as the scheme's own types, and convert to and from each.
//!
//! ```
//! use quincunx::keyfile::{PrivateForm, PrivateKey, PublicKey};
//! use quincunx::ml_kem_768::{DecapsulationKey, EncapsulationKey};
//!
//! let key = PrivateKey::from(&DecapsulationKey::generate()?);
//! let private_pem = key.to_pem(PrivateForm::Seed)?;
//! let public_pem = key.public_key().to_pem();
//!
//! let ek = EncapsulationKey::try_from(&PublicKey::parse(public_pem.as_bytes())?)?;
//! let dk = DecapsulationKey::try_from(&PrivateKey::parse(&private_pem)?)?;
//! let sent = ek.encapsulate()?;
//! assert_eq!(dk.decapsulate(&sent.ciphertext), sent.shared_secret);
//! # Ok::<(), quincunx::Error>(())
//! ```
//!
//! [`Algorithm`]: crate::Algorithm

// With a scheme left out, some items have no user; with none, no key can exist.
#![cfg_attr(not(feature = "all-schemes"), allow(unused))]

mod age;
mod algorithm;
mod asn1;
mod bech32;
mod bouncy_castle;
mod documents;
#[cfg(feature = "encrypted-keys")]
mod encrypted;
#[cfg(feature = "encrypted-keys")]
mod encryption_error;
mod error;
mod foreign;
mod form;
#[cfg(feature = "jwk")]
mod jwk;
mod key;
mod labelled;
#[cfg(feature = "encrypted-keys")]
mod pbes2;
mod pem;
mod prepared;
mod private;
mod public;
mod select;
mod sharing;
mod signing;

pub use error::KeyFileError;
pub use form::PrivateForm;
pub use key::Key;
pub use private::PrivateKey;
pub use public::{Encapsulation, PublicKey};
pub use signing::{SignOptions, Signer, Verifier};

/// The longest key file that is read: 16 MiB.
pub const MAX_FILE_LEN: usize = 16 << 20;

/// The most keys and certificates in one file. It bounds the time spent validating them.
const MAX_DOCUMENTS: usize = 1000;
