//! Why a key file was refused.

use core::fmt;

use der::oid::ObjectIdentifier;

use super::{MAX_DOCUMENTS, MAX_FILE_LEN, foreign, labelled};
use crate::{Algorithm, Error};

/// The detail of [`Error::KeyFile`]. Its message names the cause and what was expected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyFileError(Cause);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    UnknownName,
    Empty,
    TooLong,
    TooManyDocuments,
    Unrecognized {
        len: usize,
    },
    RawLength {
        algorithm: Algorithm,
        len: usize,
    },
    NoEndLine {
        line: usize,
    },
    Base64 {
        line: usize,
    },
    DocumentLength {
        what: &'static str,
        expected: usize,
        actual: usize,
    },
    Malformed {
        what: &'static str,
        error: der::ErrorKind,
    },
    Parameters(Algorithm),
    PartialByte,
    UnknownForm {
        algorithm: Algorithm,
        len: usize,
    },
    Unsupported(ObjectIdentifier),
    WrongAlgorithm {
        expected: Algorithm,
        actual: Algorithm,
    },
    NotKem(Algorithm),
    NotSignature(Algorithm),
    Classical,
    /// The whole message, for a file that is known and is not read.
    Foreign(&'static str),
    /// The same, for one key of a file.
    ForeignKey(&'static str),
    Encrypted,
    #[cfg(feature = "encrypted-keys")]
    Encryption(super::encryption_error::Fault),
    NoKey,
    PublicOnly,
    Ambiguous(&'static str),
    NoSeed,
    NoDer(Algorithm),
    OneForm(Algorithm),
    SeedOnly(Algorithm),
    UnknownLabel,
    EmptyBlock,
    Version(u8),
    AlwaysSalts(Algorithm),
    OneFormat(Algorithm),
    NotIbe(Algorithm),
    NeedsIdentity(Algorithm),
    MasterKey,
    UserKey,
}

impl KeyFileError {
    /// Whether the input is not empty, yet is neither PEM nor a key in DER.
    pub fn is_unrecognized(&self) -> bool {
        matches!(self.0, Cause::Unrecognized { .. })
    }

    /// Whether the input is unrecognized, and has the length of a raw key, which only `parse_as`
    /// reads. A release that adds an algorithm adds lengths.
    pub fn may_be_raw_key(&self) -> bool {
        let Cause::Unrecognized { len } = self.0 else {
            return false;
        };
        Algorithm::find(|algorithm| {
            algorithm.raw_keys().any(|part| part.len == len)
                || algorithm
                    .user_key_lens()
                    .is_some_and(|lens| lens.contains(&len))
        })
        .is_some()
    }

    /// Whether the key is encrypted. `PrivateKey::parse_encrypted`, of the feature
    /// `encrypted-keys`, reads it.
    pub fn needs_passphrase(&self) -> bool {
        self.0 == Cause::Encrypted
    }

    /// Whether the passphrase does not open the key. A damaged ciphertext can look the same.
    #[cfg(feature = "encrypted-keys")]
    pub fn is_wrong_passphrase(&self) -> bool {
        self.0 == super::encryption_error::Fault::WrongPassphrase.into()
    }

    /// Whether the key is of an algorithm that is not supported, or is not the one that was asked for.
    pub fn is_other_algorithm(&self) -> bool {
        matches!(
            self.0,
            Cause::Unsupported(_)
                | Cause::UnknownLabel
                | Cause::ForeignKey(_)
                | Cause::Classical
                | Cause::WrongAlgorithm { .. }
        )
    }
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self::KeyFile(KeyFileError(cause))
    }
}

impl core::error::Error for KeyFileError {}

impl fmt::Display for KeyFileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Cause::UnknownName => write!(f, "unknown algorithm; expected {SUPPORTED}"),
            Cause::Empty => write!(f, "the file is empty; expected a key"),
            Cause::TooLong => write!(
                f,
                "the file is too large: the limit is {} MiB",
                MAX_FILE_LEN >> 20
            ),
            Cause::TooManyDocuments => write!(
                f,
                "the file holds more than {MAX_DOCUMENTS} keys and certificates"
            ),
            Cause::Unrecognized { len } => write!(
                f,
                "expected a key in DER, or in PEM with a \"-----BEGIN\" line, but found {}",
                Unframed(len)
            ),
            Cause::RawLength { algorithm, len } => {
                write!(
                    f,
                    "wrong length for a raw {algorithm} key: expected {} bytes (public)",
                    algorithm.public_key_len()
                )?;
                let (seed, expanded) = (algorithm.seed_len(), algorithm.private_key_len());
                match (algorithm.user_key_lens(), algorithm.stores_seed()) {
                    (Some(user), _) => write!(
                        f,
                        ", {expanded} (master) or {} to {} (user)",
                        user.start(),
                        user.end()
                    ),
                    (_, true) => write!(f, ", {expanded} (expanded) or {seed} (seed)"),
                    (_, false) => write!(f, " or {expanded} (expanded)"),
                }?;
                write!(f, ", but found {}", Unframed(len))
            }
            Cause::NoEndLine { line } => write!(
                f,
                "the PEM block at line {line} is truncated: expected an \"-----END\" line"
            ),
            Cause::Base64 { line } => write!(
                f,
                "the PEM block at line {line} is not valid base64: \
                 it is truncated, or has a stray character"
            ),
            Cause::DocumentLength {
                what,
                expected,
                actual,
            } => {
                let fault = if actual < expected {
                    "is truncated"
                } else {
                    "has trailing data"
                };
                write!(
                    f,
                    "the {what} {fault}: expected {expected} bytes of DER, but found {actual}"
                )
            }
            Cause::Malformed { what, error } => write!(f, "malformed {what}: {error}"),
            Cause::Parameters(algorithm) => write!(
                f,
                "the {algorithm} algorithm identifier has parameters; expected none"
            ),
            Cause::PartialByte => write!(f, "the public key is not a whole number of bytes"),
            Cause::UnknownForm { algorithm, len } => {
                let (seed, expanded) = (algorithm.seed_len(), algorithm.private_key_len());
                write!(
                    f,
                    "the {algorithm} private key ({len} bytes) has the wrong length or form: "
                )?;
                if algorithm.is_seed_only() {
                    write!(f, "expected a seed of {seed} bytes")
                } else if algorithm.stores_seed() {
                    write!(
                        f,
                        "expected a seed of {seed} bytes, an expanded key of {expanded}, or both"
                    )
                } else {
                    write!(
                        f,
                        "expected a key of {expanded} bytes, alone or before its public key, \
                         or BouncyCastle's SEQUENCE"
                    )
                }
            }
            Cause::Unsupported(oid) => {
                let (name, advice) = foreign::describe(oid).unwrap_or(("unknown", ""));
                write!(f, "unsupported key algorithm: {name} (OID {oid}); ")?;
                match advice {
                    "" => write!(f, "expected {SUPPORTED}"),
                    _ => f.write_str(advice),
                }
            }
            Cause::Foreign(message) | Cause::ForeignKey(message) => f.write_str(message),
            Cause::WrongAlgorithm { expected, actual } => {
                write!(f, "the key's algorithm is {actual}; expected {expected}")
            }
            Cause::NotKem(algorithm) => write!(
                f,
                "this is a signature key ({algorithm}), which cannot encapsulate or decapsulate; \
                 expected a KEM key: {}",
                Names(|algorithm| algorithm.ciphertext_len().is_some()
                    && !algorithm.is_identity_based())
            ),
            Cause::NotSignature(algorithm) => write!(
                f,
                "this is a KEM key ({algorithm}), which cannot sign or verify; \
                 expected a signature key: {}",
                Names(|algorithm| algorithm.max_signature_len().is_some())
            ),
            Cause::Classical => write!(
                f,
                "unsupported key algorithm: this is an RSA, EC, DSA or OpenSSH key file; \
                 expected {SUPPORTED}"
            ),
            Cause::Encrypted => write!(
                f,
                "the private key is encrypted, and no passphrase was given"
            ),
            #[cfg(feature = "encrypted-keys")]
            Cause::Encryption(fault) => fault.fmt(f),
            Cause::NoKey => write!(
                f,
                "no key in the file: expected a complete PEM block labelled PRIVATE KEY, \
                 PUBLIC KEY or CERTIFICATE"
            ),
            Cause::PublicOnly => write!(
                f,
                "expected a private key, but found only a public key or a certificate"
            ),
            Cause::Ambiguous(kind) => write!(
                f,
                "the file is ambiguous: it holds two different {kind} keys; expected one"
            ),
            Cause::NoSeed => write!(
                f,
                "the key has no seed: it was stored in expanded form, \
                 from which the seed cannot be recovered"
            ),
            Cause::NoDer(algorithm) => write!(
                f,
                "{algorithm} has no OID, and so no DER; its keys are written as PEM or raw"
            ),
            Cause::OneForm(algorithm) => write!(
                f,
                "{algorithm} keys have no form with a separate seed; expected expanded or raw"
            ),
            Cause::SeedOnly(algorithm) => write!(
                f,
                "{algorithm} keys have no expanded form; expected seed or raw"
            ),
            Cause::UnknownLabel => write!(
                f,
                "unsupported QUINCUNX label: expected a key of {}",
                Names(|algorithm| algorithm.oid().is_err())
            ),
            Cause::EmptyBlock => write!(f, "the PEM block is empty; expected a version and a key"),
            Cause::Version(version) => write!(
                f,
                "the key file has the unknown version {version}; expected {}",
                labelled::VERSION
            ),
            Cause::AlwaysSalts(algorithm) => write!(
                f,
                "{algorithm} cannot sign deterministically: each signature needs a fresh salt"
            ),
            Cause::OneFormat(algorithm) => write!(
                f,
                "{algorithm} signatures have one format; expected a Falcon key, or no choice of format"
            ),
            Cause::NotIbe(algorithm) => write!(
                f,
                "this key ({algorithm}) is not identity-based; expected {}",
                Names(Algorithm::is_identity_based)
            ),
            Cause::NeedsIdentity(algorithm) => write!(
                f,
                "this is an identity-based key ({algorithm}), which encapsulates only to an identity"
            ),
            Cause::MasterKey => write!(
                f,
                "this is a master key; expected the user key that it extracts for the identity"
            ),
            Cause::UserKey => write!(
                f,
                "this is one identity's user key; expected the master key"
            ),
        }
    }
}

/// Displays the names of the algorithms that pass a test.
struct Names(fn(Algorithm) -> bool);

const SUPPORTED: Names = Names(|_| true);

impl fmt::Display for Names {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "one of ";
        for algorithm in Algorithm::ALL.iter().filter(|&&a| self.0(a)) {
            write!(f, "{separator}{algorithm}")?;
            separator = ", ";
        }
        Ok(())
    }
}

/// Displays a length, and everything in the table that has it.
struct Unframed(usize);

impl fmt::Display for Unframed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes", self.0)?;
        let mut separator = ", the length of a raw ";
        for algorithm in Algorithm::ALL {
            let parts = algorithm.raw_keys().chain([algorithm.listing().output]);
            for part in parts.filter(|part| part.len == self.0) {
                write!(f, "{separator}{}", part.name)?;
                separator = " or ";
            }
        }
        Ok(())
    }
}
