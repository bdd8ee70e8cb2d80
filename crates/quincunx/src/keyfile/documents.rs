//! Splits a file into its keys and certificates, whatever its format.

use alloc::vec;
use alloc::vec::Vec;

use der::oid::ObjectIdentifier;

use super::asn1::{self, Kind};
use super::error::Cause;
use super::form::Stored;
use super::labelled::{self, Holder, Label};
use super::{MAX_DOCUMENTS, MAX_FILE_LEN, age, pem};
use crate::{Algorithm, SecretBytes};

pub(super) struct Document {
    pub kind: Kind,
    /// Set if the bytes are a key of an algorithm that has no OID. Otherwise they are DER.
    pub label: Option<Label>,
    /// A damaged block is an error only for the caller who needs it.
    pub bytes: Result<SecretBytes, Cause>,
}

impl Document {
    pub fn der(kind: Kind, bytes: Result<SecretBytes, Cause>) -> Self {
        let label = None;
        Self { kind, label, bytes }
    }

    fn labelled(label: Label, bytes: Result<SecretBytes, Cause>) -> Self {
        let kind = match label.holder {
            Holder::Owner | Holder::User => Kind::Private,
            Holder::Public => Kind::Public,
        };
        let label = Some(label);
        Self { kind, label, bytes }
    }

    pub fn bytes(&self) -> Result<&[u8], Cause> {
        self.bytes.as_deref().map_err(|cause| *cause)
    }
}

/// Raw keys are read only if `algorithm` is given.
pub(super) fn split(algorithm: Option<Algorithm>, file: &[u8]) -> Result<Vec<Document>, Cause> {
    let len = file.len();
    if len > MAX_FILE_LEN {
        return Err(Cause::TooLong);
    }
    let is_pem = pem::is_present(file);
    if let Some(document) = algorithm.and_then(|algorithm| raw_key(algorithm, file, is_pem)) {
        return Ok(vec![document]);
    }
    // DER comes before PEM, because a certificate's text fields may quote a PEM block.
    if asn1::is_pkcs12(file) {
        return Err(Cause::Foreign(
            "this is a PKCS #12 file; expected its key, which `openssl pkcs12 -in FILE -nocerts` takes out",
        ));
    }
    if let Some(kind) = Kind::of_der(file) {
        return Ok(vec![Document::der(kind, Ok(file.into()))]);
    }
    if is_pem {
        return split_pem(file);
    }
    if let Some(documents) = split_text(file) {
        return documents;
    }
    match algorithm {
        _ if len == 0 => Err(Cause::Empty),
        Some(algorithm) => Err(Cause::RawLength { algorithm, len }),
        None => Err(Cause::Unrecognized { len }),
    }
}

pub(super) fn raw_key(algorithm: Algorithm, raw: &[u8], is_pem: bool) -> Option<Document> {
    let holder = match (algorithm.user_key_lens(), algorithm.oid()) {
        // A user key ends in its identity, which may quote a PEM block.
        (Some(lens), _) if lens.contains(&raw.len()) && !pem::is_present(&raw[..*lens.start()]) => {
            Holder::User
        }
        _ if is_pem => return None,
        (_, Ok(oid)) => return wrap_in_der(algorithm, oid, raw),
        _ if raw.len() == algorithm.private_key_len() => Holder::Owner,
        _ if raw.len() == algorithm.public_key_len() => Holder::Public,
        _ => return None,
    };
    let label = Label { algorithm, holder };
    Some(Document::labelled(label, Ok(raw.into())))
}

/// Frames a raw key as DER, so that all of an algorithm's keys are validated by one path.
fn wrap_in_der(algorithm: Algorithm, oid: ObjectIdentifier, raw: &[u8]) -> Option<Document> {
    let pkcs8 = |stored: Stored<'_>| asn1::encode_pkcs8(oid, &stored.encode());
    let (kind, der) = match raw.len() {
        len if len == algorithm.seed_len() && algorithm.stores_seed() => {
            // Every scheme reads a seed with no tag, and X-Wing reads no other.
            (Kind::Private, asn1::encode_pkcs8(oid, raw))
        }
        len if len == algorithm.private_key_len() => (Kind::Private, pkcs8(Stored::Expanded(raw))),
        len if len == algorithm.public_key_len() => {
            (Kind::Public, asn1::encode_spki(oid, raw)[..].into())
        }
        _ => return None,
    };
    Some(Document::der(kind, Ok(der)))
}

/// age's keys, or JSON. A raw key that holds none of their marks is not looked at.
fn split_text(file: &[u8]) -> Option<Result<Vec<Document>, Cause>> {
    let text = ([&b"age1"[..], b"age-", b"AGE-", b"\":", b"\" :"].iter())
        .any(|mark| pem::contains(file, mark))
        .then(|| pem::narrow(file))?;
    let text = pem::trimmed(&text);
    match text {
        [b'{', .., b'}'] => Some(split_json(text)),
        _ => age::split(text),
    }
}

#[cfg(feature = "jwk")]
use super::jwk::split as split_json;

#[cfg(not(feature = "jwk"))]
fn split_json(_: &[u8]) -> Result<Vec<Document>, Cause> {
    Err(Cause::Foreign(
        "this is JSON, and this build reads no JSON Web Key; expected a key in PEM or DER",
    ))
}

fn split_pem(file: &[u8]) -> Result<Vec<Document>, Cause> {
    let text = pem::narrow(file);
    let mut documents = Vec::new();
    for block in pem::blocks(&text) {
        let Some(kind) = Kind::of_label(block.label) else {
            continue;
        };
        if documents.len() == MAX_DOCUMENTS {
            return Err(Cause::TooManyDocuments);
        }
        documents.push(if let Some(label) = Label::parse(block.label) {
            let key = block
                .decode()
                .and_then(|body| labelled::strip_version(&body));
            Document::labelled(label, key)
        } else if kind != Kind::Encrypted && block.label.starts_with(labelled::PREFIX.as_bytes()) {
            let is_public = block.label.ends_with(Kind::PUBLIC_LABEL);
            let kind = if is_public {
                Kind::Public
            } else {
                Kind::Private
            };
            Document::der(kind, Err(Cause::UnknownLabel))
        } else {
            Document::der(kind, block.decode())
        });
    }
    Ok(documents)
}
