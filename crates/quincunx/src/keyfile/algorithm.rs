//! What key files need to know of an algorithm, all of which follows from its row of the list.

use core::ops::RangeInclusive;
use core::str::FromStr;

use der::oid::ObjectIdentifier;

use super::error::Cause;
use crate::schemes::{Part, Storage};
use crate::{Algorithm, Error};

impl Algorithm {
    pub(super) fn find(matches: impl Fn(Self) -> bool) -> Option<Self> {
        Self::ALL.iter().copied().find(|&a| matches(a))
    }

    /// Only an algorithm with an OID has DER.
    pub(super) fn oid(self) -> Result<ObjectIdentifier, Cause> {
        match self.listing().storage {
            Storage::Seeded(oid) | Storage::Pair(oid, _) => Ok(ObjectIdentifier::new_unwrap(oid)),
            Storage::Labelled => Err(Cause::NoDer(self)),
        }
    }

    pub(super) fn has_oid(self, oid: ObjectIdentifier) -> bool {
        match self.listing().storage {
            Storage::Pair(_, others) if others.map(ObjectIdentifier::new_unwrap).contains(&oid) => {
                true
            }
            _ => self.oid() == Ok(oid),
        }
    }

    /// Whether a file may hold the seed in place of the key.
    pub(super) fn stores_seed(self) -> bool {
        matches!(self.listing().storage, Storage::Seeded(_))
    }

    pub(super) fn stores_pair(self) -> bool {
        matches!(self.listing().storage, Storage::Pair(..))
    }

    /// Whether the spec's private key is the seed itself. PKCS #8 then holds it with no tag.
    pub(super) fn is_seed_only(self) -> bool {
        self.seed_len() == self.private_key_len()
    }

    /// What a file with no framing can hold. The lengths differ, so they tell these apart.
    pub(super) fn raw_keys(self) -> impl Iterator<Item = Part> {
        let listing = self.listing();
        let seed = self.stores_seed().then_some(listing.seed);
        let expanded = (!self.is_seed_only()).then_some(listing.private);
        [seed, expanded, Some(listing.public)].into_iter().flatten()
    }

    /// For an identity-based scheme. A user key holds its identity, so its length varies.
    pub(super) fn user_key_lens(self) -> Option<RangeInclusive<usize>> {
        #[cfg(feature = "ibe")]
        if self == Self::Ibe2048 {
            use crate::ibe_2048::{MAX_IDENTITY_LEN, MIN_USER_KEY_LEN};
            return Some(MIN_USER_KEY_LEN..=MIN_USER_KEY_LEN + MAX_IDENTITY_LEN);
        }
        None
    }

    pub(super) fn is_identity_based(self) -> bool {
        self.user_key_lens().is_some()
    }

    /// Fails unless a key of this algorithm serves where one of `expected` is wanted.
    pub(super) fn require(self, expected: Self) -> Result<(), Error> {
        if self == expected {
            return Ok(());
        }
        let actual = self;
        Err(Cause::WrongAlgorithm { expected, actual }.into())
    }
}

impl FromStr for Algorithm {
    type Err = Error;

    /// Reads a [name](Algorithm::name) in any letter case.
    fn from_str(name: &str) -> Result<Self, Error> {
        Self::find(|a| a.name().eq_ignore_ascii_case(name)).ok_or(Cause::UnknownName.into())
    }
}
