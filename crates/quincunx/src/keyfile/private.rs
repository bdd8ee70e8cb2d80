//! A private key of any algorithm.

use alloc::vec::Vec;
use core::fmt;

use super::asn1::{self, Kind};
use super::documents::Document;
use super::error::Cause;
use super::form::Stored;
use super::labelled::{Holder, Label};
use super::scheme::Material;
use super::select::Contents;
use super::{PrivateForm, PublicKey, pem};
use crate::{Algorithm, Error, SecretBytes};

/// A validated private key of any algorithm. It is wiped on drop.
///
/// Two are equal if they are the same key, whichever form each came from.
#[derive(Clone)]
pub struct PrivateKey {
    form: PrivateForm,
    seed: Option<SecretBytes>,
    expanded: SecretBytes,
    public: PublicKey,
    identity: Option<Vec<u8>>,
}

impl PrivateKey {
    /// Generates a key from the system's randomness.
    #[cfg(feature = "getrandom")]
    pub fn generate(algorithm: Algorithm) -> Result<Self, Error> {
        Ok(Self::new(algorithm, (algorithm.scheme().generate)()?))
    }

    /// Derives a key from a seed: for ML-KEM, the 64 bytes `d || z`; for the others, 32 bytes.
    pub fn from_seed(algorithm: Algorithm, seed: &[u8]) -> Result<Self, Error> {
        let scheme = algorithm.scheme();
        scheme.seed.check(seed)?;
        Ok(Self::new(algorithm, (scheme.expand_seed)(seed)))
    }

    /// Reads the private key in a PEM or DER file, and checks that its parts agree.
    ///
    /// A file that holds two different private keys is refused.
    pub fn parse(file: &[u8]) -> Result<Self, Error> {
        Contents::read(None, file)?.private_key()
    }

    /// Like [`parse`](Self::parse), but takes only a key of `algorithm`, and also reads a raw seed
    /// or a raw expanded key.
    pub fn parse_as(algorithm: Algorithm, file: &[u8]) -> Result<Self, Error> {
        Contents::read(Some(algorithm), file)?.private_key()
    }

    /// The key's algorithm.
    pub fn algorithm(&self) -> Algorithm {
        self.public.algorithm()
    }

    /// The form that the key was read in, or [`PrivateForm::Seed`] for a new key.
    ///
    /// Falcon, and an algorithm without an OID, have only [`PrivateForm::Expanded`]. X-Wing has
    /// only [`PrivateForm::Seed`].
    pub fn form(&self) -> PrivateForm {
        self.form
    }

    /// The matching public key.
    pub fn public_key(&self) -> &PublicKey {
        &self.public
    }

    /// The seed, unless the key is in expanded form.
    pub fn seed(&self) -> Option<&[u8]> {
        self.seed.as_deref()
    }

    /// The identity, if this is a user key of an identity-based scheme.
    pub fn identity(&self) -> Option<&[u8]> {
        self.identity.as_deref()
    }

    /// The private key of the scheme's spec: the decapsulation key, or the expanded signing key.
    pub fn as_raw(&self) -> &[u8] {
        &self.expanded
    }

    /// Encodes the key as PKCS #8. Fails if the algorithm has no OID, or if `form` needs a seed
    /// that the key does not have.
    pub fn to_der(&self, form: PrivateForm) -> Result<SecretBytes, Error> {
        let (oid, expanded) = (self.algorithm().oid()?, self.as_raw());
        if self.algorithm().scheme().is_seed_only() {
            return match form {
                PrivateForm::Seed => Ok(asn1::encode_pkcs8(oid, expanded)),
                _ => Err(Cause::SeedOnly(self.algorithm()).into()),
            };
        }
        if self.algorithm().scheme().pair_form.is_some() {
            if form != PrivateForm::Expanded {
                return Err(Cause::OneForm(self.algorithm()).into());
            }
            let pair = SecretBytes::concat(&[expanded, self.public.as_raw()]);
            return Ok(asn1::encode_pkcs8(oid, &Stored::Expanded(&pair).encode()));
        }
        let stored = match (form, self.seed()) {
            (PrivateForm::Expanded, _) => Stored::Expanded(expanded),
            (PrivateForm::Seed, Some(seed)) => Stored::Seed(seed),
            (PrivateForm::Both, Some(seed)) => Stored::Both { seed, expanded },
            (_, None) => return Err(Cause::NoSeed.into()),
        };
        Ok(asn1::encode_pkcs8(oid, &stored.encode()))
    }

    /// Like [`to_der`](Self::to_der), as PEM text, which every algorithm has.
    pub fn to_pem(&self, form: PrivateForm) -> Result<SecretBytes, Error> {
        let algorithm = self.algorithm();
        if algorithm.oid().is_ok() {
            return Ok(pem::encode(Kind::PRIVATE_LABEL, &self.to_der(form)?));
        }
        if form != self.form {
            return Err(Cause::OneForm(algorithm).into());
        }
        let holder = self.identity().map_or(Holder::Owner, |_| Holder::User);
        Ok(Label { algorithm, holder }.encode(self.as_raw()))
    }

    /// Recovers a shared secret. An altered ciphertext of the right length gives an unrelated
    /// secret, not an error.
    pub fn decapsulate(&self, ciphertext: &[u8]) -> Result<SecretBytes, Error> {
        if let Ok(ibe) = self.algorithm().ibe() {
            self.require_user()?;
            ibe.ciphertext.check(ciphertext)?;
            return (ibe.decapsulate)(&self.expanded, ciphertext);
        }
        let kem = self.algorithm().kem()?;
        kem.ciphertext.check(ciphertext)?;
        (kem.decapsulate)(&self.expanded, ciphertext)
    }

    pub(super) fn new(algorithm: Algorithm, material: Material) -> Self {
        Self {
            form: match material.seed {
                Some(_) => PrivateForm::Seed,
                None => PrivateForm::Expanded,
            },
            seed: material.seed,
            expanded: material.expanded,
            public: PublicKey::new(algorithm, material.public),
            identity: material.identity,
        }
    }

    pub(super) fn from_document(document: &Document) -> Result<Self, Error> {
        let bytes = document.bytes()?;
        let Some(Label { algorithm, holder }) = document.label else {
            return Self::from_pkcs8(bytes);
        };
        match holder {
            Holder::User => Ok(Self::new(algorithm, (algorithm.ibe()?.load_user)(bytes)?)),
            _ => Self::from_stored(algorithm, Stored::Expanded(bytes)),
        }
    }

    fn from_pkcs8(der: &[u8]) -> Result<Self, Error> {
        let info = asn1::decode_pkcs8(der)?;
        let (algorithm, len) = (info.algorithm, info.private.len());
        let scheme = algorithm.scheme();
        let halves =
            (scheme.pair_form.as_ref()).and_then(|form| (form.decode_sequence)(info.private));
        let (stored, public) = match &halves {
            Some(halves) => (Stored::Expanded(&halves.private), Some(&halves.public[..])),
            None => {
                Stored::decode(scheme, info.private).ok_or(Cause::UnknownForm { algorithm, len })?
            }
        };
        let key = Self::from_stored(algorithm, stored)?;
        let mut repeated = public.into_iter().chain(info.public);
        if repeated.any(|public| public != key.public.as_raw()) {
            let cause = "the public key stored beside it belongs to another key";
            return Err(Error::InconsistentKey { cause });
        }
        Ok(key)
    }

    pub(super) fn from_stored(algorithm: Algorithm, stored: Stored<'_>) -> Result<Self, Error> {
        let scheme = algorithm.scheme();
        match stored {
            Stored::Seed(seed) => Self::from_seed(algorithm, seed),
            Stored::Expanded(expanded) => {
                scheme.expanded.check(expanded)?;
                Ok(Self::new(algorithm, (scheme.load_expanded)(expanded)?))
            }
            Stored::Both { seed, expanded } => {
                scheme.expanded.check(expanded)?;
                let key = Self::from_seed(algorithm, seed)?;
                if key.expanded != SecretBytes::from(expanded) {
                    let cause = "the expanded key is not the one that the seed gives";
                    return Err(Error::InconsistentKey { cause });
                }
                let form = PrivateForm::Both;
                Ok(Self { form, ..key })
            }
        }
    }
}

impl PartialEq for PrivateKey {
    fn eq(&self, other: &Self) -> bool {
        self.algorithm() == other.algorithm() && self.expanded == other.expanded
    }
}

impl Eq for PrivateKey {}

impl fmt::Debug for PrivateKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PrivateKey")
            .field("algorithm", &self.algorithm())
            .field("form", &self.form)
            .finish_non_exhaustive()
    }
}
