//! What is known of a parameter set that is chosen at run time.

use super::Shareable;
use crate::{Algorithm, Error, Kem, SignatureScheme};
use core::fmt::{self, Debug};
use core::hash::Hash;

/// Generic code to run on the parameter set that an [`Algorithm`] names.
///
/// ```
/// use quincunx::{Algorithm, Kem, SignatureScheme, Visitor};
///
/// struct IsKem;
///
/// impl Visitor for IsKem {
///     type Output = bool;
///     fn kem<K: Kem>(self) -> bool { true }
///     fn signature_scheme<S: SignatureScheme>(self) -> bool { false }
///     fn ibe(self) -> bool { false }
/// }
///
/// assert!(Algorithm::MlKem768.visit(IsKem));
/// ```
pub trait Visitor {
    /// What it gives.
    type Output;
    /// Runs on a KEM.
    fn kem<K: Kem>(self) -> Self::Output;
    /// Runs on a signature scheme.
    fn signature_scheme<S: SignatureScheme>(self) -> Self::Output;
    /// Runs on `ibe-2048`, which fits neither trait.
    fn ibe(self) -> Self::Output;
}

/// The type of one parameter set. Only the list implements this, which seals both traits.
pub trait Listed: Copy + Debug + Default + Ord + Hash + Shareable {
    const LISTING: &'static Listing;
}

/// One row of the list.
pub struct Listing {
    pub name: &'static str,
    pub storage: Storage,
    pub seed: Part,
    pub private: Part,
    pub public: Part,
    /// What it sends: a ciphertext, or a signature of the usual length.
    pub output: Part,
    /// For a signature scheme.
    pub max_signature_len: Option<usize>,
    pub key_memory: usize,
}

/// How a private key's file holds it.
#[derive(Clone, Copy)]
pub enum Storage {
    /// PKCS #8 under this OID, with the seed, the expanded key or both (RFC 9935).
    Seeded(&'static str),
    /// PKCS #8 as oqs-provider writes it: the private key, then the public key, and never a seed.
    /// The other OIDs are read, and never written.
    Pair(&'static str, [&'static str; 2]),
    /// It has no OID, so it gets a PEM label of its own, and holds no separate seed.
    Labelled,
}

/// A byte string of fixed length, and what an error calls it.
#[derive(Clone, Copy)]
pub struct Part {
    pub name: &'static str,
    pub len: usize,
}

impl Part {
    pub const fn new(name: &'static str, len: usize) -> Self {
        Self { name, len }
    }

    pub fn check(self, bytes: &[u8]) -> Result<(), Error> {
        Error::check_length(self.name, bytes, self.len)
    }
}

impl Algorithm {
    /// The name in lower case, such as `ml-kem-768`.
    pub fn name(self) -> &'static str {
        self.listing().name
    }

    /// The bytes in a seed.
    pub fn seed_len(self) -> usize {
        self.listing().seed.len
    }

    /// The bytes in the private key of the scheme's spec. For IBE it is the master key.
    pub fn private_key_len(self) -> usize {
        self.listing().private.len
    }

    /// The bytes in a public key.
    pub fn public_key_len(self) -> usize {
        self.listing().public.len
    }

    /// The memory that a private key object holds, rounded up. A public one holds less. The
    /// `public_key` of a `keyfile::PrivateKey` is one more of those, made at the first call.
    pub fn key_memory(self) -> usize {
        (self.listing().key_memory + 256).next_multiple_of(1 << 10)
    }

    /// The bytes in a ciphertext. A signature scheme has none.
    pub fn ciphertext_len(self) -> Option<usize> {
        let listing = self.listing();
        (listing.max_signature_len.is_none()).then_some(listing.output.len)
    }

    /// The most bytes in a signature. A KEM has none.
    pub fn max_signature_len(self) -> Option<usize> {
        self.listing().max_signature_len
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
