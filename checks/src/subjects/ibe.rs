//! The ibe-2048 KEM. It is too long for the tracer's sample, whose trapdoors and rings run its kernels.

use quincunx::ibe_2048::{CIPHERTEXT_LEN, MasterKey, PUBLIC_KEY_LEN, UserKey, hazmat};

use super::{Secrets, Subject};
use crate::probe::Probe;

/// A key with a secret seed, and the same public bytes in every run.
fn secret_master(probe: &mut Probe) -> MasterKey {
    let seed = probe.secret();
    probe.with_same_public_values(|| MasterKey::from_seed(&seed))
}

/// The bytes of the key of `identity` under a fixed master key, and how many of them are secret.
fn user_key_bytes(probe: &mut Probe, identity: &[u8]) -> (Vec<u8>, usize) {
    let key = MasterKey::from_seed(&probe.fixed())
        .extract(identity)
        .unwrap();
    let mut bytes = key.to_bytes().to_vec();
    let secret_len = bytes.len() - PUBLIC_KEY_LEN - identity.len();
    probe.classify(&mut bytes[..secret_len]);
    (bytes, secret_len)
}

/// Each run has another identity, and so another secret vector.
fn user_key(probe: &mut Probe) -> UserKey {
    let identity = [probe.run() as u8];
    UserKey::from_bytes(&user_key_bytes(probe, &identity).0).unwrap()
}

/// Odd runs alter the ciphertext: its last byte, and then its first.
fn decapsulate(probe: &mut Probe) {
    let (key, m) = (user_key(probe), [probe.run() as u8; 32]);
    let mut sent = hazmat::encapsulate_prepared(key.public_key(), key.identity(), &m).unwrap();
    let altered = [None, Some(CIPHERTEXT_LEN - 1), None, Some(0), None][probe.run()];
    if let Some(place) = altered {
        sent.ciphertext[place] ^= 1;
    }
    let received = probe.observe(|| key.decapsulate(&sent.ciphertext));
    probe.expect_secret(received.as_bytes());
    assert_eq!(received == sent.shared_secret, altered.is_none());
}

/// An identity has one key, so later runs load other bytes, which replay lets pass as valid.
fn load_user_key(probe: &mut Probe) {
    let (mut bytes, secret_len) = user_key_bytes(probe, b"identity");
    if probe.run() > 0 {
        bytes[..secret_len].fill_with(|| probe.secret::<1>()[0]);
    }
    let key = probe.observe(|| UserKey::from_bytes(&bytes));
    assert!(key.is_ok() || probe.run() > 0);
}

pub fn subjects() -> Vec<Subject> {
    let subject = |operation: &str, body| Subject::new(format!("ibe-2048/{operation}"), body);
    vec![
        subject("keygen", |probe| {
            let seed = probe.secret();
            probe.observe(|| MasterKey::from_seed(&seed));
        }),
        subject("keygen-random", |probe| {
            probe.observe(MasterKey::generate).unwrap();
        })
        .with(Secrets::Drawn),
        subject("keygen-bytes-random", |probe| {
            probe.observe(quincunx::ibe_2048::generate).unwrap();
        })
        .with(Secrets::Drawn),
        subject("clone", |probe| {
            let key = secret_master(probe);
            probe.observe(|| key.clone());
        })
        .extra_if(true),
        subject("extract", |probe| {
            let master = secret_master(probe);
            let key = probe.observe(|| master.extract(b"identity")).unwrap();
            probe.expect_secret(&key.to_bytes()[..32]);
        }),
        subject("encap", |probe| {
            let (master, m) = (MasterKey::from_seed(&probe.fixed()), probe.secret());
            let key = master.public_key();
            let sent = probe.observe(|| hazmat::encapsulate_prepared(key, b"identity", &m));
            probe.expect_secret(sent.unwrap().shared_secret.as_bytes());
        }),
        subject("encap-random", |probe| {
            let master = MasterKey::from_seed(&probe.fixed());
            probe
                .observe(|| master.public_key().encapsulate(b"identity"))
                .unwrap();
        })
        .with(Secrets::Drawn),
        subject("decap", decapsulate),
        subject("clone-user", |probe| {
            let key = user_key(probe);
            probe.observe(|| key.clone());
        }),
        subject("load-user", load_user_key),
        subject("store-user", |probe| {
            let key = user_key(probe);
            probe.observe(|| key.to_bytes());
        }),
        subject("store-master", |probe| {
            let master = secret_master(probe);
            probe.observe(|| master.to_bytes());
        }),
    ]
}
