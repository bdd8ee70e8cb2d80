//! ML-KEM's secret operations, for each parameter set.

use std::array::from_fn;

#[cfg(feature = "everything")]
use quincunx::keyfile::{PrivateForm, PrivateKey};

use super::{Secrets, Subject};
use crate::probe::Probe;

/// One more than the widest back end has lanes, so that a full group and a remainder both run.
const BATCH: usize = 9;

/// Between them, these run each noise width, each compression width and each kind of batch.
pub const SAMPLED: &[&str] = &[
    "ml-kem-512/keygen",
    "ml-kem-512/keygen-batch-random",
    "ml-kem-512/encap-prepared",
    "ml-kem-512/encap-batch-random",
    "ml-kem-512/decap-batch",
    "ml-kem-768/load",
    "ml-kem-768/encap",
    "ml-kem-768/decap",
    "ml-kem-1024/decap-prepared",
];

macro_rules! parameter_set {
    ($set:ident, $name:literal) => {{
        use quincunx::$set::*;

        /// A decapsulation key is the secret vector, the encapsulation key, its hash, and z.
        const VECTOR_END: usize = ENCAPSULATION_KEY_LEN - 32;
        const Z_START: usize = DECAPSULATION_KEY_LEN - 32;

        fn public_key(probe: &mut Probe) -> [u8; ENCAPSULATION_KEY_LEN] {
            generate_from_seed(&probe.fixed()).encapsulation_key
        }

        /// A key and a ciphertext, with the key's public part the same in every run. Runs 0 and 3
        /// are valid; run 1 has another key's secrets, and runs 2 and 4 an altered ciphertext.
        fn key_and_ciphertext(probe: &mut Probe) -> ([u8; DECAPSULATION_KEY_LEN], Ciphertext) {
            let [own, other] = from_fn(|_| generate_from_seed(&probe.fixed()));
            let mut key = *own.decapsulation_key.as_bytes();
            let mut m = probe.fixed();
            m[0] ^= u8::from(probe.run() == 3);
            let mut ciphertext = hazmat::encapsulate(&own.encapsulation_key, &m)
                .unwrap()
                .ciphertext;
            match probe.run() {
                1 => {
                    key[..VECTOR_END].copy_from_slice(&other.decapsulation_key[..VECTOR_END]);
                    key[Z_START..].copy_from_slice(&other.decapsulation_key[Z_START..]);
                }
                2 => ciphertext[CIPHERTEXT_LEN - 1] ^= 1,
                4 => ciphertext[0] ^= 1,
                _ => {}
            }
            probe.classify(&mut key[..VECTOR_END]);
            probe.classify(&mut key[Z_START..]);
            (key, ciphertext)
        }

        let subject = |operation: &str, body| Subject::new(format!("{}/{operation}", $name), body);
        let random = |operation: &str, body| subject(operation, body).with(Secrets::Drawn);
        [
            random("keygen-random", |probe| {
                probe.observe(generate).unwrap();
            }),
            random("keygen-prepared-random", |probe| {
                probe.observe(DecapsulationKey::generate).unwrap();
            }),
            random("keygen-batch-random", |probe| {
                probe.observe(|| generate_batch(2)).unwrap();
            }),
            random("encap-random", |probe| {
                let key = public_key(probe);
                probe.observe(|| encapsulate(&key)).unwrap();
            }),
            random("encap-prepared-random", |probe| {
                let key = EncapsulationKey::from_bytes(&public_key(probe)).unwrap();
                probe.observe(|| key.encapsulate()).unwrap();
            }),
            random("encap-batch-random", |probe| {
                let key = public_key(probe);
                assert!(probe.observe(|| encapsulate_batch(&[&key, &key]))[1].is_ok());
            }),
            subject("keygen", |probe| {
                let seed = probe.secret();
                let pair = probe.observe(|| generate_from_seed(&seed));
                probe.expect_secret(&pair.decapsulation_key[..VECTOR_END]);
            }),
            subject("keygen-prepared", |probe| {
                let seed = probe.secret();
                let key = probe.observe(|| DecapsulationKey::from_seed(&seed));
                probe.expect_secret(&key.to_bytes()[..VECTOR_END]);
            }),
            subject("keygen-batch", |probe| {
                let seeds: [_; BATCH] = from_fn(|_| probe.secret());
                for pair in probe.observe(|| generate_batch_from_seeds(&seeds)) {
                    probe.expect_secret(&pair.decapsulation_key[..VECTOR_END]);
                }
            }),
            subject("load", |probe| {
                let (bytes, _) = key_and_ciphertext(probe);
                let key = probe
                    .observe(|| DecapsulationKey::from_bytes(&bytes))
                    .unwrap();
                probe.expect_secret(&key.to_bytes()[..VECTOR_END]);
            }),
            #[cfg(feature = "everything")]
            subject("load-der", |probe| {
                let template = PrivateKey::from_seed($name.parse().unwrap(), &[0; 64]).unwrap();
                let mut der = template.to_der(PrivateForm::Expanded).unwrap().to_vec();
                *der.last_chunk_mut().unwrap() = key_and_ciphertext(probe).0;
                match probe.observe(|| PrivateKey::parse(&der)) {
                    Ok(key) => probe.expect_secret(&key.as_raw()[..VECTOR_END]),
                    Err(error) => assert!(probe.run() == 1, "{error}"),
                }
            }),
            subject("check-pair", |probe| {
                let key = DecapsulationKey::from_bytes(&key_and_ciphertext(probe).0).unwrap();
                let outcome = probe.observe(|| key.check_pair());
                assert!(outcome.is_ok() || probe.run() == 1);
            }),
            subject("store", |probe| {
                let key = DecapsulationKey::from_bytes(&key_and_ciphertext(probe).0).unwrap();
                let bytes = probe.observe(|| key.to_bytes());
                probe.expect_secret(&bytes[..VECTOR_END]);
            }),
            subject("encap", |probe| {
                let (key, m) = (public_key(probe), probe.secret());
                let sent = probe.observe(|| hazmat::encapsulate(&key, &m)).unwrap();
                probe.expect_secret(&sent.shared_secret);
            }),
            subject("encap-prepared", |probe| {
                let key = EncapsulationKey::from_bytes(&public_key(probe)).unwrap();
                let m = probe.secret();
                let sent = probe.observe(|| hazmat::encapsulate_prepared(&key, &m));
                probe.expect_secret(&sent.shared_secret);
            }),
            subject("encap-batch", |probe| {
                let inputs: [_; BATCH] = from_fn(|_| (public_key(probe), probe.secret()));
                let items = inputs.each_ref().map(|(key, m)| (&key[..], m));
                for sent in probe.observe(|| hazmat::encapsulate_batch(&items)) {
                    probe.expect_secret(&sent.unwrap().shared_secret);
                }
            }),
            subject("decap", |probe| {
                let (key, ciphertext) = key_and_ciphertext(probe);
                let secret = probe.observe(|| decapsulate(&key, &ciphertext)).unwrap();
                probe.expect_secret(&secret);
            }),
            subject("decap-prepared", |probe| {
                let (bytes, ciphertext) = key_and_ciphertext(probe);
                let key = DecapsulationKey::from_bytes(&bytes).unwrap();
                let secret = probe.observe(|| key.decapsulate(&ciphertext));
                probe.expect_secret(&secret);
            }),
            subject("decap-batch", |probe| {
                let inputs: [_; BATCH] = from_fn(|_| key_and_ciphertext(probe));
                let items = inputs
                    .each_ref()
                    .map(|(key, ciphertext)| (&key[..], &ciphertext[..]));
                for secret in probe.observe(|| decapsulate_batch(&items)) {
                    probe.expect_secret(&secret.unwrap());
                }
            }),
        ]
    }};
}

pub fn subjects() -> Vec<Subject> {
    let sets = [
        parameter_set!(ml_kem_512, "ml-kem-512"),
        parameter_set!(ml_kem_768, "ml-kem-768"),
        parameter_set!(ml_kem_1024, "ml-kem-1024"),
    ];
    sets.into_iter().flatten().collect()
}
