//! Which group two rustls peers settle on, and in how many round trips.

use rustls::crypto::CryptoProvider;
use rustls::crypto::ring::kx_group::X25519;
use rustls::{HandshakeKind, NamedGroup};

use crate::{GROUPS, classical, keeping, ours, pair, peers, theirs, tls_1_2, with_all, with_only};

fn negotiate(client: CryptoProvider, server: CryptoProvider) -> (NamedGroup, HandshakeKind) {
    let [mut client, mut server] = pair(client, server);
    peers::handshake(&mut client, &mut server).unwrap();
    let name = client.negotiated_key_exchange_group().unwrap().name();
    assert_eq!(server.negotiated_key_exchange_group().unwrap().name(), name);
    (name, client.handshake_kind().unwrap())
}

#[test]
fn a_server_takes_each_group_at_once() {
    for name in GROUPS {
        let outcome = negotiate(keeping(&theirs(), &[name]), with_all());
        assert_eq!(outcome, (name, HandshakeKind::Full));
    }
}

#[test]
fn x25519_ml_kem_768_is_preferred_and_another_group_costs_a_retry() {
    let hybrid = (NamedGroup::X25519MLKEM768, HandshakeKind::Full);
    assert_eq!(negotiate(with_all(), with_all()), hybrid);
    for &name in &GROUPS[1..] {
        let server = keeping(&theirs(), &[NamedGroup::secp384r1, name]);
        let expected = (name, HandshakeKind::FullWithHelloRetryRequest);
        assert_eq!(negotiate(with_all(), server), expected);
    }
}

#[test]
fn a_classical_peer_gets_the_providers_first_group_with_no_retry() {
    let first = (classical().kx_groups[0].name(), HandshakeKind::Full);
    assert_eq!(negotiate(with_all(), classical()), first);
    assert_eq!(negotiate(classical(), with_all()), first);
}

#[test]
fn the_hybrids_x25519_half_serves_alone() {
    let offer = quincunx_rustls::X25519MLKEM768.start().unwrap();
    let half = (NamedGroup::X25519, &offer.pub_key()[1184..]);
    assert_eq!(offer.hybrid_component(), Some(half));
    let client = quincunx_rustls::add_to(with_only(X25519));
    let outcome = negotiate(client, with_only(X25519));
    assert_eq!(outcome, (NamedGroup::X25519, HandshakeKind::Full));
}

#[test]
fn a_nist_hybrids_curve_serves_alone() {
    for provider in ours() {
        for (hybrid, curve, point_len) in [
            (NamedGroup::secp256r1MLKEM768, NamedGroup::secp256r1, 65),
            (NamedGroup::secp384r1MLKEM1024, NamedGroup::secp384r1, 97),
        ] {
            let client = keeping(&provider, &[hybrid, curve]);
            let offer = client.kx_groups[0].start().unwrap();
            let half = (curve, &offer.pub_key()[..point_len]);
            assert_eq!(offer.hybrid_component(), Some(half));

            let server = keeping(&theirs(), &[curve]);
            let reply = server.kx_groups[0].start_and_complete(half.1).unwrap();
            let secret = offer.complete_hybrid_component(&reply.pub_key).unwrap();
            assert_eq!(secret.secret_bytes(), reply.secret.secret_bytes());
            assert_eq!(negotiate(client, server).0, curve);
        }
    }
}

#[test]
fn tls_1_2_gets_a_classical_group() {
    assert_eq!(negotiate(with_all(), tls_1_2()).0, NamedGroup::secp384r1);
}
