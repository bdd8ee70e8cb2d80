//! A private key of any algorithm.

use core::any::Any;
use core::fmt;

use super::asn1::{self, Kind};
use super::documents::Document;
use super::error::Cause;
use super::form::Stored;
use super::labelled::{Holder, Label};
use super::prepared::{MakePrivate, Private};
use super::select::Contents;
use super::sharing::{Counted, Once};
use super::{PrivateForm, PublicKey, bouncy_castle, pem};
use crate::{Algorithm, Error, SecretBytes};

/// A private key of any algorithm, checked and expanded. Its clones share it, and the last one
/// wipes it.
///
/// Two are equal if they are the same key, whichever form each came from.
#[derive(Clone)]
pub struct PrivateKey {
    form: PrivateForm,
    shared: Counted<Shared<dyn Private>>,
}

/// The first two fields are made when they are first asked for.
struct Shared<K: ?Sized> {
    raw: Once<SecretBytes>,
    public: Once<PublicKey>,
    key: K,
}

impl PrivateKey {
    /// Generates a key from the system's randomness.
    #[cfg(feature = "getrandom")]
    pub fn generate(algorithm: Algorithm) -> Result<Self, Error> {
        algorithm.visit(MakePrivate::Fresh)
    }

    /// Derives a key from a seed: for ML-KEM, the 64 bytes `d || z`; for the others, 32 bytes.
    pub fn from_seed(algorithm: Algorithm, seed: &[u8]) -> Result<Self, Error> {
        algorithm.listing().seed.check(seed)?;
        algorithm.visit(MakePrivate::FromSeed(seed))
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
        self.prepared().algorithm()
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
        self.shared
            .public
            .get_or_init(|| self.prepared().public_half())
    }

    /// The seed, unless the key is in expanded form.
    pub fn seed(&self) -> Option<&[u8]> {
        self.prepared().stored_seed()
    }

    /// The identity, if this is a user key of an identity-based scheme.
    pub fn identity(&self) -> Option<&[u8]> {
        self.prepared().user_identity()
    }

    /// The private key of the scheme's spec: the decapsulation key, or the expanded signing key.
    pub fn as_raw(&self) -> &[u8] {
        self.shared.raw.get_or_init(|| self.prepared().encode())
    }

    /// Encodes the key as PKCS #8. Fails if the algorithm has no OID, or if `form` needs a seed
    /// that the key does not have.
    pub fn to_der(&self, form: PrivateForm) -> Result<SecretBytes, Error> {
        let (oid, expanded) = (self.algorithm().oid()?, self.as_raw());
        if self.algorithm().is_seed_only() {
            return match form {
                PrivateForm::Seed => Ok(asn1::encode_pkcs8(oid, expanded)),
                _ => Err(Cause::SeedOnly(self.algorithm()).into()),
            };
        }
        if self.algorithm().stores_pair() {
            if form != PrivateForm::Expanded {
                return Err(Cause::OneForm(self.algorithm()).into());
            }
            let pair = SecretBytes::concat(&[expanded, self.public_key().as_raw()]);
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
        self.prepared().decaps(ciphertext)
    }

    /// Derives the user key of `identity`, which is its exact bytes, from a master key. An identity
    /// always gets the same key.
    ///
    /// ```
    /// use quincunx::{Algorithm, keyfile::PrivateKey};
    ///
    /// let master = PrivateKey::generate(Algorithm::Ibe2048)?;
    /// let sent = master.public_key().encapsulate_to(b"alice@example.com")?;
    /// let alice = master.extract(b"alice@example.com")?;
    /// assert_eq!(alice.decapsulate(&sent.ciphertext)?, sent.shared_secret);
    /// # Ok::<(), quincunx::Error>(())
    /// ```
    pub fn extract(&self, identity: &[u8]) -> Result<Self, Error> {
        self.prepared().extract_user(identity)
    }

    pub(super) fn new(key: impl Private) -> Self {
        let (raw, public) = (Once::new(), Once::new());
        Self {
            form: key
                .stored_seed()
                .map_or(PrivateForm::Expanded, |_| PrivateForm::Seed),
            shared: Counted::new(Shared { raw, public, key }),
        }
    }

    pub(super) fn prepared(&self) -> &dyn Private {
        &self.shared.key
    }

    pub(super) fn as_typed<K: Private>(&self, algorithm: Algorithm) -> Result<&K, Error> {
        self.algorithm().require(algorithm)?;
        // Only an identity-based algorithm has two types of private key.
        let other_type = self.identity().map_or(Cause::MasterKey, |_| Cause::UserKey);
        let key = (self.prepared() as &dyn Any).downcast_ref::<K>();
        Ok(key.ok_or(other_type)?)
    }

    pub(super) fn from_document(document: &Document) -> Result<Self, Error> {
        let bytes = document.bytes()?;
        let Some(Label { algorithm, holder }) = document.label else {
            return Self::from_pkcs8(bytes);
        };
        match holder {
            Holder::User => algorithm.visit(MakePrivate::FromUser(bytes)),
            _ => Self::from_stored(algorithm, Stored::Expanded(bytes)),
        }
    }

    fn from_pkcs8(der: &[u8]) -> Result<Self, Error> {
        let info = asn1::decode_pkcs8(der)?;
        let (algorithm, len) = (info.algorithm, info.private.len());
        let halves = (algorithm.stores_pair().then_some(info.private))
            .and_then(|field| bouncy_castle::decode(algorithm, field));
        let (stored, public) = match &halves {
            Some(halves) => (Stored::Expanded(&halves.private), Some(&halves.public[..])),
            None => Stored::decode(algorithm, info.private)
                .ok_or(Cause::UnknownForm { algorithm, len })?,
        };
        let key = Self::from_stored(algorithm, stored)?;
        let mut repeated = public.into_iter().chain(info.public);
        if repeated.any(|public| public != key.public_key().as_raw()) {
            let cause = "the public key stored beside it belongs to another key";
            return Err(Error::InconsistentKey { cause });
        }
        Ok(key)
    }

    pub(super) fn from_stored(algorithm: Algorithm, stored: Stored<'_>) -> Result<Self, Error> {
        let private = algorithm.listing().private;
        match stored {
            Stored::Seed(seed) => Self::from_seed(algorithm, seed),
            Stored::Expanded(expanded) => {
                private.check(expanded)?;
                algorithm.visit(MakePrivate::FromRaw(expanded))
            }
            Stored::Both { seed, expanded } => {
                private.check(expanded)?;
                let key = Self::from_seed(algorithm, seed)?;
                if key.prepared().encode() != SecretBytes::from(expanded) {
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
        self.algorithm() == other.algorithm()
            && self.prepared().encode() == other.prepared().encode()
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
