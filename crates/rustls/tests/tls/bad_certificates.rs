//! A peer that cannot prove its identity gets a fatal alert.

use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::{AlertDescription, CertificateError, Error, PeerIncompatible, ProtocolVersion};

use crate::peers::{self, deliver};
use crate::{Identity, assert_refuses, classical, mutual_pair, ours_and_peers, tls_1_2, with_all};

/// The seed ends the stored key, so another last byte gives another valid key.
pub fn with_wrong_key(identity: Identity) -> Identity {
    let mut der = identity.key.secret_der().to_vec();
    *der.last_mut().unwrap() ^= 1;
    let key = PrivatePkcs8KeyDer::from(der).into();
    Identity { key, ..identity }
}

/// A forger's key, put in the place of the certificate's. It signs the handshake correctly.
pub fn forged(identity: Identity) -> Identity {
    let spki = |identity: &Identity| {
        let key = with_all()
            .key_provider
            .load_private_key(identity.key.clone_key());
        key.unwrap().public_key().unwrap().to_vec()
    };
    let genuine = spki(&identity);
    let mut forger = with_wrong_key(identity);
    let mut leaf = forger.chain[0].to_vec();
    let start = leaf
        .windows(genuine.len())
        .position(|bytes| bytes == genuine);
    leaf[start.unwrap()..][..genuine.len()].copy_from_slice(&spki(&forger));
    forger.chain[0] = leaf.into();
    forger
}

/// Flips a bit of z in the ML-DSA signature that ends a certificate.
fn with_altered_signature(mut identity: Identity, certificate: usize) -> Identity {
    let mut der = identity.chain[certificate].to_vec();
    let index = der.len() - 1000;
    der[index] ^= 1;
    identity.chain[certificate] = der.into();
    identity
}

fn with_ml_dsa_keys() -> [Identity; 4] {
    [
        Identity::ml_dsa_44(),
        Identity::ml_dsa_65(),
        Identity::ml_dsa_87(),
        Identity::chain(),
    ]
}

/// Presents `bad` as a server and as a client, to us and by us.
#[track_caller]
fn assert_all_refuse(bad: &Identity, error: CertificateError, alert: AlertDescription) {
    let good = Identity::p256();
    for [ours, peer] in &ours_and_peers() {
        for (judge, impostor) in [(ours, peer), (peer, ours)] {
            let [mut client, mut server] = mutual_pair((judge, &good), (impostor, bad));
            deliver(&mut client, &mut server).unwrap();
            assert_refuses(&mut server, &mut client, error.clone().into(), alert);

            let [mut client, mut server] = mutual_pair((impostor, bad), (judge, &good));
            deliver(&mut client, &mut server).unwrap();
            deliver(&mut server, &mut client).unwrap();
            assert_refuses(&mut client, &mut server, error.clone().into(), alert);
        }
    }
}

#[test]
fn a_wrong_key_gets_decrypt_error() {
    for bad in with_ml_dsa_keys().map(with_wrong_key) {
        assert_all_refuse(
            &bad,
            CertificateError::BadSignature,
            AlertDescription::DecryptError,
        );
    }
}

#[test]
fn a_forged_chain_gets_decrypt_error() {
    let mut cases = Vec::from(with_ml_dsa_keys().map(forged));
    for certificate in [0, 1] {
        let chains = [Identity::chain(), Identity::mixed_chain()];
        cases.extend(chains.map(|chain| with_altered_signature(chain, certificate)));
    }
    for bad in cases {
        assert_all_refuse(
            &bad,
            CertificateError::BadSignature,
            AlertDescription::DecryptError,
        );
    }
}

#[test]
fn a_chain_that_reaches_no_root_gets_unknown_ca() {
    let mut bad = Identity::chain();
    bad.chain.pop();
    assert_all_refuse(
        &bad,
        CertificateError::UnknownIssuer,
        AlertDescription::UnknownCA,
    );
}

#[test]
fn a_client_without_ml_dsa_or_tls_1_3_gets_handshake_failure() {
    let identity = Identity::ml_dsa_65();
    for (provider, cause) in [
        (classical(), PeerIncompatible::NoSignatureSchemesInCommon),
        (tls_1_2(), PeerIncompatible::NoCipherSuitesInCommon),
    ] {
        let mut client = peers::client(peers::client_config(provider, &identity)).into();
        let mut server = peers::server(peers::server_config(with_all(), &identity)).into();
        assert_refuses(
            &mut client,
            &mut server,
            cause.into(),
            AlertDescription::HandshakeFailure,
        );
    }
}

#[test]
fn a_client_withholds_its_ml_dsa_certificate_in_tls_1_2() {
    let [mut client, mut server] = mutual_pair(
        (&tls_1_2(), &Identity::ml_dsa_65()),
        (&with_all(), &Identity::p256()),
    );
    deliver(&mut client, &mut server).unwrap();
    deliver(&mut server, &mut client).unwrap();
    assert_eq!(client.protocol_version(), Some(ProtocolVersion::TLSv1_2));
    let alert = AlertDescription::CertificateRequired;
    assert_refuses(
        &mut client,
        &mut server,
        Error::NoCertificatesPresented,
        alert,
    );
}
