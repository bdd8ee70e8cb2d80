//! What the groups share: the client sends a key, and the server encapsulates to it.

use std::fmt;

use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::ffdhe_groups::FfdheGroup;
use rustls::{Error, NamedGroup, PeerMisbehaved, ProtocolVersion};

pub struct Group {
    pub name: NamedGroup,
    pub offer: fn(NamedGroup) -> Result<Box<dyn ActiveKeyExchange>, quincunx::Error>,
    pub respond: fn(client_share: &[u8]) -> Result<Reply, quincunx::Error>,
}

/// The server's share, and the secret.
pub type Reply = (Vec<u8>, SharedSecret);

impl SupportedKxGroup for Group {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        (self.offer)(self.name).map_err(tls_error)
    }

    fn start_and_complete(&self, client_share: &[u8]) -> Result<CompletedKeyExchange, Error> {
        let (pub_key, secret) = (self.respond)(client_share).map_err(tls_error)?;
        Ok(CompletedKeyExchange {
            group: self.name,
            pub_key,
            secret,
        })
    }

    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }

    fn name(&self) -> NamedGroup {
        self.name
    }

    fn usable_for_version(&self, version: ProtocolVersion) -> bool {
        version == ProtocolVersion::TLSv1_3
    }
}

impl fmt::Debug for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

/// The client's result, as rustls takes it.
pub fn shared_secret<const N: usize>(
    result: &Result<quincunx::Secret<N>, quincunx::Error>,
) -> Result<SharedSecret, Error> {
    match result {
        Ok(secret) => Ok(SharedSecret::from(&secret[..])),
        Err(error) => Err(tls_error(error.clone())),
    }
}

/// Only the system or the peer's share can be at fault. rustls sends `illegal_parameter`.
fn tls_error(error: quincunx::Error) -> Error {
    match error {
        quincunx::Error::Randomness { .. } => Error::FailedToGetRandomBytes,
        _ => PeerMisbehaved::InvalidKeyShare.into(),
    }
}
