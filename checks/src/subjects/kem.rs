//! The secret operations of every KEM.

use quincunx::kem::{DecapsulationKey, EncapsulationKey, hazmat};
#[cfg(feature = "everything")]
use quincunx::keyfile::{PrivateForm, PrivateKey, PublicKey};
use quincunx::{ByteArray, Kem};

use super::cache::cached;
use super::{Family, Secrets, Subject, expect_secret_key, secret_parts};
use crate::check::Method;
use crate::probe::Probe;

pub const SAMPLED: &[&str] = &[
    // Each noise width, each compression width and each kind of batch.
    "ml-kem-512/keygen",
    "ml-kem-512/keygen-batch-random",
    "ml-kem-512/encap-prepared",
    "ml-kem-512/encap-batch-random",
    "ml-kem-512/decap-batch",
    "ml-kem-512/keygen-prepared-batch",
    "ml-kem-512/decap-prepared-batch",
    "ml-kem-768/load",
    "ml-kem-768/encap",
    "ml-kem-768/decap",
    "ml-kem-1024/decap-prepared",
    // Each of X25519's kernels.
    "x-wing/keygen",
    "x-wing/encap-prepared",
    "x-wing/decap-prepared",
    "x-wing/encap-prepared-batch",
    // Every kernel but those of key generation, which is too long under emulation.
    "sntrup761/decap",
    "ntrulpr761/decap",
];

fn filled<A: ByteArray>(byte: u8) -> A {
    let mut bytes = A::ZERO;
    bytes.as_mut().fill(byte);
    bytes
}

fn secret<A: ByteArray>(probe: &mut Probe) -> A {
    let mut bytes = A::ZERO;
    probe.fill_secret(bytes.as_mut());
    bytes
}

/// The public and the private key of pair number `index`.
fn pair<K: Kem>(index: u8) -> (&'static [u8], &'static [u8]) {
    let both = cached((K::ALGORITHM, "pair", index), || {
        let pair = K::generate_from_seed(&filled(index));
        [pair.encapsulation_key.as_ref(), &pair.decapsulation_key].concat()
    });
    both.split_at(K::ENCAPSULATION_KEY_LEN)
}

pub fn public_key<K: Kem>(index: u8) -> &'static [u8] {
    pair::<K>(index).0
}

/// Its public part is the same in every run, and run 1 has another key's secrets.
fn private_key<K: Kem>(probe: &mut Probe, index: u8) -> Vec<u8> {
    let mut key = pair::<K>(index).1.to_vec();
    if Family::of(K::ALGORITHM) == Family::XWing {
        probe.fill_secret(&mut key);
        return key;
    }
    let secrets = pair::<K>(index + u8::from(probe.run() == 1)).1;
    for part in secret_parts(K::ALGORITHM) {
        key[part.clone()].copy_from_slice(&secrets[part.clone()]);
        probe.classify(&mut key[part]);
    }
    key
}

fn key_object<K: Kem>(probe: &mut Probe) -> DecapsulationKey<K> {
    DecapsulationKey::from_bytes(&private_key::<K>(probe, 0)).unwrap()
}

/// Valid for pair number `index` in run 0, and altered in some later runs.
fn ciphertext<K: Kem>(probe: &mut Probe, index: u8) -> K::Ciphertext {
    let valid = |label, coins| {
        let bytes = cached((K::ALGORITHM, label, index), || {
            let sent = hazmat::encapsulate::<K>(public_key::<K>(index), &filled(coins));
            sent.unwrap().ciphertext.as_ref().to_vec()
        });
        *K::Ciphertext::from_slice(bytes).unwrap()
    };
    let (mut ciphertext, last) = (valid("ciphertext", 3), K::CIPHERTEXT_LEN - 1);
    let is_ntru_prime = Family::of(K::ALGORITHM).is_ntru_prime();
    match (is_ntru_prime, probe.run()) {
        (false, 2) | (true, 3) => ciphertext.as_mut()[last] ^= 1,
        (false, 3) => ciphertext = valid("other ciphertext", 4),
        (false, 4) | (true, 1) => ciphertext.as_mut()[0] ^= 1,
        (true, 2) => ciphertext = secret(probe),
        // No encoder writes this.
        (true, 4) => ciphertext = filled(0xff),
        _ => {}
    }
    // `memcheck` then covers every ciphertext.
    if is_ntru_prime {
        probe.classify(ciphertext.as_mut());
    }
    ciphertext
}

/// A fast batch has one more than the widest back end has lanes, so that a full group and a
/// remainder both run.
fn batch<K: Kem, T>(item: impl FnMut(u8) -> T) -> Vec<T> {
    let len = if K::HAS_FAST_BATCHES { 9 } else { 2 };
    (0..len).map(item).collect()
}

pub fn subjects<K: Kem>() -> Vec<Subject> {
    let (name, family) = (K::ALGORITHM.name(), Family::of(K::ALGORITHM));
    let subject = |operation: &str, body| {
        let is_loop = operation.contains("batch") && !K::HAS_FAST_BATCHES
            || operation == "encap-prepared-batch" && name != "x-wing";
        // NTRU Prime's sizes share their code, and these two operations run all of its kernels.
        let is_other_size = family.is_ntru_prime()
            && !name.ends_with("761")
            && !["keygen", "decap"].contains(&operation);
        Subject::new(format!("{name}/{operation}"), body)
            .extra_if(is_loop || is_other_size)
            .skipped_by(if is_loop { &[Method::Trace] } else { &[] })
    };
    let random = |operation: &str, body| subject(operation, body).with(Secrets::Drawn);
    vec![
        random("keygen-random", |probe| {
            probe.observe(K::generate).unwrap();
        }),
        random("keygen-prepared-random", |probe| {
            probe.observe(DecapsulationKey::<K>::generate).unwrap();
        }),
        random("keygen-batch-random", |probe| {
            probe.observe(|| K::generate_batch(2)).unwrap();
        }),
        random("encap-random", |probe| {
            let key = public_key::<K>(0);
            probe.observe(|| K::encapsulate(key)).unwrap();
        }),
        random("encap-prepared-random", |probe| {
            let key = EncapsulationKey::<K>::from_bytes(public_key::<K>(0)).unwrap();
            probe.observe(|| key.encapsulate()).unwrap();
        }),
        random("encap-batch-random", |probe| {
            let key = public_key::<K>(0);
            assert!(probe.observe(|| K::encapsulate_batch(&[key, key]))[1].is_ok());
        }),
        subject("keygen", |probe| {
            let seed = secret(probe);
            let pair = probe.observe(|| K::generate_from_seed(&seed));
            expect_secret_key(probe, K::ALGORITHM, &pair.decapsulation_key);
        }),
        subject("keygen-prepared", |probe| {
            let seed = secret(probe);
            let key = probe.observe(|| DecapsulationKey::<K>::from_seed(&seed));
            expect_secret_key(probe, K::ALGORITHM, &key.to_bytes());
            probe.expect_secret(&key.decapsulate(&filled(9)));
        }),
        subject("keygen-batch", |probe| {
            let seeds = batch::<K, _>(|_| secret(probe));
            for pair in probe.observe(|| K::generate_batch_from_seeds(&seeds)) {
                expect_secret_key(probe, K::ALGORITHM, &pair.decapsulation_key);
            }
        }),
        subject("keygen-prepared-batch", |probe| {
            let seeds = batch::<K, _>(|_| secret(probe));
            for key in probe.observe(|| DecapsulationKey::<K>::batch_from_seeds(&seeds)) {
                expect_secret_key(probe, K::ALGORITHM, &key.to_bytes());
            }
        }),
        subject("load", |probe| {
            let bytes = private_key::<K>(probe, 0);
            let key = probe.observe(|| DecapsulationKey::<K>::from_bytes(&bytes));
            expect_secret_key(probe, K::ALGORITHM, &key.unwrap().to_bytes());
        }),
        subject("check-pair", |probe| {
            let key = key_object::<K>(probe);
            let outcome = probe.observe(|| key.check_pair());
            assert!(outcome.is_ok() || probe.run() == 1);
        }),
        subject("store", |probe| {
            let key = key_object::<K>(probe);
            let bytes = probe.observe_undeclassified(|| key.to_bytes());
            expect_secret_key(probe, K::ALGORITHM, &bytes);
        }),
        subject("clone", |probe| {
            let key = key_object::<K>(probe);
            let copy = probe.observe_undeclassified(|| key.clone());
            expect_secret_key(probe, K::ALGORITHM, &copy.to_bytes());
        }),
        subject("drop", |probe| {
            let mut key = Some(key_object::<K>(probe));
            probe.observe_undeclassified(|| key = None);
        }),
        subject("encap", |probe| {
            let (key, coins) = (public_key::<K>(0), secret(probe));
            let sent = probe.observe(|| hazmat::encapsulate::<K>(key, &coins));
            probe.expect_secret(&sent.unwrap().shared_secret);
        }),
        subject("encap-prepared", |probe| {
            let key = EncapsulationKey::<K>::from_bytes(public_key::<K>(0)).unwrap();
            let coins = secret(probe);
            let sent = probe.observe(|| hazmat::encapsulate_prepared(&key, &coins));
            probe.expect_secret(&sent.shared_secret);
        }),
        subject("encap-batch", |probe| {
            let inputs = batch::<K, _>(|index| (public_key::<K>(index), secret(probe)));
            let items = Vec::from_iter(inputs.iter().map(|(key, coins)| (*key, coins)));
            for sent in probe.observe(|| hazmat::encapsulate_batch::<K>(&items)) {
                probe.expect_secret(&sent.unwrap().shared_secret);
            }
        }),
        // An error must not carry a neighbour's secret into freed memory.
        subject("encap-batch-failing", |probe| {
            let (key, coins) = (public_key::<K>(0), secret(probe));
            let out_of_range = vec![0xff; key.len()];
            let items = [key, &out_of_range, key, &key[1..]].map(|key| (key, &coins));
            probe.observe(|| {
                let mut results = hazmat::encapsulate_batch::<K>(&items);
                assert!(results[3].is_err());
                for sent in results.iter_mut().flatten() {
                    quincunx::internals::kernel::wipe::wipe(sent.ciphertext.as_mut());
                }
            });
        }),
        subject("decap-batch-failing", |probe| {
            let (key, sent) = (private_key::<K>(probe, 0), ciphertext::<K>(probe, 0));
            let items = [sent.as_ref(), &[]].map(|sent| (&key[..], sent));
            probe.observe(|| assert!(K::decapsulate_batch(&items)[1].is_err()));
        }),
        subject("encap-prepared-batch", |probe| {
            let key = EncapsulationKey::<K>::from_bytes(public_key::<K>(0)).unwrap();
            let coins = batch::<K, _>(|_| secret(probe));
            let items = Vec::from_iter(coins.iter().map(|coins| (&key, coins)));
            for sent in probe.observe(|| hazmat::encapsulate_prepared_batch(&items)) {
                probe.expect_secret(&sent.shared_secret);
            }
        }),
        subject("decap-prepared-batch", |probe| {
            let key = key_object::<K>(probe);
            let ciphertexts = batch::<K, _>(|_| ciphertext::<K>(probe, 0));
            let items = Vec::from_iter(&ciphertexts);
            for secret in probe.observe_undeclassified(|| key.decapsulate_batch(&items)) {
                probe.expect_secret(&secret);
            }
        }),
        subject("decap", |probe| {
            let (key, ciphertext) = (private_key::<K>(probe, 0), ciphertext::<K>(probe, 0));
            // The checks of the key declassify their verdicts; `decap-prepared` covers the rest.
            let secret = probe.observe(|| K::decapsulate(&key, ciphertext.as_ref()));
            probe.expect_secret(&secret.unwrap());
        }),
        subject("decap-prepared", |probe| {
            let (key, ciphertext) = (key_object::<K>(probe), ciphertext::<K>(probe, 0));
            let secret = probe.observe_undeclassified(|| key.decapsulate(&ciphertext));
            probe.expect_secret(&secret);
        }),
        subject("decap-batch", |probe| {
            let inputs = batch::<K, _>(|i| (private_key::<K>(probe, i), ciphertext::<K>(probe, i)));
            let items = Vec::from_iter(inputs.iter().map(|(key, sent)| (&key[..], sent.as_ref())));
            for secret in probe.observe(|| K::decapsulate_batch(&items)) {
                probe.expect_secret(&secret.unwrap());
            }
        }),
        #[cfg(feature = "everything")]
        random("encap-dynamic-random", |probe| {
            let key = PublicKey::parse_as(K::ALGORITHM, public_key::<K>(0)).unwrap();
            probe.observe(|| key.encapsulate()).unwrap();
        }),
        #[cfg(feature = "everything")]
        subject("decap-dynamic", |probe| {
            let key = PrivateKey::from(&key_object::<K>(probe));
            let ciphertext = ciphertext::<K>(probe, 0);
            let secret = probe.observe_undeclassified(|| key.decapsulate(ciphertext.as_ref()));
            probe.expect_secret(&secret.unwrap());
        }),
        #[cfg(feature = "everything")]
        subject("load-der", load_der::<K>),
    ]
    .into_iter()
    // Only ML-KEM's files can hold an expanded key in DER.
    .filter(|subject| family == Family::MlKem || !subject.name.ends_with("/load-der"))
    .collect()
}

#[cfg(feature = "everything")]
fn load_der<K: Kem>(probe: &mut Probe) {
    let template = PrivateKey::from_seed(K::ALGORITHM, &[0; 64]).unwrap();
    let mut der = template.to_der(PrivateForm::Expanded).unwrap().to_vec();
    let start = der.len() - K::DECAPSULATION_KEY_LEN;
    der[start..].copy_from_slice(&private_key::<K>(probe, 0));
    match probe.observe(|| PrivateKey::parse(&der)) {
        Ok(key) => expect_secret_key(probe, K::ALGORITHM, key.as_raw()),
        Err(error) => assert!(probe.run() == 1, "{error}"),
    }
}
