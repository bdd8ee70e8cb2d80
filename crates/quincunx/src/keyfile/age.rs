//! age's post-quantum identities and recipients, which are X-Wing's keys in Bech32.

use alloc::string::String;
use alloc::vec::Vec;

use super::asn1::Kind;
use super::documents::{Document, raw_key};
use super::error::Cause;
use super::{MAX_DOCUMENTS, PrivateKey, PublicKey, bech32};
use crate::kernel::wipe::scope;
use crate::{Algorithm, Error, SecretBytes};

const IDENTITY: &[u8] = b"AGE-SECRET-KEY-PQ-";
const RECIPIENT: &[u8] = b"age1pq";
const STACK: usize = 2 << 10;

const NOT_X_WING: Cause = Cause::ForeignKey(
    "this key of age's is X25519 or a plugin's; expected a post-quantum one, as `age-keygen -pq` makes",
);

fn x_wing() -> Result<Algorithm, Cause> {
    let missing = Cause::ForeignKey("age's keys are X-Wing keys, which this build lacks");
    Algorithm::find(|algorithm| algorithm.name() == "x-wing").ok_or(missing)
}

/// The keys in a file of age's, if it is one: a key on each line, or a comment.
pub(super) fn split(text: &[u8]) -> Option<Result<Vec<Document>, Cause>> {
    if text.starts_with(b"age-encryption.org/") {
        return Some(Err(Cause::Foreign(
            "this is an encrypted file; expected a key. If it is an identity under a passphrase, `age -d` opens it",
        )));
    }
    let lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let lines = lines.filter(|line| !line.is_empty() && !line.starts_with(b"#"));
    let is_key = |line: &[u8]| line.starts_with(b"age1") || line.starts_with(b"AGE-");
    (lines.clone().next().is_some() && lines.clone().all(is_key)).then(|| {
        match lines.clone().count() {
            ..=MAX_DOCUMENTS => Ok(lines.map(document).collect()),
            _ => Err(Cause::TooManyDocuments),
        }
    })
}

fn document(line: &[u8]) -> Document {
    let (kind, prefix, len): (_, _, fn(Algorithm) -> usize) = match line[0] {
        b'A' => (Kind::Private, IDENTITY, Algorithm::seed_len),
        _ => (Kind::Public, RECIPIENT, Algorithm::public_key_len),
    };
    let read = || {
        let data = line
            .strip_prefix(prefix)
            .and_then(|rest| rest.strip_prefix(b"1"))
            .ok_or(NOT_X_WING)?;
        let algorithm = x_wing()?;
        let key = scope::<STACK, _>(|| bech32::decode(prefix, data, len(algorithm)));
        key.and_then(|key| raw_key(algorithm, &key, false))
            .ok_or(Cause::Foreign(
                "the age key is cut short or mistyped: its length or its checksum is wrong",
            ))
    };
    read().unwrap_or_else(|cause| Document::der(kind, Err(cause)))
}

impl PrivateKey {
    /// An X-Wing key as an identity of age: one line that starts with `AGE-SECRET-KEY-PQ-1`.
    pub fn to_age(&self) -> Result<SecretBytes, Error> {
        self.algorithm().require(x_wing()?)?;
        Ok(scope::<STACK, _>(|| {
            bech32::encode(IDENTITY, self.as_raw())
        }))
    }
}

impl PublicKey {
    /// An X-Wing key as a recipient of age: one line that starts with `age1pq1`.
    pub fn to_age(&self) -> Result<String, Error> {
        self.algorithm().require(x_wing()?)?;
        Ok(bech32::encode(RECIPIENT, self.as_raw())
            .iter()
            .copied()
            .map(char::from)
            .collect())
    }
}
