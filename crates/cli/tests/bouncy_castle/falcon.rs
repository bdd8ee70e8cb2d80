//! Falcon, as signer and as verifier, with either side's keys.

use quincunx::keyfile::{PrivateKey, PublicKey};
use quincunx::{Algorithm, Error};

use crate::Peer;

#[test]
fn falcon_agrees_with_bouncy_castle() {
    let Some(mut peer) = Peer::start() else {
        return;
    };
    let mut random = testdata::Random::new(1);
    for algorithm in [Algorithm::Falcon512, Algorithm::Falcon1024] {
        let name = algorithm.name().replace('-', "_").into_bytes();
        for _ in 0..testdata::effort().pick(1, 2, 50) {
            let [public, private] = peer.ask("falcon-generate", &[&name]);
            let theirs = PrivateKey::parse(&private).unwrap();
            assert_eq!(theirs.algorithm(), algorithm);
            assert_eq!(PublicKey::parse(&public).as_ref(), Ok(theirs.public_key()));
            assert_eq!(theirs.public_key().to_der(), Ok(public));

            for key in [theirs, PrivateKey::generate(algorithm).unwrap()] {
                for len in [0, 33, 1000] {
                    exchange_signatures(&mut peer, &name, &key, &random.bytes(len));
                }
            }
        }
    }
}

fn exchange_signatures(peer: &mut Peer, set: &[u8], key: &PrivateKey, message: &[u8]) {
    let (public, other) = (key.public_key(), [message, b"!"].concat());
    let [theirs] = peer.ask(
        "falcon-sign",
        &[set, key.as_raw(), public.as_raw(), message],
    );
    assert_eq!(public.verify(message, b"", &theirs), Ok(()));
    let verdict = public.verify(&other, b"", &theirs);
    assert!(matches!(verdict, Err(Error::InvalidSignature { .. })));

    let (der, ours) = (public.to_der().unwrap(), key.sign(message, b"").unwrap());
    assert_eq!(peer.ask("falcon-verify", &[&der, message, &ours]), [[1]]);
    assert_eq!(peer.ask("falcon-verify", &[&der, &other, &ours]), [[0]]);
}
