//! The contents of PKCS #8's `privateKey` field: RFC 9935's three forms, and three older ones.

use core::fmt;

use der::asn1::{AnyRef, OctetStringRef};
use der::{Decode, Tag, TagNumber, Tagged};

use super::asn1::encode_field;
use crate::{Algorithm, SecretBytes};

/// What a private key file stores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PrivateForm {
    /// The seed alone. It is the smallest form, and the one that the standard recommends.
    Seed,
    /// The private key of the scheme's spec. The seed cannot be recovered from it.
    Expanded,
    /// The seed and the expanded key.
    Both,
}

impl fmt::Display for PrivateForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Seed => "seed",
            Self::Expanded => "expanded",
            Self::Both => "both",
        })
    }
}

const SEED_TAG: Tag = Tag::ContextSpecific {
    constructed: false,
    number: TagNumber(0),
};

/// The parts that a file stores, not yet validated.
pub(super) enum Stored<'a> {
    Seed(&'a [u8]),
    Expanded(&'a [u8]),
    Both { seed: &'a [u8], expanded: &'a [u8] },
}

impl<'a> Stored<'a> {
    /// Also returns the public key, if the form repeats it.
    pub fn decode(algorithm: Algorithm, field: &'a [u8]) -> Option<(Self, Option<&'a [u8]>)> {
        // `bare-seed` and `bare-priv` have no tag. Their lengths come first, so that no secret
        // byte is read as one.
        if field.len() == algorithm.seed_len() && algorithm.stores_seed() {
            return Some((Self::Seed(field), None));
        }
        if algorithm.is_seed_only() {
            return None;
        }
        if field.len() == algorithm.private_key_len() {
            return Some((Self::Expanded(field), None));
        }
        let choice = AnyRef::from_der(field).ok()?;
        let value = choice.value();
        match choice.tag() {
            SEED_TAG if algorithm.stores_seed() => Some((Self::Seed(value), None)),
            // `oqskeypair`
            Tag::OctetString
                if value.len() == algorithm.private_key_len() + algorithm.public_key_len() =>
            {
                let (expanded, public) = value.split_at(algorithm.private_key_len());
                Some((Self::Expanded(expanded), Some(public)))
            }
            Tag::OctetString => Some((Self::Expanded(value), None)),
            Tag::Sequence if algorithm.stores_seed() => {
                let (seed, rest) = <&OctetStringRef>::from_der_partial(value).ok()?;
                let expanded = <&OctetStringRef>::from_der(rest).ok()?;
                let (seed, expanded) = (seed.as_bytes(), expanded.as_bytes());
                Some((Self::Both { seed, expanded }, None))
            }
            _ => None,
        }
    }

    pub fn encode(&self) -> SecretBytes {
        match self {
            Self::Seed(seed) => encode_field(SEED_TAG, seed),
            Self::Expanded(expanded) => encode_field(Tag::OctetString, expanded),
            Self::Both { seed, expanded } => {
                let seed = encode_field(Tag::OctetString, seed);
                let expanded = encode_field(Tag::OctetString, expanded);
                encode_field(Tag::Sequence, &SecretBytes::concat(&[&seed, &expanded]))
            }
        }
    }
}
