//! The parameter sets of ML-DSA in TLS (draft-ietf-tls-mldsa) and in certificates (RFC 9881).

use pkcs8::ObjectIdentifier;
use quincunx::{ml_dsa_44, ml_dsa_65, ml_dsa_87};
use rustls::SignatureScheme;
use rustls::pki_types::{AlgorithmIdentifier, alg_id};

/// Handshakes and certificates are both signed under the empty context.
pub const CONTEXT: &[u8] = &[];

type Verify = fn(
    public_key: &[u8],
    message: &[u8],
    context: &[u8],
    signature: &[u8],
) -> Result<(), quincunx::Error>;

#[derive(Debug)]
pub struct Set {
    pub scheme: SignatureScheme,
    pub oid: ObjectIdentifier,
    /// The same OID, as rustls takes it. It names both a key and a signature.
    pub identifier: AlgorithmIdentifier,
    pub verify: Verify,
}

pub static SETS: [Set; 3] = [
    Set {
        scheme: SignatureScheme::ML_DSA_44,
        oid: ObjectIdentifier::new_unwrap("2.16.840.1.101.3.4.3.17"),
        identifier: alg_id::ML_DSA_44,
        verify: ml_dsa_44::verify,
    },
    Set {
        scheme: SignatureScheme::ML_DSA_65,
        oid: ObjectIdentifier::new_unwrap("2.16.840.1.101.3.4.3.18"),
        identifier: alg_id::ML_DSA_65,
        verify: ml_dsa_65::verify,
    },
    Set {
        scheme: SignatureScheme::ML_DSA_87,
        oid: ObjectIdentifier::new_unwrap("2.16.840.1.101.3.4.3.19"),
        identifier: alg_id::ML_DSA_87,
        verify: ml_dsa_87::verify,
    },
];
