//! Valid inputs for the fuzzer to edit.

use std::sync::LazyLock;

use base64ct::{Base64, Encoding};
use der::asn1::AnyRef;
use der::{Decode, Encode, Tag};
use quincunx::Algorithm;
use quincunx::keyfile::{PrivateForm, PrivateKey};

pub(crate) type Samples = LazyLock<Vec<Vec<u8>>>;

pub const FORMS: [PrivateForm; 3] = [PrivateForm::Seed, PrivateForm::Expanded, PrivateForm::Both];

pub static RAW: Samples = LazyLock::new(|| {
    let parts = KEYS
        .iter()
        .flat_map(|key| (key.seed().into_iter()).chain([key.as_raw(), key.public_key().as_raw()]));
    parts.map(<[u8]>::to_vec).collect()
});

pub static SPKI: Samples = LazyLock::new(|| per_key(|key| [key.public_key().to_der().unwrap()]));

pub static CERTIFICATES: Samples = LazyLock::new(|| {
    per_key(|key| {
        let plain = certificate(key, b"ca", b"leaf");
        let trusted = [&plain[..], &sequence(&[&sequence(&[])])].concat();
        let (spki, empty) = (key.public_key().to_der().unwrap(), sequence(&[]));
        let request = sequence(&[b"\x02\x01\x00", &empty, &spki, b"\xa0\x00"]);
        [
            plain,
            trusted,
            sequence(&[&request, &empty, &field(Tag::BitString, &[0])]),
        ]
    })
});

pub static PKCS8: Samples = LazyLock::new(|| {
    per_key(|key| {
        let pair = [key.as_raw(), key.public_key().as_raw()].concat();
        let older = [
            key.seed()
                .map_or_else(|| bouncy_castle_falcon(key), <[u8]>::to_vec),
            key.as_raw().to_vec(),
            field(Tag::OctetString, &pair),
        ];
        let written = FORMS.map(|form| key.to_der(form).ok().map(|der| der.to_vec()));
        written
            .into_iter()
            .flatten()
            .chain(older.map(|field| pkcs8(key, &field)))
    })
});

pub static PEM: Samples = LazyLock::new(|| {
    let mut files = per_key(|key| {
        let private = key.to_pem(key.form()).unwrap().to_vec();
        let public = key.public_key().to_pem().into_bytes();
        let utf16 = private.iter().flat_map(|&byte| [byte, 0]).collect();
        let chain = [&b"leaf"[..], b"ca"]
            .map(|subject| armour("CERTIFICATE", &certificate(key, b"ca", subject)));
        let bundle = [&private[..], &private, &public, &chain[0]].concat();
        [private, public, utf16, chain.concat(), bundle]
    });
    for key in KEYS.iter().filter(|key| !has_der(key)) {
        files.push(key.to_pem(key.form()).unwrap().to_vec());
        files.push(key.public_key().to_pem().into_bytes());
    }
    files
});

pub static TEXT_KEYS: Samples = LazyLock::new(|| {
    let files = KEYS.iter().flat_map(|key| {
        let private = [key.to_age(), key.to_jwk()].into_iter().flatten();
        let public = [key.public_key().to_age(), key.public_key().to_jwk()]
            .into_iter()
            .flatten();
        private
            .map(|file| file.to_vec())
            .chain(public.map(String::into_bytes))
    });
    files.collect()
});

pub fn armour(label: &str, der: &[u8]) -> Vec<u8> {
    let base64 = Base64::encode_string(der);
    format!("-----BEGIN {label}-----\n{base64}\n-----END {label}-----\n").into()
}

/// A key of each algorithm, and a user key of each that has them.
pub(crate) static KEYS: LazyLock<Vec<PrivateKey>> = LazyLock::new(|| {
    let keys = Algorithm::ALL.iter().flat_map(|&algorithm| {
        let key = PrivateKey::from_seed(algorithm, &vec![0x85; algorithm.seed_len()]).unwrap();
        key.extract(b"id").into_iter().chain([key])
    });
    keys.collect()
});

/// The key of a KEM or a signature scheme.
pub fn key(algorithm: Algorithm) -> &'static PrivateKey {
    let is_wanted = |key: &&PrivateKey| key.algorithm() == algorithm;
    KEYS.iter().find(is_wanted).unwrap()
}

fn has_der(key: &PrivateKey) -> bool {
    key.public_key().to_der().is_ok()
}

/// Samples from each key that has DER.
fn per_key<I: IntoIterator<Item = Vec<u8>>>(make: fn(&PrivateKey) -> I) -> Vec<Vec<u8>> {
    KEYS.iter()
        .filter(|key| has_der(key))
        .flat_map(make)
        .collect()
}

pub(crate) fn field(tag: Tag, value: &[u8]) -> Vec<u8> {
    AnyRef::new(tag, value).unwrap().to_der().unwrap()
}

pub(crate) fn sequence(fields: &[&[u8]]) -> Vec<u8> {
    field(Tag::Sequence, &fields.concat())
}

/// `SEQUENCE {0, f, g, F, SEQUENCE {h}}`
fn bouncy_castle_falcon(key: &PrivateKey) -> Vec<u8> {
    let (&log_n, h) = key.public_key().as_raw().split_first().unwrap();
    let body = &key.as_raw()[1..];
    let (small, big_f) = body.split_at(body.len() - (1 << log_n));
    let (f, g) = small.split_at(small.len() / 2);
    let [f, g, big_f, h] = [f, g, big_f, h].map(|string| field(Tag::OctetString, string));
    sequence(&[&field(Tag::Integer, &[0]), &f, &g, &big_f, &sequence(&[&h])])
}

fn pkcs8(key: &PrivateKey, private: &[u8]) -> Vec<u8> {
    let spki = key.public_key().to_der().unwrap();
    let (algorithm, _) =
        AnyRef::from_der_partial(AnyRef::from_der(&spki).unwrap().value()).unwrap();
    sequence(&[
        &field(Tag::Integer, &[0]),
        &algorithm.to_der().unwrap(),
        &field(Tag::OctetString, private),
    ])
}

/// Has every field that the decoder steps over, most of them empty.
fn certificate(key: &PrivateKey, issuer: &[u8], subject: &[u8]) -> Vec<u8> {
    let (version_and_serial, empty) = (b"\xa0\x03\x02\x01\x02\x02\x01\x01", sequence(&[]));
    let (issuer, subject) = (sequence(&[issuer]), sequence(&[subject]));
    let spki = key.public_key().to_der().unwrap();
    let tbs = sequence(&[version_and_serial, &empty, &issuer, &empty, &subject, &spki]);
    sequence(&[&tbs, &empty, &field(Tag::BitString, &[0])])
}
