//! This crate inside rustls, over the providers of `ring` and aws-lc-rs.

mod bad_certificates;
mod bad_shares;
mod handshakes;
mod keys;
mod negotiation;
mod openssl;
mod provider;

use quincunx_rustls::add_to;
use quincunx_tls_pair::{self as peers, Identity, aws_lc_rs_provider};
use rustls::crypto::{CryptoProvider, SupportedKxGroup, ring};
use rustls::{AlertDescription, Connection, Error, NamedGroup, ProtocolVersion};

type Group = &'static dyn SupportedKxGroup;

const GROUPS: [NamedGroup; 5] = [
    NamedGroup::X25519MLKEM768,
    NamedGroup::MLKEM768,
    NamedGroup::MLKEM1024,
    NamedGroup::secp256r1MLKEM768,
    NamedGroup::secp384r1MLKEM1024,
];

#[allow(deprecated, reason = "it lacks what this crate adds")]
fn classical() -> CryptoProvider {
    ring::default_provider()
}

fn with_all() -> CryptoProvider {
    add_to(classical())
}

fn ours() -> [CryptoProvider; 2] {
    [with_all(), add_to(aws_lc_rs_provider())]
}

/// rustls's own post-quantum provider, with the groups that it leaves out by default.
fn theirs() -> CryptoProvider {
    CryptoProvider {
        kx_groups: rustls::crypto::aws_lc_rs::ALL_KX_GROUPS.to_vec(),
        ..aws_lc_rs_provider()
    }
}

/// Each of ours, with each peer: itself, and rustls's own.
fn ours_and_peers() -> Vec<[CryptoProvider; 2]> {
    let pairs = ours().map(|ours| [[ours.clone(), ours.clone()], [ours, theirs()]]);
    pairs.concat()
}

fn group(provider: &CryptoProvider, name: NamedGroup) -> Group {
    let mut groups = provider.kx_groups.iter();
    *groups.find(|group| group.name() == name).unwrap()
}

/// The provider with just these of its groups, in this order.
fn keeping(provider: &CryptoProvider, names: &[NamedGroup]) -> CryptoProvider {
    CryptoProvider {
        kx_groups: names.iter().map(|&name| group(provider, name)).collect(),
        ..provider.clone()
    }
}

fn with_only(group: Group) -> CryptoProvider {
    CryptoProvider {
        kx_groups: vec![group],
        ..classical()
    }
}

fn pair(client: CryptoProvider, server: CryptoProvider) -> [Connection; 2] {
    let identity = Identity::p256();
    [
        peers::client(peers::client_config(client, &identity)).into(),
        peers::server(peers::server_config(server, &identity)).into(),
    ]
}

/// A client and a server that each present an identity, and trust the other's root.
fn mutual_pair(
    (client, as_client): (&CryptoProvider, &Identity),
    (server, as_server): (&CryptoProvider, &Identity),
) -> [Connection; 2] {
    let client = peers::mutual_client_config(client.clone(), as_server, as_client);
    let server = peers::mutual_server_config(server.clone(), as_server, as_client);
    [peers::client(client).into(), peers::server(server).into()]
}

#[track_caller]
fn assert_refuses(
    sender: &mut Connection,
    receiver: &mut Connection,
    error: Error,
    alert: AlertDescription,
) {
    assert_eq!(peers::deliver(sender, receiver), Err(error));
    assert_eq!(
        peers::deliver(receiver, sender),
        Err(Error::AlertReceived(alert))
    );
}

fn tls_1_2() -> CryptoProvider {
    let mut old = with_all();
    old.cipher_suites
        .retain(|suite| suite.version().version == ProtocolVersion::TLSv1_2);
    old
}
