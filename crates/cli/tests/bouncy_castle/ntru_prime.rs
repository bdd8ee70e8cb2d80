//! Every set of NTRU Prime, in both roles, with either side's keys.
//!
//! Rejection keys are not compared: those of BouncyCastle 1.81 are not the specification's.

use quincunx::Algorithm;
use quincunx::keyfile::PrivateKey;

use crate::Peer;

fn check(scheme: &str) {
    let Some(mut peer) = Peer::start() else {
        return;
    };
    let [generate, encapsulate, decapsulate] =
        ["generate", "encapsulate", "decapsulate"].map(|verb| format!("{scheme}-{verb}"));
    for size in [653, 761, 857, 953, 1013, 1277] {
        let algorithm: Algorithm = format!("{scheme}{size}").parse().unwrap();
        let name = algorithm.name().as_bytes();
        for _ in 0..testdata::effort().pick(1, 1, 50) {
            let [public, private] = peer.ask(&generate, &[name]);
            let theirs = PrivateKey::parse_as(algorithm, &private).unwrap();
            assert_eq!(theirs.public_key().as_raw(), public, "{algorithm}");

            for key in [theirs, PrivateKey::generate(algorithm).unwrap()] {
                let public = key.public_key();
                let [ciphertext, secret] = peer.ask(&encapsulate, &[name, public.as_raw()]);
                assert_eq!(
                    key.decapsulate(&ciphertext).unwrap()[..],
                    secret,
                    "{algorithm}"
                );

                let sent = public.encapsulate().unwrap();
                let [secret] = peer.ask(&decapsulate, &[name, key.as_raw(), &sent.ciphertext]);
                assert_eq!(sent.shared_secret[..], secret, "{algorithm}");
            }
        }
    }
}

#[test]
fn streamlined_ntru_prime_agrees_with_bouncy_castle() {
    check("sntrup");
}

#[test]
fn ntru_lprime_agrees_with_bouncy_castle() {
    check("ntrulpr");
}
