//! gpv-1024 signatures.

use quincunx::gpv_1024::{SigningKey, hazmat};

use super::{Secrets, Subject};
use crate::probe::Probe;

/// Too long for a sample. The small trapdoors and the rings run the same kernels.
pub const SAMPLED: &[&str] = &[];

/// A key with a secret T, and the same public bytes in every run.
fn key(probe: &mut Probe) -> SigningKey {
    let seed = probe.secret();
    probe.with_same_public_values(|| SigningKey::from_seed(&seed))
}

pub fn subjects() -> Vec<Subject> {
    let subject = |operation: &str, body| Subject::new(format!("gpv-1024/{operation}"), body);
    vec![
        subject("keygen", |probe| {
            let seed = probe.secret();
            let key = probe.observe(|| SigningKey::from_seed(&seed));
            probe.expect_secret(&key.to_bytes().as_bytes()[32..]);
        }),
        subject("keygen-random", |probe| {
            probe.observe(SigningKey::generate).unwrap();
        })
        .with(Secrets::Drawn),
        subject("keygen-bytes-random", |probe| {
            probe.observe(quincunx::gpv_1024::generate).unwrap();
        })
        .with(Secrets::Drawn),
        Subject {
            is_extra: true,
            ..subject("clone", |probe| {
                let key = key(probe);
                probe.observe(|| key.clone());
            })
        },
        subject("sign", |probe| {
            let (key, coins) = (key(probe), probe.secret());
            let signature = probe.observe(|| hazmat::sign_prepared(&key, b"message", b"", &coins));
            signature.unwrap();
        }),
        subject("sign-random", |probe| {
            let key = key(probe);
            probe.observe(|| key.sign(b"message", b"")).unwrap();
        })
        .with(Secrets::Drawn),
        subject("load", |probe| {
            let bytes = key(probe).to_bytes();
            probe
                .observe(|| SigningKey::from_bytes(bytes.as_bytes()))
                .unwrap();
        }),
        subject("store", |probe| {
            let key = key(probe);
            probe.observe(|| key.to_bytes());
        }),
    ]
}
