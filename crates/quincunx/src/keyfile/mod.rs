//! Key files: PKCS #8, SubjectPublicKeyInfo and X.509 certificates, as PEM or DER, and raw keys.
//! An algorithm that has no OID has PEM labels of its own, and no DER.
//!
//! [`PrivateKey`] and [`PublicKey`] hold a validated key of any [`Algorithm`], and convert to and
//! from each scheme's own types.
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

// With a scheme left out, some of the table's machinery has no user; with none, no key can exist.
#![cfg_attr(not(feature = "all-schemes"), allow(unused))]

pub(crate) mod algorithm;
mod asn1;
mod documents;
#[cfg(feature = "encrypted-keys")]
mod encrypted;
#[cfg(feature = "encrypted-keys")]
mod encryption_error;
mod error;
#[cfg(feature = "falcon")]
mod falcon;
mod foreign;
mod form;
#[cfg(feature = "gpv")]
mod gpv;
#[cfg(feature = "ibe")]
mod ibe;
mod identity;
mod key;
mod labelled;
#[cfg(feature = "ml-dsa")]
mod ml_dsa;
#[cfg(feature = "ml-kem")]
mod ml_kem;
#[cfg(feature = "ntru-prime")]
mod ntru_prime;
#[cfg(feature = "encrypted-keys")]
mod pbes2;
mod pem;
mod private;
mod public;
mod scheme;
mod seeded;
mod select;
mod signing;
#[cfg(feature = "hybrid")]
mod x_wing;

pub use error::KeyFileError;
pub use form::PrivateForm;
pub use key::Key;
pub use private::PrivateKey;
pub use public::{Encapsulation, PublicKey};
pub use signing::{Signer, Verifier};

/// The longest key file that is read: 16 MiB.
pub const MAX_FILE_LEN: usize = 16 << 20;

/// The most keys and certificates in one file. It bounds the time spent validating them.
const MAX_DOCUMENTS: usize = 1000;
