//! What only ML-DSA has: signing a message representative μ.

#[cfg(feature = "everything")]
use quincunx::keyfile::{PrivateKey, SignOptions};
use quincunx::ml_dsa::MlDsa;
use quincunx::signature::SigningKey;
use quincunx::{Error, SignatureScheme};
use quincunx::{ml_dsa_44::MlDsa44, ml_dsa_65::MlDsa65, ml_dsa_87::MlDsa87};

use super::signature::{expect_signature, key_object, subject};
use super::{Secrets, Subject};

type Sign<S> = fn(&SigningKey<S>, &[u8; 64]) -> Result<<S as SignatureScheme>::Signature, Error>;

/// Inlined, it would move the signature in pieces too short for `residue` to know them.
fn apart<S: MlDsa>(sign: Sign<S>) -> Sign<S> {
    std::hint::black_box(sign)
}

fn of_set<S: MlDsa>() -> Vec<Subject> {
    let random = |operation: &str, body| subject::<S>(operation, body).with(Secrets::Drawn);
    vec![
        subject::<S>("sign-mu", |probe| {
            let (key, mu) = (key_object::<S>(probe), probe.fixed());
            let sign = apart::<S>(SigningKey::sign_mu_deterministic);
            let signature = probe.observe(|| sign(&key, &mu));
            expect_signature::<S>(probe, signature.unwrap());
        }),
        random("sign-mu-random", |probe| {
            let (key, mu) = (key_object::<S>(probe), probe.fixed());
            let sign = apart::<S>(SigningKey::sign_mu);
            probe.observe(|| sign(&key, &mu)).unwrap();
        }),
        #[cfg(feature = "everything")]
        random("sign-mu-dynamic-random", |probe| {
            let (key, mu) = (PrivateKey::from(&key_object::<S>(probe)), probe.fixed());
            let signature = probe.observe(|| key.sign_mu(&mu, SignOptions::new()));
            signature.unwrap();
        }),
    ]
}

pub fn subjects() -> Vec<Subject> {
    let sets = [of_set::<MlDsa44>, of_set::<MlDsa65>, of_set::<MlDsa87>];
    sets.iter().flat_map(|subjects| subjects()).collect()
}
