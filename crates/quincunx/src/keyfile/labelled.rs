//! Keys of algorithms that have no OID: a PEM label names the algorithm, and the block holds a
//! version byte and the key's bytes.

use alloc::format;
use alloc::string::String;

use super::error::Cause;
use super::pem;
use crate::schemes::Storage;
use crate::{Algorithm, SecretBytes};

pub(super) const VERSION: u8 = 1;
pub(super) const PREFIX: &str = "QUINCUNX ";

/// What a block holds.
#[derive(Clone, Copy)]
pub(super) struct Label {
    pub algorithm: Algorithm,
    pub holder: Holder,
}

/// Whose key it is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holder {
    /// The private key that key generation makes.
    Owner,
    /// The private key of one identity.
    User,
    Public,
}

impl Label {
    pub fn parse(text: &[u8]) -> Option<Self> {
        let without_oid = Algorithm::ALL
            .iter()
            .filter(|a| matches!(a.listing().storage, Storage::Labelled));
        let labels = without_oid.flat_map(|&algorithm| {
            [Holder::Owner, Holder::User, Holder::Public].map(|holder| Self { algorithm, holder })
        });
        labels
            .filter(|label| label.holder != Holder::User || label.algorithm.is_identity_based())
            .find(|label| label.text().as_bytes() == text)
    }

    pub fn encode(self, key: &[u8]) -> SecretBytes {
        let body = SecretBytes::concat(&[&[VERSION], key]);
        pem::encode(self.text().as_bytes(), &body)
    }

    fn text(self) -> String {
        let kind = match self.holder {
            Holder::Owner => "PRIVATE",
            Holder::User => "USER PRIVATE",
            Holder::Public => "PUBLIC",
        };
        let name = self.algorithm.name().to_ascii_uppercase();
        format!("{PREFIX}{name} {kind} KEY")
    }
}

/// The key's bytes in a block's `body`.
pub(super) fn strip_version(body: &[u8]) -> Result<SecretBytes, Cause> {
    match body {
        [VERSION, key @ ..] => Ok(key.into()),
        [version, ..] => Err(Cause::Version(*version)),
        [] => Err(Cause::EmptyBlock),
    }
}
