//! A peer whose key share is spoiled gets a fatal alert.

use rustls::crypto::ring::kx_group::X25519;
use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::{AlertDescription, Connection, Error, NamedGroup, PeerMisbehaved};

use crate::peers::deliver;
use crate::{
    GROUPS, Group, assert_refuses, group, keeping, ours, ours_and_peers, pair, theirs, with_only,
};

type Fault = fn(&mut Vec<u8>);

const WRONG_LENGTHS: [Fault; 3] = [
    |share| share.truncate(1),
    |share| share.truncate(share.len() - 1),
    |share| share.push(0),
];
/// An ML-KEM key of any set has coefficients here, whichever half of a hybrid it is.
pub const COEFFICIENT_OUT_OF_RANGE: Fault = |share| share[500..504].fill(0xff);
const POINT_OF_SMALL_ORDER: Fault = |share| *share.last_chunk_mut().unwrap() = [0; 32];
/// Off the curve, marked as compressed, in X9.62's hybrid form of either parity, and at infinity.
const BAD_NIST_POINTS: [Fault; 5] = [
    |share| share[40] ^= 1,
    |share| share[0] = 2,
    |share| share[0] = 6,
    |share| share[0] = 7,
    |share| share[0] = 0,
];

/// A group that applies a fault to each share that it sends.
#[derive(Debug)]
struct Faulty(Group, Fault);

struct FaultyOffer(Box<dyn ActiveKeyExchange>, Vec<u8>);

impl SupportedKxGroup for Faulty {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        let offer = self.0.start()?;
        let mut share = offer.pub_key().to_vec();
        self.1(&mut share);
        Ok(Box::new(FaultyOffer(offer, share)))
    }

    fn start_and_complete(&self, share: &[u8]) -> Result<CompletedKeyExchange, Error> {
        let mut reply = self.0.start_and_complete(share)?;
        self.1(&mut reply.pub_key);
        Ok(reply)
    }

    fn name(&self) -> NamedGroup {
        self.0.name()
    }
}

impl ActiveKeyExchange for FaultyOffer {
    fn complete(self: Box<Self>, share: &[u8]) -> Result<SharedSecret, Error> {
        self.0.complete(share)
    }

    fn pub_key(&self) -> &[u8] {
        &self.1
    }

    fn group(&self) -> NamedGroup {
        self.0.group()
    }
}

pub fn faulty(group: Group, fault: Fault) -> rustls::crypto::CryptoProvider {
    with_only(Box::leak(Box::new(Faulty(group, fault))))
}

#[track_caller]
fn assert_alert(sender: &mut Connection, receiver: &mut Connection) {
    let refusal = PeerMisbehaved::InvalidKeyShare.into();
    assert_refuses(
        sender,
        receiver,
        refusal,
        AlertDescription::IllegalParameter,
    );
}

/// What either side can get wrong.
fn faults(name: NamedGroup) -> Vec<Fault> {
    let bad_points: &[Fault] = match name {
        NamedGroup::X25519MLKEM768 => &[POINT_OF_SMALL_ORDER],
        NamedGroup::secp256r1MLKEM768 | NamedGroup::secp384r1MLKEM1024 => &BAD_NIST_POINTS,
        _ => &[],
    };
    [&WRONG_LENGTHS, bad_points].concat()
}

#[test]
fn a_server_refuses_a_bad_share() {
    for [ours, peer] in ours_and_peers() {
        for name in GROUPS {
            for fault in faults(name).into_iter().chain([COEFFICIENT_OUT_OF_RANGE]) {
                let [mut client, mut server] =
                    pair(faulty(group(&peer, name), fault), ours.clone());
                assert_alert(&mut client, &mut server);
            }
        }
    }
}

#[test]
fn a_client_refuses_a_bad_share() {
    for [ours, peer] in ours_and_peers() {
        for name in GROUPS {
            for fault in faults(name) {
                let server = faulty(group(&peer, name), fault);
                let [mut client, mut server] = pair(keeping(&ours, &[name]), server);
                deliver(&mut client, &mut server).unwrap();
                assert_alert(&mut server, &mut client);
            }
        }
    }
}

#[test]
fn a_client_refuses_a_bad_share_for_the_hybrids_x25519_half() {
    for fault in WRONG_LENGTHS.into_iter().chain([POINT_OF_SMALL_ORDER]) {
        let ours = quincunx_rustls::add_to(with_only(X25519));
        let [mut client, mut server] = pair(ours, faulty(X25519, fault));
        deliver(&mut client, &mut server).unwrap();
        assert_alert(&mut server, &mut client);
    }
}

/// ML-KEM rejects implicitly, so the fault shows in the first encrypted record.
#[test]
fn an_altered_ciphertext_fails_to_decrypt() {
    for ours in ours() {
        for name in GROUPS {
            let altering = faulty(group(&theirs(), name), |share| share[500] ^= 1);
            let [mut client, mut server] = pair(keeping(&ours, &[name]), altering);
            deliver(&mut client, &mut server).unwrap();
            assert_eq!(deliver(&mut server, &mut client), Err(Error::DecryptError));
            assert!(client.wants_write(), "an alert is queued");
        }
    }
}
