//! BouncyCastle's form of a Falcon private key.

use alloc::vec::Vec;

use der::asn1::{AnyRef, OctetStringRef};
use der::{Decode, Reader, SliceReader};

use crate::{Algorithm, SecretBytes};

/// The spec's bytes of both keys, not yet validated.
pub(super) struct Halves {
    pub private: SecretBytes,
    pub public: Vec<u8>,
}

/// Reads `SEQUENCE {0, f, g, F, SEQUENCE {h}}`. Its strings are those of the spec's keys, without
/// their header bytes (sections 3.11.4 and 3.11.5).
pub(super) fn decode(algorithm: Algorithm, field: &[u8]) -> Option<Halves> {
    // A public key has a header byte, and 14 bits for each of its n coefficients.
    let log_n = (algorithm.public_key_len() * 8 / 14).ilog2() as u8;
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
