//! JSON Web Keys of the type AKP: ML-DSA's of RFC 9964, and ML-KEM's of draft-ietf-jose-pqc-kem.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use base64ct::{Base64UrlUnpadded, Encoding};
use serde_json::value::RawValue;

use super::asn1::{self, Kind};
use super::documents::Document;
use super::error::Cause;
use super::{PrivateKey, PublicKey};
use crate::{Algorithm, Error, SecretBytes};

const NO_JWK: Cause = Cause::Foreign(
    "this is JSON, but not one JSON Web Key; expected the key itself, which a command such as \
     `jq -r .PublicKey` or `jq '.keys[0]'` takes out",
);
const OTHER_ALGORITHM: Cause = Cause::ForeignKey(
    "the key names no algorithm or another algorithm; expected a JSON Web Key's \"kty\" to be AKP, and its \"alg\" a set \
     of ML-DSA or ML-KEM, such as ML-DSA-65",
);
const MALFORMED: Cause = Cause::Foreign(
    "the JSON Web Key is malformed: expected \"pub\", and any \"priv\", to be the public key and the seed in base64url",
);

fn has_jwk(algorithm: Algorithm) -> bool {
    algorithm.name().starts_with("ml-")
}

pub(super) fn split(text: &[u8]) -> Result<Vec<Document>, Cause> {
    // The values stay where they are, so no copy of the seed is left.
    let members: BTreeMap<&str, &RawValue> = serde_json::from_slice(text).map_err(|_| NO_JWK)?;
    let string = |name: &str| serde_json::from_str::<&str>(members.get(name)?.get()).ok();
    let is_akp = string("kty").ok_or(NO_JWK)? == "AKP";
    let algorithm = string("alg").and_then(|name| name.parse().ok());
    let algorithm = algorithm
        .filter(|&algorithm| is_akp && has_jwk(algorithm))
        .ok_or(OTHER_ALGORITHM)?;
    let bytes = |name: &str, len: usize| {
        let text = string(name).ok_or(MALFORMED)?.trim_end_matches('=');
        let bytes = SecretBytes::fill(len, |out| {
            Base64UrlUnpadded::decode(text, out).map(<[u8]>::len)
        });
        bytes
            .ok()
            .filter(|bytes| bytes.len() == len)
            .ok_or(MALFORMED)
    };
    let (oid, public) = (algorithm.oid()?, bytes("pub", algorithm.public_key_len())?);
    let (kind, der) = match members.contains_key("priv") {
        true => (
            Kind::Private,
            asn1::encode_pkcs8_pair(oid, &bytes("priv", algorithm.seed_len())?, &public),
        ),
        false => (Kind::Public, asn1::encode_spki(oid, &public)[..].into()),
    };
    Ok(Vec::from([Document::der(kind, Ok(der))]))
}

fn encode(public: &PublicKey, seed: Option<&[u8]>) -> Result<SecretBytes, Error> {
    has_jwk(public.algorithm())
        .then_some(())
        .ok_or(OTHER_ALGORITHM)?;
    let base64 = |bytes: &[u8]| {
        let write = |out: &mut [u8]| Base64UrlUnpadded::encode(bytes, out).map(str::len);
        SecretBytes::fill(Base64UrlUnpadded::encoded_len(bytes), write)
            .expect("it has the encoded length")
    };
    Ok(SecretBytes::concat(&[
        br#"{"kty":"AKP","alg":""#,
        public.algorithm().name().to_ascii_uppercase().as_bytes(),
        br#"","pub":""#,
        &base64(public.as_raw()),
        seed.map_or(b"", |_| br#"","priv":""#),
        &base64(seed.unwrap_or_default()),
        b"\"}\n",
    ]))
}

impl PrivateKey {
    /// An ML-DSA or ML-KEM key as a JSON Web Key, on one line. It needs the key's seed.
    pub fn to_jwk(&self) -> Result<SecretBytes, Error> {
        let jwk = encode(self.public_key(), self.seed())?;
        Ok(self.seed().map(|_| jwk).ok_or(Cause::NoSeed)?)
    }
}

impl PublicKey {
    /// An ML-DSA or ML-KEM key as a JSON Web Key, on one line.
    pub fn to_jwk(&self) -> Result<String, Error> {
        Ok(encode(self, None)?
            .iter()
            .copied()
            .map(char::from)
            .collect())
    }
}
