//! Falcon's rows of the algorithm table, and the choice between its two signature formats.

use der::asn1::{AnyRef, OctetStringRef};
use der::{Decode, Reader, SliceReader};

use super::error::Cause;
use super::scheme::Halves;
use super::{PublicKey, Verifier};
use crate::falcon::Format;
use crate::{Algorithm, Error, SecretBytes};

macro_rules! parameter_set {
    ($variant:ident, $set:ident, $name:literal, $log_n:literal, $oid:literal, $padded_oid:literal) => {
        pub mod $set {
            use der::oid::ObjectIdentifier;

            use crate::falcon::Format;
            use crate::hash::Sponge;
            use crate::keyfile::error::Cause;
            use crate::keyfile::scheme::{PairForm, Signatures};
            use crate::keyfile::signing::{Mode, Signer, Verifier};
            use crate::$set as set;

            crate::keyfile::seeded::seeded_scheme! {
                $variant, $name, Some(ObjectIdentifier::new_unwrap($oid)),
                private: SigningKey of SIGNING_KEY_LEN bytes,
                public: VerifyingKey of VERIFYING_KEY_LEN bytes from verifying_key,
                stored_seed: |_| None, // the spec defines no seed
                check_loaded: |_| Ok(()), // `from_bytes` makes every check
                operations: Operations::Signatures(Signatures {
                    signature: Part::new(concat!($name, " signature"), set::PADDED_SIGNATURE_LEN),
                    signer: |key, context, mode| match mode {
                        #[cfg(feature = "getrandom")]
                        Mode::Randomized => signer(key, context, Format::Compressed),
                        Mode::Deterministic => Err(Cause::AlwaysSalts(key.algorithm()).into()),
                    },
                    verifier: |key, context, signature| verifier(key, context, signature, None),
                }),
                pair_form: PairForm {
                    other_oid: ObjectIdentifier::new_unwrap($padded_oid),
                    decode_sequence: |field| super::decode_bouncy_castle($log_n, field),
                },
            }

            #[cfg(feature = "getrandom")]
            pub(super) fn signer(
                key: &PrivateKey,
                context: &[u8],
                format: Format,
            ) -> Result<Signer, Error> {
                wiped(|| {
                    let key = SigningKey::try_from(key)?;
                    let (hasher, finish) = key.signer(context)?.detach(format);
                    Ok(Signer::new(hasher, Sponge::absorb, move |hasher| {
                        finish(&key, hasher)
                    }))
                })
            }

            pub(super) fn verifier(
                key: &PublicKey,
                context: &[u8],
                signature: &[u8],
                format: Option<Format>,
            ) -> Result<Verifier, Error> {
                let key = set::VerifyingKey::try_from(key)?;
                let (hasher, finish) = key.verifier(context, signature)?.detach(format);
                Ok(Verifier::new(hasher, Sponge::absorb, move |hasher| {
                    finish(&key, hasher)
                }))
            }
        }
    };
}

parameter_set! { Falcon512, falcon_512, "falcon-512", 9, "1.3.9999.3.11", "1.3.9999.3.16" }
parameter_set! { Falcon1024, falcon_1024, "falcon-1024", 10, "1.3.9999.3.14", "1.3.9999.3.19" }

#[cfg(feature = "getrandom")]
impl super::PrivateKey {
    /// Like [`signer`](Self::signer), for a Falcon signature in `format`. Other keys refuse.
    pub fn signer_as(&self, context: &[u8], format: Format) -> Result<super::Signer, Error> {
        match self.algorithm() {
            Algorithm::Falcon512 => falcon_512::signer(self, context, format),
            Algorithm::Falcon1024 => falcon_1024::signer(self, context, format),
            other => Err(no_formats(other)),
        }
    }
}

impl PublicKey {
    /// Like [`verifier`](Self::verifier), but takes only a Falcon signature in `format`. Other keys
    /// refuse.
    pub fn verifier_as(
        &self,
        context: &[u8],
        signature: &[u8],
        format: Format,
    ) -> Result<Verifier, Error> {
        match self.algorithm() {
            Algorithm::Falcon512 => falcon_512::verifier(self, context, signature, Some(format)),
            Algorithm::Falcon1024 => falcon_1024::verifier(self, context, signature, Some(format)),
            other => Err(no_formats(other)),
        }
    }
}

fn no_formats(algorithm: Algorithm) -> Error {
    let not_signature = algorithm.signatures().err();
    not_signature.unwrap_or(Cause::OneFormat(algorithm)).into()
}

/// Reads `SEQUENCE {0, f, g, F, SEQUENCE {h}}`. Its strings are those of the spec's keys, without
/// their header bytes (sections 3.11.4 and 3.11.5).
fn decode_bouncy_castle(log_n: u8, field: &[u8]) -> Option<Halves> {
    let mut fields = SliceReader::new(inside_sequence(field)?).ok()?;
    let version: u8 = fields.decode().ok()?;
    let mut string = || fields.decode().map(OctetStringRef::as_bytes).ok();
    let (f, g, big_f) = (string()?, string()?, string()?);
    let h = <&OctetStringRef>::from_der(inside_sequence(fields.tlv_bytes().ok()?)?).ok()?;
    // With the total, which the caller checks, this fixes each string's length.
    let is_split_right = f.len() == g.len() && big_f.len() == 1 << log_n;
    (version == 0 && fields.is_finished() && is_split_right).then(|| Halves {
        private: SecretBytes::concat(&[&[0x50 + log_n], f, g, big_f]),
        public: [&[log_n], h.as_bytes()].concat(),
    })
}

fn inside_sequence(der: &[u8]) -> Option<&[u8]> {
    // The tag is tested first, so that no byte of a bare key is read as a length.
    der.first().filter(|&&tag| tag == 0x30)?;
    AnyRef::from_der(der).ok().map(AnyRef::value)
}
