//! The operations of every signature scheme.

#[cfg(feature = "everything")]
use quincunx::keyfile::{PrivateKey, SignOptions};
use quincunx::signature::{SigningKey, VerifyingKey, hazmat};
use quincunx::{Algorithm, SignatureScheme};

use super::cache::cached;
use super::{Family, Secrets, Subject, expect_secret_key, secret_parts};
use crate::check::Method;
use crate::probe::Probe;

/// The rest of Falcon and GPV is too long to trace under an emulator. Their kernels are sampled.
pub const SAMPLED: &[&str] = &[
    // Both η, both γ₁, both γ₂ and both signing loops.
    "ml-dsa-44/keygen",
    "ml-dsa-44/sign-batch",
    "ml-dsa-65/keygen",
    "ml-dsa-65/sign-prepared",
    "falcon-512/load",
];

/// One more than the attempts that run side by side, so that a station is refilled and one idles.
const BATCH: usize = 3;

/// ML-DSA's seed and rnd in run 0, whose accept and reject bits the other runs replay.
const PINNED: [u8; 32] = [1; 32];

/// With `PINNED`, each of ML-DSA's takes three attempts: the norm check of Algorithm 7's line 23
/// rejects one, and the hint check of line 28 another.
pub fn message<S: SignatureScheme>() -> &'static [u8] {
    match S::ALGORITHM {
        Algorithm::MlDsa44 => b"765",
        Algorithm::MlDsa65 => b"4675",
        Algorithm::MlDsa87 => b"3732",
        _ => b"message",
    }
}

/// ML-DSA declassifies only its hints, and no set has those before byte 2336.
pub fn expect_signature<S: SignatureScheme>(probe: &Probe, signature: impl AsRef<[u8]>) {
    if Family::of(S::ALGORITHM) == Family::MlDsa {
        probe.expect_secret(&signature.as_ref()[..2336]);
    }
}

fn coins<S: SignatureScheme>(probe: &mut Probe) -> [u8; 32] {
    let mut bytes = probe.secret();
    if probe.run() == 0 && Family::of(S::ALGORITHM) == Family::MlDsa {
        bytes = PINNED;
        probe.classify(&mut bytes);
    }
    bytes
}

/// The public and the private key of a seed that repeats `byte`.
fn pair<S: SignatureScheme>(byte: u8) -> (&'static [u8], &'static [u8]) {
    let both = cached((S::ALGORITHM, "pair", byte), || {
        let pair = S::generate_from_seed(&[byte; 32]);
        [pair.verifying_key.as_ref(), &pair.signing_key].concat()
    });
    both.split_at(S::VERIFYING_KEY_LEN)
}

/// An ML-DSA key whose ρ and tr are the same in every run, so only run 0's is consistent.
fn spliced_key<S: SignatureScheme>(probe: &mut Probe) -> Vec<u8> {
    let mut key = pair::<S>(PINNED[0]).1.to_vec();
    let other = S::generate_from_seed(&coins::<S>(probe)).signing_key;
    for part in secret_parts(S::ALGORITHM) {
        key[part.clone()].copy_from_slice(&other[part.clone()]);
        probe.classify(&mut key[part]);
    }
    key
}

/// A key that loads in every run.
fn key_bytes<S: SignatureScheme>(probe: &mut Probe) -> Vec<u8> {
    let (family, run) = (Family::of(S::ALGORITHM), probe.run() as u8);
    let (byte, parts) = match family {
        Family::Gpv => return key_object::<S>(probe).to_bytes().to_vec(),
        // Even the header is marked.
        Family::Falcon => (run, [0..S::SIGNING_KEY_LEN, 0..0]),
        // `memcheck` replays no verdict, so there each run has a consistent key of its own.
        Family::MlDsa if crate::memcheck::is_running() => {
            (PINNED[0] + run, secret_parts(S::ALGORITHM))
        }
        _ => return spliced_key::<S>(probe),
    };
    let mut key = pair::<S>(byte).1.to_vec();
    for part in parts {
        probe.classify(&mut key[part]);
    }
    key
}

/// A secret key with the same public values in every run.
pub fn key_object<S: SignatureScheme>(probe: &mut Probe) -> SigningKey<S> {
    if Family::of(S::ALGORITHM) == Family::Gpv {
        let seed = probe.secret();
        return probe.with_same_public_values(|| SigningKey::from_seed(&seed));
    }
    let bytes = key_bytes::<S>(probe);
    let key = probe.with_same_public_values(|| SigningKey::from_bytes(&bytes));
    key.unwrap()
}

/// ML-DSA leaves its public key unwiped, and that follows from all of its secrets but K.
fn key_to_drop<S: SignatureScheme>(probe: &mut Probe) -> SigningKey<S> {
    if Family::of(S::ALGORITHM) != Family::MlDsa {
        return key_object(probe);
    }
    let (mut bytes, [k, vectors]) = (pair::<S>(PINNED[0]).1.to_vec(), secret_parts(S::ALGORITHM));
    probe.fill_secret(&mut bytes[k]);
    probe.classify(&mut bytes[vectors]);
    SigningKey::from_bytes(&bytes).unwrap()
}

fn key_and_signature<S: SignatureScheme>() -> (&'static [u8], &'static [u8]) {
    let (public, private) = pair::<S>(PINNED[0]);
    let signature = cached((S::ALGORITHM, "signature", 0), || {
        let signature = hazmat::sign::<S>(private, message::<S>(), b"", &PINNED);
        signature.unwrap().as_ref().to_vec()
    });
    (public, signature)
}

/// Whether an operation is left to `--full`. The sets of a family share their code, so Falcon-1024
/// keeps those that reach the deepest stacks.
pub fn is_extra(algorithm: Algorithm, operation: &str) -> bool {
    let has = |parts: &[&str]| parts.iter().any(|part| operation.contains(part));
    match Family::of(algorithm) {
        Family::MlDsa => algorithm != Algorithm::MlDsa44 && has(&["dynamic", "drop", "-mu"]),
        Family::Falcon if algorithm.name() == "falcon-512" => {
            has(&["batch", "dynamic", "load-public", "verify-prepared"])
        }
        Family::Falcon => !["keygen-prepared", "sign"].contains(&operation),
        _ => {
            has(&["batch", "dynamic", "load-public", "verify", "clone", "drop"])
                || ["keygen", "sign", "sign-random"].contains(&operation)
        }
    }
}

pub fn subject<S: SignatureScheme>(operation: &str, body: fn(&mut Probe)) -> Subject {
    let is_loop = operation.contains("batch") && !S::HAS_FAST_BATCHES;
    Subject::new(format!("{}/{operation}", S::ALGORITHM), body)
        .extra_if(is_extra(S::ALGORITHM, operation))
        .skipped_by(if is_loop { &[Method::Trace] } else { &[] })
}

pub fn subjects<S: SignatureScheme>() -> Vec<Subject> {
    let subject = subject::<S>;
    let random = |operation: &str, body| subject(operation, body).with(Secrets::Drawn);
    let public = |operation: &str, body| subject(operation, body).with(Secrets::None);
    vec![
        random("keygen-random", |probe| {
            probe.observe(S::generate).unwrap();
        }),
        random("keygen-prepared-random", |probe| {
            probe.observe(SigningKey::<S>::generate).unwrap();
        }),
        random("sign-random", |probe| {
            let key = key_bytes::<S>(probe);
            let signature = probe.observe(|| S::sign(&key, message::<S>(), b""));
            signature.unwrap();
        }),
        random("sign-prepared-random", |probe| {
            let key = key_object::<S>(probe);
            probe.observe(|| key.sign(message::<S>(), b"")).unwrap();
        }),
        random("sign-batch-random", |probe| {
            let key = key_bytes::<S>(probe);
            let items = [(&key[..], message::<S>(), &b""[..]); 2];
            assert!(probe.observe(|| S::sign_batch(&items))[1].is_ok());
        }),
        #[cfg(feature = "everything")]
        random("sign-dynamic-random", |probe| {
            let key = PrivateKey::from(&key_object::<S>(probe));
            let signature = probe.observe(|| key.sign_with(message::<S>(), SignOptions::new()));
            signature.unwrap();
        }),
        #[cfg(feature = "everything")]
        random("sign-batch-dynamic-random", |probe| {
            let key = PrivateKey::from(&key_object::<S>(probe));
            let messages = [message::<S>(); BATCH];
            let signatures = probe.observe(|| key.sign_batch(&messages, SignOptions::new()));
            assert_eq!(signatures.unwrap().len(), BATCH);
        }),
        subject("keygen", |probe| {
            let seed = probe.secret();
            let pair = probe.observe(|| S::generate_from_seed(&seed));
            expect_secret_key(probe, S::ALGORITHM, &pair.signing_key);
        }),
        subject("keygen-prepared", |probe| {
            let seed = probe.secret();
            let key = probe.observe(|| SigningKey::<S>::from_seed(&seed));
            expect_secret_key(probe, S::ALGORITHM, &key.to_bytes());
        }),
        subject("load", |probe| {
            let is_spliced = Family::of(S::ALGORITHM) == Family::MlDsa;
            let bytes = match is_spliced {
                true => spliced_key::<S>(probe),
                false => key_bytes::<S>(probe),
            };
            match probe.observe(|| SigningKey::<S>::from_bytes(&bytes)) {
                Ok(key) => expect_secret_key(probe, S::ALGORITHM, &key.to_bytes()),
                Err(error) => assert!(is_spliced && probe.run() != 0, "{error}"),
            }
        }),
        subject("clone", |probe| {
            let key = key_object::<S>(probe);
            let copy = probe.observe_undeclassified(|| key.clone());
            expect_secret_key(probe, S::ALGORITHM, &copy.to_bytes());
        }),
        subject("store", |probe| {
            let key = key_object::<S>(probe);
            let bytes = probe.observe_undeclassified(|| key.to_bytes());
            expect_secret_key(probe, S::ALGORITHM, &bytes);
        }),
        subject("drop", |probe| {
            let mut key = Some(key_to_drop::<S>(probe));
            probe.observe_undeclassified(|| key = None);
        }),
        subject("sign", |probe| {
            let (key, coins) = (key_bytes::<S>(probe), coins::<S>(probe));
            let signature = probe.observe(|| hazmat::sign::<S>(&key, message::<S>(), b"", &coins));
            expect_signature::<S>(probe, signature.unwrap());
        }),
        subject("sign-prepared", |probe| {
            let (key, coins) = (key_object::<S>(probe), coins::<S>(probe));
            let signed = probe.observe(|| hazmat::sign_prepared(&key, message::<S>(), b"", &coins));
            expect_signature::<S>(probe, signed.unwrap());
        }),
        subject("sign-batch", |probe| {
            let inputs = [(); BATCH].map(|()| (key_bytes::<S>(probe), coins::<S>(probe)));
            let items = inputs
                .each_ref()
                .map(|(key, coins)| (&key[..], message::<S>(), &b""[..], coins));
            for signature in probe.observe(|| hazmat::sign_batch::<S>(&items)) {
                expect_signature::<S>(probe, signature.unwrap());
            }
        }),
        public("load-public", |probe| {
            let (bytes, _) = key_and_signature::<S>();
            let key = probe.observe(|| VerifyingKey::<S>::from_bytes(bytes));
            key.unwrap();
        }),
        public("verify", |probe| {
            let (key, signature) = key_and_signature::<S>();
            let outcome = probe.observe(|| S::verify(key, message::<S>(), b"", signature));
            outcome.unwrap();
        }),
        public("verify-prepared", |probe| {
            let (bytes, signature) = key_and_signature::<S>();
            let key = VerifyingKey::<S>::from_bytes(bytes).unwrap();
            let outcome = probe.observe(|| key.verify(message::<S>(), b"", signature));
            outcome.unwrap();
        }),
        public("verify-batch", |probe| {
            let (key, signature) = key_and_signature::<S>();
            let items = [(key, message::<S>(), &b""[..], signature); BATCH];
            assert!(probe.observe(|| S::verify_batch(&items))[BATCH - 1].is_ok());
        }),
    ]
}
