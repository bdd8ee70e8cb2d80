//! A peer whose key share is spoiled gets a fatal alert.

use rustls::crypto::ring::kx_group::X25519;
use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::{AlertDescription, Connection, Error, NamedGroup, PeerMisbehaved};

use crate::peers::deliver;
use crate::{Group, groups, pair, with_all, with_only};

type Fault = fn(&mut Vec<u8>);

const WRONG_LENGTHS: [Fault; 3] = [
    |share| share.truncate(1),
    |share| share.truncate(share.len() - 1),
    |share| share.push(0),
];
const COEFFICIENT_OUT_OF_RANGE: Fault = |share| share[..2].fill(0xff);
const POINT_OF_SMALL_ORDER: Fault = |share| *share.last_chunk_mut().unwrap() = [0; 32];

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

fn faulty(group: Group, fault: Fault) -> rustls::crypto::CryptoProvider {
    with_only(Box::leak(Box::new(Faulty(group, fault))))
}

#[track_caller]
fn assert_alert(sender: &mut Connection, receiver: &mut Connection) {
    let refusal = PeerMisbehaved::InvalidKeyShare.into();
    assert_eq!(deliver(sender, receiver), Err(refusal));
    let alert = Error::AlertReceived(AlertDescription::IllegalParameter);
    assert_eq!(deliver(receiver, sender), Err(alert));
}

fn with_wrong_lengths() -> Vec<(Group, Fault)> {
    let cases = groups().map(|group| WRONG_LENGTHS.map(|fault| (group, fault)));
    cases.concat()
}

#[test]
fn a_server_refuses_a_bad_share() {
    let mut cases = with_wrong_lengths();
    cases.extend(groups().map(|group| (group, COEFFICIENT_OUT_OF_RANGE)));
    cases.push((quincunx_rustls::X25519MLKEM768, POINT_OF_SMALL_ORDER));
    for (group, fault) in cases {
        let [mut client, mut server] = pair(faulty(group, fault), with_all());
        assert_alert(&mut client, &mut server);
    }
}

#[test]
fn a_client_refuses_a_bad_share() {
    let mut cases = with_wrong_lengths();
    cases.push((quincunx_rustls::X25519MLKEM768, POINT_OF_SMALL_ORDER));
    for (group, fault) in cases {
        let [mut client, mut server] = pair(with_only(group), faulty(group, fault));
        deliver(&mut client, &mut server).unwrap();
        assert_alert(&mut server, &mut client);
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
    for group in groups() {
        let altering = faulty(group, |share| share[0] ^= 1);
        let [mut client, mut server] = pair(with_only(group), altering);
        deliver(&mut client, &mut server).unwrap();
        assert_eq!(deliver(&mut server, &mut client), Err(Error::DecryptError));
        assert!(client.wants_write(), "an alert is queued");
    }
}
