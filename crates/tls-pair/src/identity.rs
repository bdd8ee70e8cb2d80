//! Certificates for `localhost`, with their keys. All are public test material, from
//! `identities/make.sh`.

use rustls::RootCertStore;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};

/// What a server or a client presents, and the root that its peer must trust.
pub struct Identity {
    pub name: &'static str,
    /// The holder's certificate comes first.
    pub chain: Vec<CertificateDer<'static>>,
    pub key: PrivateKeyDer<'static>,
    pub root: CertificateDer<'static>,
}

macro_rules! embedded {
    ($name:literal, root: $root:literal) => {
        Identity::from_pem(
            $name,
            include_bytes!(concat!("../identities/", $name, ".crt")),
            include_bytes!(concat!("../identities/", $name, ".key")),
            include_bytes!(concat!("../identities/", $root, ".crt")),
        )
    };
}

impl Identity {
    /// Self-signed, as are the three of ML-DSA. A peer checks two signatures: that of the
    /// certificate, and that of the handshake.
    pub fn p256() -> Self {
        embedded!("p256", root: "p256")
    }

    pub fn ml_dsa_44() -> Self {
        embedded!("ml-dsa-44", root: "ml-dsa-44")
    }

    pub fn ml_dsa_65() -> Self {
        embedded!("ml-dsa-65", root: "ml-dsa-65")
    }

    pub fn ml_dsa_87() -> Self {
        embedded!("ml-dsa-87", root: "ml-dsa-87")
    }

    /// An ML-DSA-44 key, under an ML-DSA-65 intermediate, under an ML-DSA-87 root.
    pub fn chain() -> Self {
        embedded!("chain", root: "root")
    }

    /// A P-256 key, under the same two.
    pub fn mixed_chain() -> Self {
        embedded!("mixed-chain", root: "root")
    }

    pub fn all() -> [Self; 6] {
        [
            Self::p256(),
            Self::ml_dsa_44(),
            Self::ml_dsa_65(),
            Self::ml_dsa_87(),
            Self::chain(),
            Self::mixed_chain(),
        ]
    }

    pub fn from_pem(name: &'static str, chain: &[u8], key: &[u8], root: &[u8]) -> Self {
        let chain = CertificateDer::pem_slice_iter(chain);
        Self {
            name,
            chain: chain.map(Result::unwrap).collect(),
            key: PrivateKeyDer::from_pem_slice(key).unwrap(),
            root: CertificateDer::from_pem_slice(root).unwrap(),
        }
    }

    pub fn roots(&self) -> RootCertStore {
        let mut roots = RootCertStore::empty();
        roots.add(self.root.clone()).unwrap();
        roots
    }
}
