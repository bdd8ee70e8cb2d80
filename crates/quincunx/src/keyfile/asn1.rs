//! The three DER documents that hold a key: PKCS #8, SubjectPublicKeyInfo and X.509.

use alloc::vec::Vec;

use der::asn1::{AnyRef, BitStringRef, ObjectIdentifier, OctetStringRef};
use der::{Decode, Encode, Header, Reader, SliceReader, Tag, TagNumber, Tagged};
use pkcs8::PrivateKeyInfoRef;
use spki::{AlgorithmIdentifierRef, SubjectPublicKeyInfoRef};

use super::error::Cause;
use crate::{Algorithm, SecretBytes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Private,
    Public,
    /// Or a request for one.
    Certificate,
    Encrypted,
    /// A key in a format that only classical algorithms use: PKCS #1, SEC 1 or OpenSSH.
    Classical,
}

impl Kind {
    pub const PRIVATE_LABEL: &[u8] = b"PRIVATE KEY";
    pub const PUBLIC_LABEL: &[u8] = b"PUBLIC KEY";
    pub const ENCRYPTED_LABEL: &[u8] = b"ENCRYPTED PRIVATE KEY";
    /// For an algorithm that has no OID, whose plaintext is not PKCS #8.
    pub const OWN_ENCRYPTED_LABEL: &[u8] = b"QUINCUNX ENCRYPTED PRIVATE KEY";

    pub fn of_label(label: &[u8]) -> Option<Self> {
        match label {
            Self::PRIVATE_LABEL => Some(Self::Private),
            Self::PUBLIC_LABEL => Some(Self::Public),
            b"CERTIFICATE" | b"X509 CERTIFICATE" | b"TRUSTED CERTIFICATE" => {
                Some(Self::Certificate)
            }
            b"CERTIFICATE REQUEST" | b"NEW CERTIFICATE REQUEST" => Some(Self::Certificate),
            Self::ENCRYPTED_LABEL | Self::OWN_ENCRYPTED_LABEL => Some(Self::Encrypted),
            _ if label.ends_with(Self::PRIVATE_LABEL) || label.ends_with(Self::PUBLIC_LABEL) => {
                Some(Self::Classical)
            }
            _ => None,
        }
    }

    /// Recognises a document by its first fields, so that a truncated one is recognised too.
    pub fn of_der(der: &[u8]) -> Option<Self> {
        const INTEGER: u8 = 0x02;
        const OID: u8 = 0x06;
        const SEQUENCE: u8 = 0x30;
        const EXPLICIT_0: u8 = 0xa0;
        // The first arcs of PKCS #5 and PKCS #12, which name the encryption schemes.
        const PKCS: &[u8] = b"\x2a\x86\x48\x86\xf7\x0d\x01";

        let fields = inside_sequence(der)?;
        match (fields, inside_sequence(fields)) {
            ([INTEGER, 1, 0 | 1, SEQUENCE, ..], _) => Some(Self::Private),
            ([INTEGER, 1, 0 | 1, INTEGER | 0x04, ..], _) => Some(Self::Classical),
            (_, Some([OID, 3..=16, oid @ ..])) => match oid.strip_prefix(PKCS) {
                Some([5 | 12, ..]) => Some(Self::Encrypted),
                _ => Some(Self::Public),
            },
            (_, Some([EXPLICIT_0, 3, INTEGER, ..] | [INTEGER, 1..=21, ..])) => {
                Some(Self::Certificate)
            }
            _ => None,
        }
    }
}

/// What follows the header of the SEQUENCE that starts `der`.
fn inside_sequence(der: &[u8]) -> Option<&[u8]> {
    let (header, rest) = Header::from_der_partial(der).ok()?;
    (header.tag() == Tag::Sequence).then_some(rest)
}

pub(super) struct PrivateKeyInfo<'a> {
    pub algorithm: Algorithm,
    pub private: &'a [u8],
    /// Version 2 (RFC 5958) may repeat the public key.
    pub public: Option<&'a [u8]>,
}

pub(super) struct Certificate<'a> {
    pub issuer: &'a [u8],
    pub subject: &'a [u8],
    pub spki: &'a [u8],
}

pub(super) fn decode_pkcs8(der: &[u8]) -> Result<PrivateKeyInfo<'_>, Cause> {
    let info = decode("PKCS #8 private key", der, PrivateKeyInfoRef::from_der)?;
    Ok(PrivateKeyInfo {
        algorithm: algorithm_of(info.algorithm)?,
        private: info.private_key.as_bytes(),
        public: info.public_key.map(whole_bytes).transpose()?,
    })
}

pub(super) fn decode_spki(der: &[u8]) -> Result<(Algorithm, &[u8]), Cause> {
    let info = decode("public key", der, SubjectPublicKeyInfoRef::from_der)?;
    let algorithm = algorithm_of(info.algorithm)?;
    Ok((algorithm, whole_bytes(info.subject_public_key)?))
}

/// Whether it starts as a PFX does (RFC 7292), with a length in DER or with none.
pub(super) fn is_pkcs12(file: &[u8]) -> bool {
    let fields = file
        .strip_prefix(b"\x30\x80")
        .or_else(|| inside_sequence(file));
    fields.is_some_and(|fields| fields.starts_with(b"\x02\x01\x03\x30"))
}

/// OpenSSL appends a trusted certificate's uses, as one short SEQUENCE.
fn without_trust_settings(der: &[u8]) -> &[u8] {
    match AnyRef::from_der_partial(der) {
        Ok((_, rest))
            if AnyRef::from_der(rest).is_ok_and(|settings| settings.tag() == Tag::Sequence)
                && rest.len() < 512
                && matches!(Kind::of_der(rest), None | Some(Kind::Public)) =>
        {
            &der[..der.len() - rest.len()]
        }
        _ => der,
    }
}

/// Follows RFC 5280, section 4.1, or RFC 2986, section 4.1, as far as the key. Nothing is verified.
pub(super) fn decode_certificate(der: &[u8]) -> Result<Certificate<'_>, Cause> {
    decode("certificate", without_trust_settings(der), |der| {
        let (tbs, _signature) = AnyRef::from_der_partial(AnyRef::from_der(der)?.value())?;
        let mut fields = SliceReader::new(tbs.value())?;
        if Tag::peek(&fields)? == TagNumber(0).context_specific(true) {
            let _version = fields.tlv_bytes()?;
        }
        let mut next = |tag: Tag| {
            Tag::peek(&fields)?.assert_eq(tag)?;
            fields.tlv_bytes()
        };
        let serial_number = next(Tag::Integer)?;
        let (second, issuer) = (next(Tag::Sequence)?, next(Tag::Sequence)?);
        let validity = next(Tag::Sequence);
        // A request has only the version 0, a subject and a key before its attributes.
        if validity.is_err() && serial_number == [0x02, 1, 0] {
            return Ok(Certificate {
                issuer: second,
                subject: second,
                spki: issuer,
            });
        }
        validity?;
        Ok(Certificate {
            issuer,
            subject: next(Tag::Sequence)?,
            spki: next(Tag::Sequence)?,
        })
    })
}

/// Runs `parse` on a whole document. White space may follow it, as editors and shells add that.
pub(super) fn decode<'a, T>(
    what: &'static str,
    der: &'a [u8],
    parse: impl FnOnce(&'a [u8]) -> der::Result<T>,
) -> Result<T, Cause> {
    let malformed = |error: der::Error| Cause::Malformed {
        what,
        error: error.kind(),
    };
    let (header, contents) = Header::from_der_partial(der).map_err(malformed)?;
    let contents_len = usize::try_from(header.length()).map_err(malformed)?;
    let expected = (der.len() - contents.len()).saturating_add(contents_len);
    match der.split_at_checked(expected) {
        Some((document, after)) if after.trim_ascii().is_empty() => {
            parse(document).map_err(malformed)
        }
        _ => Err(Cause::DocumentLength {
            what,
            expected,
            actual: der.len(),
        }),
    }
}

fn algorithm_of(identifier: AlgorithmIdentifierRef<'_>) -> Result<Algorithm, Cause> {
    let oid = identifier.oid;
    let algorithm =
        Algorithm::find(|algorithm| algorithm.has_oid(oid)).ok_or(Cause::Unsupported(oid))?;
    match identifier.parameters {
        None => Ok(algorithm),
        Some(_) => Err(Cause::Parameters(algorithm)),
    }
}

fn whole_bytes(bits: BitStringRef<'_>) -> Result<&[u8], Cause> {
    bits.as_bytes().ok_or(Cause::PartialByte)
}

const FITS: &str = "a key is far below DER's length limit";

pub(super) fn encode_pkcs8(oid: ObjectIdentifier, private: &[u8]) -> SecretBytes {
    let private = OctetStringRef::new(private).expect(FITS);
    encode_secret(&PrivateKeyInfoRef::new(identifier(oid), private))
}

/// Version 2, whose reader checks that the two keys belong together.
#[cfg(feature = "jwk")]
pub(super) fn encode_pkcs8_pair(
    oid: ObjectIdentifier,
    private: &[u8],
    public: &[u8],
) -> SecretBytes {
    let mut info =
        PrivateKeyInfoRef::new(identifier(oid), OctetStringRef::new(private).expect(FITS));
    info.public_key = Some(BitStringRef::from_bytes(public).expect(FITS));
    encode_secret(&info)
}

pub(super) fn encode_spki(oid: ObjectIdentifier, public: &[u8]) -> Vec<u8> {
    let info = SubjectPublicKeyInfoRef {
        algorithm: identifier(oid),
        subject_public_key: BitStringRef::from_bytes(public).expect(FITS),
    };
    info.to_der().expect(FITS)
}

/// One tag, length and value.
pub(super) fn encode_field(tag: Tag, value: &[u8]) -> SecretBytes {
    encode_secret(&AnyRef::new(tag, value).expect(FITS))
}

fn encode_secret(value: &impl Encode) -> SecretBytes {
    let len = value.encoded_len().and_then(usize::try_from).expect(FITS);
    SecretBytes::fill(len, |out| value.encode_to_slice(out).map(<[u8]>::len)).expect(FITS)
}

fn identifier(oid: ObjectIdentifier) -> AlgorithmIdentifierRef<'static> {
    AlgorithmIdentifierRef {
        oid,
        parameters: None,
    }
}
