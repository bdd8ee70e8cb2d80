//! The groups that are ML-KEM alone (draft-ietf-tls-mlkem).

use quincunx::kem::DecapsulationKey;
use quincunx::{ByteArray, Kem};
use rustls::crypto::{ActiveKeyExchange, SharedSecret};
use rustls::ffdhe_groups::FfdheGroup;
use rustls::{Error, NamedGroup, PeerMisbehaved};

use crate::group::Group;

pub const fn group<K: Kem>(name: NamedGroup) -> Group {
    Group {
        name,
        offer: |name| {
            let key = DecapsulationKey::<K>::generate()?;
            let share = key.encapsulation_key().to_bytes();
            Ok(Box::new(Offer { name, key, share }))
        },
        respond: |client_share| {
            let sent = K::encapsulate(client_share)?;
            let share = sent.ciphertext.as_ref().to_vec();
            Ok((share, sent.shared_secret[..].into()))
        },
    }
}

struct Offer<K: Kem> {
    name: NamedGroup,
    key: DecapsulationKey<K>,
    share: K::EncapsulationKeyBytes,
}

impl<K: Kem> ActiveKeyExchange for Offer<K> {
    fn complete(self: Box<Self>, share: &[u8]) -> Result<SharedSecret, Error> {
        let ciphertext = ByteArray::from_slice(share).ok_or(PeerMisbehaved::InvalidKeyShare)?;
        Ok(self.key.decapsulate(ciphertext)[..].into())
    }

    fn pub_key(&self) -> &[u8] {
        self.share.as_ref()
    }

    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }

    fn group(&self) -> NamedGroup {
        self.name
    }
}
