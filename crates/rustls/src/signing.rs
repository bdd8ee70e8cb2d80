//! Loads ML-DSA private keys, and signs handshakes with them.

use std::fmt;
use std::sync::Arc;

use pkcs8::{ObjectIdentifier, PrivateKeyInfoRef};
use quincunx::keyfile::PrivateKey;
use rustls::crypto::KeyProvider;
use rustls::pki_types::{PrivateKeyDer, SubjectPublicKeyInfoDer};
use rustls::sign::{Signer, SigningKey};
use rustls::{Error, SignatureAlgorithm, SignatureScheme};
use zeroize::Zeroizing;

use crate::extensions::Extensions;
use crate::ml_dsa::{CONTEXT, SETS};

/// Takes ML-DSA keys, and leaves every other to `theirs`.
pub fn extend(theirs: &'static dyn KeyProvider) -> &'static dyn KeyProvider {
    static LOADERS: Extensions<dyn KeyProvider> = Extensions::new();
    LOADERS.of(theirs, || Box::new(MlDsaOr(theirs)))
}

#[derive(Debug)]
struct MlDsaOr(&'static dyn KeyProvider);

impl KeyProvider for MlDsaOr {
    fn load_private_key(&self, der: PrivateKeyDer<'static>) -> Result<Arc<dyn SigningKey>, Error> {
        // The OID alone decides, so that a damaged ML-DSA key is refused with its cause.
        let oid = algorithm_of(&der);
        let Some(set) = SETS.iter().find(|set| Some(set.oid) == oid) else {
            return self
                .0
                .load_private_key(der)
                .map_err(|error| match (error, oid) {
                    (Error::General(cause), Some(oid)) => {
                        Error::General(format!("{cause}; nor is its algorithm, {oid}, ML-DSA"))
                    }
                    (Error::General(cause), None) => {
                        Error::General(format!("{cause}; nor is it a whole ML-DSA key"))
                    }
                    (other, _) => other,
                });
        };
        let der = Zeroizing::new(der);
        let refusal = |cause| Error::General(format!("cannot load the ML-DSA key: {cause}"));
        let key = PrivateKey::parse(der.secret_der()).map_err(refusal)?;
        Ok(Arc::new(MlDsaKey {
            spki: key.public_key().to_der().map_err(refusal)?,
            signer: MlDsaSigner {
                scheme: set.scheme,
                key,
            },
        }))
    }
}

fn algorithm_of(der: &PrivateKeyDer<'_>) -> Option<ObjectIdentifier> {
    let PrivateKeyDer::Pkcs8(der) = der else {
        return None;
    };
    let info = PrivateKeyInfoRef::try_from(der.secret_pkcs8_der()).ok()?;
    Some(info.algorithm.oid)
}

struct MlDsaKey {
    signer: MlDsaSigner,
    spki: Vec<u8>,
}

impl SigningKey for MlDsaKey {
    fn choose_scheme(&self, offered: &[SignatureScheme]) -> Option<Box<dyn Signer>> {
        let is_offered = offered.contains(&self.signer.scheme);
        is_offered.then(|| Box::new(self.signer.clone()) as _)
    }

    fn public_key(&self) -> Option<SubjectPublicKeyInfoDer<'_>> {
        Some(self.spki.as_slice().into())
    }

    /// No cipher suite of TLS 1.2 matches this, which keeps the key to TLS 1.3.
    fn algorithm(&self) -> SignatureAlgorithm {
        SignatureAlgorithm::Unknown(0)
    }
}

impl fmt::Debug for MlDsaKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.signer.fmt(f)
    }
}

/// Clones share the expanded key.
#[derive(Clone)]
struct MlDsaSigner {
    scheme: SignatureScheme,
    key: PrivateKey,
}

impl Signer for MlDsaSigner {
    fn sign(&self, message: &[u8]) -> Result<Vec<u8>, Error> {
        self.key
            .sign(message, CONTEXT)
            .map_err(|cause| match cause {
                quincunx::Error::Randomness { .. } => Error::FailedToGetRandomBytes,
                _ => Error::General(format!("cannot sign with the ML-DSA key: {cause}")),
            })
    }

    fn scheme(&self) -> SignatureScheme {
        self.scheme
    }
}

impl fmt::Debug for MlDsaSigner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.scheme.fmt(f)
    }
}
