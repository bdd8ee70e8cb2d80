//! Which group two rustls peers settle on, and in how many round trips.

use rustls::crypto::CryptoProvider;
use rustls::crypto::ring::kx_group::X25519;
use rustls::{HandshakeKind, NamedGroup, ProtocolVersion};

use crate::{classical, groups, pair, peers, with_all, with_only};

fn negotiate(client: CryptoProvider, server: CryptoProvider) -> (NamedGroup, HandshakeKind) {
    let [mut client, mut server] = pair(client, server);
    peers::handshake(&mut client, &mut server).unwrap();
    let name = client.negotiated_key_exchange_group().unwrap().name();
    assert_eq!(server.negotiated_key_exchange_group().unwrap().name(), name);
    (name, client.handshake_kind().unwrap())
}

#[test]
fn our_groups_go_first_and_replace_their_namesakes() {
    use NamedGroup::{MLKEM768, MLKEM1024, X25519MLKEM768};
    let names =
        |provider: CryptoProvider| Vec::from_iter(provider.kx_groups.iter().map(|g| g.name()));
    let expected = [
        vec![X25519MLKEM768, MLKEM768, MLKEM1024],
        names(classical()),
    ]
    .concat();
    assert_eq!(names(with_all()), expected);
    assert_eq!(names(quincunx_rustls::add_to(with_all())), expected);
}

#[test]
fn each_group_completes_a_handshake() {
    for group in groups() {
        let outcome = negotiate(with_only(group), with_all());
        assert_eq!(outcome, (group.name(), HandshakeKind::Full));
    }
}

#[test]
fn the_hybrid_is_preferred_and_another_group_costs_a_retry() {
    let hybrid = (NamedGroup::X25519MLKEM768, HandshakeKind::Full);
    assert_eq!(negotiate(with_all(), with_all()), hybrid);
    assert_eq!(
        negotiate(with_all(), with_only(quincunx_rustls::MLKEM1024)),
        (
            NamedGroup::MLKEM1024,
            HandshakeKind::FullWithHelloRetryRequest
        )
    );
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
fn tls_1_2_gets_a_classical_group() {
    let mut old = with_all();
    old.cipher_suites
        .retain(|suite| suite.version().version == ProtocolVersion::TLSv1_2);
    assert!(!negotiate(with_all(), old).0.post_quantum_secure());
}
