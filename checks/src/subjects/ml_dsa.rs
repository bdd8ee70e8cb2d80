//! ML-DSA's operations, for each parameter set.

use std::array::from_fn;

use super::{Secrets, Subject};
use crate::probe::Probe;

/// One more than the attempts that run side by side, so that a station is refilled and one idles.
const BATCH: usize = 3;

/// Between them, these run both η, both γ₁, both γ₂ and both signing loops.
pub const SAMPLED: &[&str] = &[
    "ml-dsa-44/keygen",
    "ml-dsa-44/sign-batch",
    "ml-dsa-65/keygen",
    "ml-dsa-65/sign-prepared",
];

/// The seed and the rnd of run 0, whose accept and reject bits the other runs replay.
const PINNED: [u8; 32] = [1; 32];

/// A key is ρ, K, tr, and then s₁, s₂ and t₀.
const K: std::ops::Range<usize> = 32..64;
const VECTORS: usize = 128;
/// No signature has its hints, the only part that is declassified, before this byte.
const BEFORE_HINTS: usize = 2336;

fn pinned_or_secret(probe: &mut Probe) -> [u8; 32] {
    let mut bytes = probe.secret();
    if probe.run() == 0 {
        bytes = PINNED;
        probe.classify(&mut bytes);
    }
    bytes
}

/// `$message` takes three attempts with `PINNED`: the norm check of Algorithm 7's line 23 rejects
/// one, and the hint check of line 28 another.
macro_rules! parameter_set {
    ($set:ident, $name:literal, $message:literal) => {{
        use quincunx::$set::*;

        /// A key whose ρ and tr are the same in every run, so only run 0's is consistent.
        fn key_bytes(probe: &mut Probe) -> [u8; SIGNING_KEY_LEN] {
            let mut key = *generate_from_seed(&PINNED).signing_key.as_bytes();
            let other = generate_from_seed(&pinned_or_secret(probe)).signing_key;
            for secret in [K, VECTORS..SIGNING_KEY_LEN] {
                key[secret.clone()].copy_from_slice(&other[secret.clone()]);
                probe.classify(&mut key[secret]);
            }
            key
        }

        /// `memcheck` replays no verdict, so there each run has a consistent key of its own.
        fn signable_bytes(probe: &mut Probe) -> [u8; SIGNING_KEY_LEN] {
            if !crate::memcheck::is_running() {
                return key_bytes(probe);
            }
            let seed = PINNED.map(|byte| byte + probe.run() as u8);
            let mut key = *generate_from_seed(&seed).signing_key.as_bytes();
            probe.classify(&mut key[K]);
            probe.classify(&mut key[VECTORS..]);
            key
        }

        fn key_object(probe: &mut Probe) -> SigningKey {
            SigningKey::from_seed(&pinned_or_secret(probe))
        }

        /// A key object's own μ would vary with its public key.
        fn fixed_mu() -> [u8; 64] {
            let key = SigningKey::from_seed(&PINNED);
            key.verifying_key().mu($message, b"").unwrap()
        }

        fn key_and_signature() -> ([u8; VERIFYING_KEY_LEN], Signature) {
            let pair = generate_from_seed(&PINNED);
            let signature = hazmat::sign(&pair.signing_key, $message, b"", &PINNED).unwrap();
            (pair.verifying_key, signature)
        }

        let subject = |operation: &str, body| Subject::new(format!("{}/{operation}", $name), body);
        let random = |operation: &str, body| subject(operation, body).with(Secrets::Drawn);
        let public = |operation: &str, body| subject(operation, body).with(Secrets::None);
        [
            random("keygen-random", |probe| {
                probe.observe(generate).unwrap();
            }),
            random("keygen-prepared-random", |probe| {
                probe.observe(SigningKey::generate).unwrap();
            }),
            random("sign-random", |probe| {
                let key = signable_bytes(probe);
                probe.observe(|| sign(&key, $message, b"")).unwrap();
            }),
            random("sign-prepared-random", |probe| {
                let (key, mu) = (key_object(probe), fixed_mu());
                probe.observe(|| key.sign_mu(&mu)).unwrap();
            }),
            random("sign-batch-random", |probe| {
                let key = signable_bytes(probe);
                let items = [(&key[..], &$message[..], &b""[..]); 2];
                assert!(probe.observe(|| sign_batch(&items))[1].is_ok());
            }),
            subject("keygen", |probe| {
                let seed = probe.secret();
                let pair = probe.observe(|| generate_from_seed(&seed));
                probe.expect_secret(&pair.signing_key[K.start..]);
            }),
            subject("keygen-prepared", |probe| {
                let seed = probe.secret();
                let key = probe.observe(|| SigningKey::from_seed(&seed));
                probe.expect_secret(&key.to_bytes()[K.start..]);
            }),
            subject("load", |probe| {
                let bytes = key_bytes(probe);
                match probe.observe(|| SigningKey::from_bytes(&bytes)) {
                    Ok(key) => probe.expect_secret(&key.to_bytes()[VECTORS..]),
                    Err(error) => assert!(probe.run() != 0, "{error}"),
                }
            }),
            subject("clone", |probe| {
                let key = key_object(probe);
                let copy = probe.observe(|| key.clone());
                probe.expect_secret(&copy.to_bytes()[K.start..]);
            }),
            subject("store", |probe| {
                let key = key_object(probe);
                let bytes = probe.observe(|| key.to_bytes());
                probe.expect_secret(&bytes[K.start..]);
            }),
            subject("sign", |probe| {
                let (key, rnd) = (signable_bytes(probe), pinned_or_secret(probe));
                let signature = probe.observe(|| hazmat::sign(&key, $message, b"", &rnd));
                probe.expect_secret(&signature.unwrap()[..BEFORE_HINTS]);
            }),
            subject("sign-prepared", |probe| {
                let (key, mu, rnd) = (key_object(probe), fixed_mu(), pinned_or_secret(probe));
                let signature = probe.observe(|| hazmat::sign_mu(&key, &mu, &rnd));
                probe.expect_secret(&signature.unwrap()[..BEFORE_HINTS]);
            }),
            subject("sign-batch", |probe| {
                let inputs: [_; BATCH] =
                    from_fn(|_| (signable_bytes(probe), pinned_or_secret(probe)));
                let items = inputs
                    .each_ref()
                    .map(|(key, rnd)| (&key[..], &$message[..], &b""[..], rnd));
                for signature in probe.observe(|| hazmat::sign_batch(&items)) {
                    probe.expect_secret(&signature.unwrap()[..BEFORE_HINTS]);
                }
            }),
            public("load-public", |probe| {
                let (key, _) = key_and_signature();
                probe.observe(|| VerifyingKey::from_bytes(&key)).unwrap();
            }),
            public("verify", |probe| {
                let (key, signature) = key_and_signature();
                let outcome = probe.observe(|| verify(&key, $message, b"", &signature));
                outcome.unwrap();
            }),
            public("verify-prepared", |probe| {
                let (bytes, signature) = key_and_signature();
                let key = VerifyingKey::from_bytes(&bytes).unwrap();
                let outcome = probe.observe(|| key.verify($message, b"", &signature));
                outcome.unwrap();
            }),
            public("verify-batch", |probe| {
                let (key, signature) = key_and_signature();
                let items = [(&key[..], &$message[..], &b""[..], &signature[..]); BATCH];
                assert!(probe.observe(|| verify_batch(&items))[BATCH - 1].is_ok());
            }),
        ]
    }};
}

pub fn subjects() -> Vec<Subject> {
    let sets = [
        parameter_set!(ml_dsa_44, "ml-dsa-44", b"765"),
        parameter_set!(ml_dsa_65, "ml-dsa-65", b"4675"),
        parameter_set!(ml_dsa_87, "ml-dsa-87", b"3732"),
    ];
    sets.into_iter().flatten().collect()
}
