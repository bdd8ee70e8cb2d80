//! A row of the algorithm table: sizes, and operations on the bytes of the scheme's spec.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use der::oid::ObjectIdentifier;

#[cfg(feature = "getrandom")]
use super::Encapsulation;
use super::signing::Mode;
use super::{PrivateKey, PublicKey, Signer, Verifier};
use crate::{Error, SecretBytes};

pub(super) struct Scheme {
    pub name: &'static str,
    /// Without one, keys are [labelled](super::labelled), and their files hold no separate seed.
    pub oid: Option<ObjectIdentifier>,
    /// Without one, a key that has an OID is stored in RFC 9935's forms.
    pub pair_form: Option<PairForm>,
    pub seed: Part,
    pub expanded: Part,
    pub public: Part,
    /// Key generation, from a seed whose length has been checked.
    pub expand_seed: fn(&[u8]) -> Material,
    /// Makes every check on an expanded key, the pairwise one included.
    pub load_expanded: fn(&[u8]) -> Result<Material, Error>,
    pub check_public: fn(&[u8]) -> Result<(), Error>,
    #[cfg(feature = "getrandom")]
    pub generate: fn() -> Result<Material, Error>,
    pub operations: Operations,
}

/// Key files as oqs-provider writes them: the private key, then the public key, and never a seed.
pub(super) struct PairForm {
    /// Also read, and never written.
    pub other_oid: ObjectIdentifier,
    /// Reads a `privateKey` field that holds the key's parts in a SEQUENCE.
    pub decode_sequence: fn(&[u8]) -> Option<Halves>,
}

/// The spec's bytes of both keys, not yet validated.
pub(super) struct Halves {
    pub private: SecretBytes,
    pub public: Vec<u8>,
}

/// What a scheme's keys are for.
pub(super) enum Operations {
    Kem(Kem),
    Ibe(Ibe),
    Signatures(Signatures),
}

pub(super) struct Signatures {
    pub signature: Part,
    pub signer: fn(&PrivateKey, context: &[u8], Mode) -> Result<Signer, Error>,
    pub verifier: StartVerifier,
}

type StartVerifier = fn(&PublicKey, context: &[u8], signature: &[u8]) -> Result<Verifier, Error>;

pub(super) struct Kem {
    pub ciphertext: Part,
    #[cfg(feature = "getrandom")]
    pub encapsulate: fn(public: &[u8]) -> Result<Encapsulation, Error>,
    pub decapsulate: fn(expanded: &[u8], ciphertext: &[u8]) -> Result<SecretBytes, Error>,
}

/// A KEM whose private keys are a master key, and the user keys that it extracts.
pub(super) struct Ibe {
    pub ciphertext: Part,
    /// A user key holds its identity, so its length varies.
    pub user_key_lens: RangeInclusive<usize>,
    pub load_user: fn(&[u8]) -> Result<Material, Error>,
    pub extract: fn(master: &PrivateKey, identity: &[u8]) -> Result<Material, Error>,
    #[cfg(feature = "getrandom")]
    pub encapsulate: fn(public: &[u8], identity: &[u8]) -> Result<Encapsulation, Error>,
    pub decapsulate: fn(user: &[u8], ciphertext: &[u8]) -> Result<SecretBytes, Error>,
}

/// A byte string of fixed length, and what an error calls it.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub name: &'static str,
    pub len: usize,
}

/// The bytes of a valid private key.
#[derive(Clone)]
pub(super) struct Material {
    pub seed: Option<SecretBytes>,
    pub expanded: SecretBytes,
    pub public: Vec<u8>,
    /// Set for a user key.
    pub identity: Option<Vec<u8>>,
}

impl Scheme {
    pub fn has_oid(&self, oid: ObjectIdentifier) -> bool {
        let other = self.pair_form.as_ref().map(|form| form.other_oid);
        [self.oid, other].contains(&Some(oid))
    }

    /// Whether a file may hold the seed in place of the key.
    pub fn stores_seed(&self) -> bool {
        self.oid.is_some() && self.pair_form.is_none()
    }

    /// Whether the spec's private key is the seed itself. PKCS #8 then holds it with no tag.
    pub fn is_seed_only(&self) -> bool {
        self.seed.len == self.expanded.len
    }

    /// What a file with no framing can hold. The lengths differ, so they tell these apart.
    pub fn raw_keys(&self) -> impl Iterator<Item = Part> {
        let seed = self.stores_seed().then_some(self.seed);
        let expanded = (!self.is_seed_only()).then_some(self.expanded);
        [seed, expanded, Some(self.public)].into_iter().flatten()
    }

    /// The scheme's part for user keys, if one of them can have `len` bytes.
    pub fn user_keys_of_len(&self, len: usize) -> Option<&Ibe> {
        match &self.operations {
            Operations::Ibe(ibe) if ibe.user_key_lens.contains(&len) => Some(ibe),
            _ => None,
        }
    }

    /// What the scheme sends: a ciphertext or a signature.
    pub fn output(&self) -> Part {
        match &self.operations {
            Operations::Kem(kem) => kem.ciphertext,
            Operations::Ibe(ibe) => ibe.ciphertext,
            Operations::Signatures(signatures) => signatures.signature,
        }
    }
}

impl Part {
    pub const fn new(name: &'static str, len: usize) -> Self {
        Self { name, len }
    }

    pub fn check(self, bytes: &[u8]) -> Result<(), Error> {
        Error::check_length(self.name, bytes, self.len)
    }
}
