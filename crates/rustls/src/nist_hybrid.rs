//! The groups SecP256r1MLKEM768 and SecP384r1MLKEM1024 (draft-ietf-tls-ecdhe-mlkem).
//!
//! Unlike in X25519MLKEM768, the curve's half comes first, in both shares and in the secret.

use std::fmt;

use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::ffdhe_groups::FfdheGroup;
use rustls::{Error, NamedGroup, PeerMisbehaved, ProtocolVersion};

use crate::extensions::Extensions;
use crate::{MLKEM768, MLKEM1024};

pub struct Parameters {
    name: NamedGroup,
    curve: NamedGroup,
    /// The length of an uncompressed point.
    point_len: usize,
    ml_kem: &'static dyn SupportedKxGroup,
}

pub static SECP256R1MLKEM768: Parameters = Parameters {
    name: NamedGroup::secp256r1MLKEM768,
    curve: NamedGroup::secp256r1,
    point_len: 1 + 2 * 32,
    ml_kem: MLKEM768,
};

pub static SECP384R1MLKEM1024: Parameters = Parameters {
    name: NamedGroup::secp384r1MLKEM1024,
    curve: NamedGroup::secp384r1,
    point_len: 1 + 2 * 48,
    ml_kem: MLKEM1024,
};

impl Parameters {
    /// The hybrid, if its curve is among `groups`.
    pub fn over(
        &'static self,
        groups: &[&'static dyn SupportedKxGroup],
    ) -> Option<&'static dyn SupportedKxGroup> {
        static HYBRIDS: Extensions<dyn SupportedKxGroup> = Extensions::new();
        let curve = *groups.iter().find(|group| group.name() == self.curve)?;
        let parameters = self;
        Some(HYBRIDS.of(curve, || Box::new(Hybrid { parameters, curve })))
    }

    /// The peer's point, and the rest of its share. Each half checks its own.
    fn split<'a>(&self, share: &'a [u8]) -> Result<(&'a [u8], &'a [u8]), PeerMisbehaved> {
        let halves = share.split_at_checked(self.point_len);
        halves.ok_or(PeerMisbehaved::InvalidKeyShare)
    }
}

/// `concat` allocates once, and `SharedSecret` wipes that buffer.
fn join(curve: &SharedSecret, ml_kem: &SharedSecret) -> SharedSecret {
    [curve.secret_bytes(), ml_kem.secret_bytes()]
        .concat()
        .into()
}

struct Hybrid {
    parameters: &'static Parameters,
    curve: &'static dyn SupportedKxGroup,
}

impl SupportedKxGroup for Hybrid {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        let (curve, ml_kem) = (self.curve.start()?, self.parameters.ml_kem.start()?);
        Ok(Box::new(Offer {
            parameters: self.parameters,
            share: [curve.pub_key(), ml_kem.pub_key()].concat(),
            curve,
            ml_kem,
        }))
    }

    fn start_and_complete(&self, client_share: &[u8]) -> Result<CompletedKeyExchange, Error> {
        let (point, key) = self.parameters.split(client_share)?;
        // The cheaper half refuses a bad share first.
        let ml_kem = self.parameters.ml_kem.start_and_complete(key)?;
        let curve = self.curve.start_and_complete(point)?;
        Ok(CompletedKeyExchange {
            group: self.name(),
            pub_key: [curve.pub_key, ml_kem.pub_key].concat(),
            secret: join(&curve.secret, &ml_kem.secret),
        })
    }

    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }

    fn name(&self) -> NamedGroup {
        self.parameters.name
    }

    fn usable_for_version(&self, version: ProtocolVersion) -> bool {
        version == ProtocolVersion::TLSv1_3
    }
}

impl fmt::Debug for Hybrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(f)
    }
}

struct Offer {
    parameters: &'static Parameters,
    curve: Box<dyn ActiveKeyExchange>,
    ml_kem: Box<dyn ActiveKeyExchange>,
    share: Vec<u8>,
}

impl ActiveKeyExchange for Offer {
    fn complete(self: Box<Self>, server_share: &[u8]) -> Result<SharedSecret, Error> {
        let (point, ciphertext) = self.parameters.split(server_share)?;
        let ml_kem = self.ml_kem.complete(ciphertext)?;
        Ok(join(&self.curve.complete(point)?, &ml_kem))
    }

    fn hybrid_component(&self) -> Option<(NamedGroup, &[u8])> {
        Some((self.parameters.curve, self.curve.pub_key()))
    }

    fn complete_hybrid_component(self: Box<Self>, point: &[u8]) -> Result<SharedSecret, Error> {
        self.curve.complete(point)
    }

    fn pub_key(&self) -> &[u8] {
        &self.share
    }

    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }

    fn group(&self) -> NamedGroup {
        self.parameters.name
    }
}
