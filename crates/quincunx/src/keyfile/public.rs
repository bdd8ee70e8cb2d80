//! A public key of any algorithm.

use alloc::string::String;
use alloc::vec::Vec;

use super::asn1::{self, Kind};
use super::documents::Document;
use super::labelled::{Holder, Label};
use super::pem;
use super::select::Contents;
use crate::{Algorithm, Error, SecretBytes};

/// A validated public key of any algorithm.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PublicKey {
    algorithm: Algorithm,
    raw: Vec<u8>,
}

/// The result of [`PublicKey::encapsulate`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Encapsulation {
    /// What to send to the holder of the private key.
    pub ciphertext: Vec<u8>,
    /// The secret that the ciphertext decapsulates to.
    pub shared_secret: SecretBytes,
}

impl PublicKey {
    /// Reads a PEM or DER file that holds a public key, a private key or an X.509 certificate.
    ///
    /// A certificate is only a container here: its signature, dates and names are not checked.
    /// A file that could mean two different keys is refused.
    pub fn parse(file: &[u8]) -> Result<Self, Error> {
        Contents::read(None, file)?.public_key()
    }

    /// Like [`parse`](Self::parse), but takes only a key of `algorithm`, and also reads raw keys.
    pub fn parse_as(algorithm: Algorithm, file: &[u8]) -> Result<Self, Error> {
        Contents::read(Some(algorithm), file)?.public_key()
    }

    /// The key's algorithm.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// The public key of the scheme's spec: the encapsulation key, or the verifying key.
    pub fn as_raw(&self) -> &[u8] {
        &self.raw
    }

    /// Encodes the key as a SubjectPublicKeyInfo. That needs an OID, which ML-KEM, ML-DSA,
    /// Falcon and X-Wing have.
    pub fn to_der(&self) -> Result<Vec<u8>, Error> {
        Ok(asn1::encode_spki(self.algorithm.oid()?, &self.raw))
    }

    /// Encodes the key as PEM text, which every algorithm has.
    pub fn to_pem(&self) -> String {
        let (algorithm, holder) = (self.algorithm, Holder::Public);
        let text = match self.to_der() {
            Ok(der) => pem::encode(Kind::PUBLIC_LABEL, &der),
            Err(_) => Label { algorithm, holder }.encode(&self.raw),
        };
        text.iter().copied().map(char::from).collect()
    }

    /// Makes a fresh shared secret for the holder of the private key.
    #[cfg(feature = "getrandom")]
    pub fn encapsulate(&self) -> Result<Encapsulation, Error> {
        (self.algorithm.kem()?.encapsulate)(&self.raw)
    }

    /// `raw` must be valid.
    pub(super) fn new(algorithm: Algorithm, raw: Vec<u8>) -> Self {
        Self { algorithm, raw }
    }

    pub(super) fn from_raw(algorithm: Algorithm, raw: &[u8]) -> Result<Self, Error> {
        let scheme = algorithm.scheme();
        scheme.public.check(raw)?;
        (scheme.check_public)(raw)?;
        Ok(Self::new(algorithm, raw.to_vec()))
    }

    pub(super) fn from_document(document: &Document) -> Result<Self, Error> {
        match document.label {
            Some(label) => Self::from_raw(label.algorithm, document.bytes()?),
            None => Self::from_spki(document.bytes()?),
        }
    }

    pub(super) fn from_spki(der: &[u8]) -> Result<Self, Error> {
        let (algorithm, raw) = asn1::decode_spki(der)?;
        Self::from_raw(algorithm, raw)
    }
}
