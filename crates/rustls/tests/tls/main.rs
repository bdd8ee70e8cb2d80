//! The groups inside rustls, with the `ring` provider.

mod bad_shares;
mod negotiation;
mod openssl;

use quincunx_tls_pair as peers;
use rustls::crypto::{CryptoProvider, SupportedKxGroup, ring};

type Group = &'static dyn SupportedKxGroup;

fn groups() -> [Group; 3] {
    use quincunx_rustls::{MLKEM768, MLKEM1024, X25519MLKEM768};
    [X25519MLKEM768, MLKEM768, MLKEM1024]
}

#[allow(deprecated, reason = "it lacks the groups that this crate adds")]
fn classical() -> CryptoProvider {
    ring::default_provider()
}

fn with_all() -> CryptoProvider {
    quincunx_rustls::add_to(classical())
}

fn with_only(group: Group) -> CryptoProvider {
    CryptoProvider {
        kx_groups: vec![group],
        ..classical()
    }
}

fn pair(client: CryptoProvider, server: CryptoProvider) -> [rustls::Connection; 2] {
    [
        peers::client(peers::client_config(client)).into(),
        peers::server(peers::server_config(server)).into(),
    ]
}
