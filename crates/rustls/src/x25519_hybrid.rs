//! The group X25519MLKEM768.

use quincunx::x25519_ml_kem_768::{Client, respond};
use rustls::crypto::{ActiveKeyExchange, SharedSecret};
use rustls::ffdhe_groups::FfdheGroup;
use rustls::{Error, NamedGroup};

use crate::group::{Group, shared_secret};

pub static GROUP: Group = Group {
    name: NamedGroup::X25519MLKEM768,
    offer: |_| Ok(Box::new(Offer(Client::new()?))),
    respond: |client_share| {
        let response = respond(client_share)?;
        Ok((response.message.to_vec(), response.shared_secret[..].into()))
    },
};

struct Offer(Client);

impl ActiveKeyExchange for Offer {
    fn complete(self: Box<Self>, server_share: &[u8]) -> Result<SharedSecret, Error> {
        shared_secret(&self.0.finish(server_share))
    }

    fn hybrid_component(&self) -> Option<(NamedGroup, &[u8])> {
        Some((NamedGroup::X25519, self.0.x25519_message()))
    }

    fn complete_hybrid_component(self: Box<Self>, share: &[u8]) -> Result<SharedSecret, Error> {
        shared_secret(&self.0.finish_x25519(share))
    }

    fn pub_key(&self) -> &[u8] {
        self.0.message()
    }

    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }

    fn group(&self) -> NamedGroup {
        GROUP.name
    }
}
