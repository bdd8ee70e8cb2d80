//! A public key of any algorithm.

use alloc::string::String;
use alloc::vec::Vec;
use core::any::Any;
use core::fmt;
use core::hash::{Hash, Hasher};

use super::asn1::{self, Kind};
use super::documents::Document;
use super::labelled::{Holder, Label};
use super::pem;
use super::prepared::{MakePublic, Public};
use super::select::Contents;
use super::sharing::Counted;
use crate::{Algorithm, Error, SecretBytes};

/// A public key of any algorithm, checked and expanded. Its clones share it.
#[derive(Clone)]
pub struct PublicKey(Counted<Shared<dyn Public>>);

struct Shared<K: ?Sized> {
    raw: Vec<u8>,
    key: K,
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

    /// Reads and checks the public key of the scheme's spec.
    pub fn from_raw(algorithm: Algorithm, raw: &[u8]) -> Result<Self, Error> {
        algorithm.listing().public.check(raw)?;
        algorithm.visit(MakePublic(raw))
    }

    /// The key's algorithm.
    pub fn algorithm(&self) -> Algorithm {
        self.prepared().algorithm()
    }

    /// The public key of the scheme's spec: the encapsulation key, or the verifying key.
    pub fn as_raw(&self) -> &[u8] {
        &self.0.raw
    }

    /// Encodes the key as a SubjectPublicKeyInfo. That needs an OID, which ML-KEM, ML-DSA,
    /// Falcon and X-Wing have.
    pub fn to_der(&self) -> Result<Vec<u8>, Error> {
        Ok(asn1::encode_spki(self.algorithm().oid()?, self.as_raw()))
    }

    /// Encodes the key as PEM text, which every algorithm has.
    pub fn to_pem(&self) -> String {
        let (algorithm, holder) = (self.algorithm(), Holder::Public);
        let text = match self.to_der() {
            Ok(der) => pem::encode(Kind::PUBLIC_LABEL, &der),
            Err(_) => Label { algorithm, holder }.encode(self.as_raw()),
        };
        text.iter().copied().map(char::from).collect()
    }

    /// Makes a fresh shared secret for the holder of the private key.
    #[cfg(feature = "getrandom")]
    pub fn encapsulate(&self) -> Result<Encapsulation, Error> {
        self.prepared().encaps()
    }

    /// Makes a fresh shared secret for the holder of `identity`'s user key, which need not have been
    /// extracted yet.
    #[cfg(feature = "getrandom")]
    pub fn encapsulate_to(&self, identity: &[u8]) -> Result<Encapsulation, Error> {
        self.prepared().encaps_to(identity)
    }

    pub(super) fn new(key: impl Public) -> Self {
        let raw = key.encode();
        Self::with_raw(key, raw)
    }

    pub(super) fn with_raw(key: impl Public, raw: Vec<u8>) -> Self {
        Self(Counted::new(Shared { raw, key }))
    }

    pub(super) fn prepared(&self) -> &dyn Public {
        &self.0.key
    }

    pub(super) fn as_typed<K: Public>(&self, algorithm: Algorithm) -> Result<&K, Error> {
        self.algorithm().require(algorithm)?;
        let key = (self.prepared() as &dyn Any).downcast_ref::<K>();
        Ok(key.expect("an algorithm has one type of public key"))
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

impl PartialEq for PublicKey {
    fn eq(&self, other: &Self) -> bool {
        (self.algorithm(), self.as_raw()) == (other.algorithm(), other.as_raw())
    }
}

impl Eq for PublicKey {}

impl Hash for PublicKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.algorithm(), self.as_raw()).hash(state);
    }
}

impl fmt::Debug for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::schemes::debug_public_key(f, "PublicKey", self.algorithm(), self.as_raw())
    }
}
