//! The generator under each cipher, and its samplers.

use quincunx::sample::Cipher;
use quincunx::{Ring, Rng};

use super::{Secrets, Subject};
use crate::probe::Probe;

/// Between them, these run each kernel that a back end has of its own.
pub const SAMPLED: &[&str] = &[
    "rng/aes",
    "rng/sha256",
    "rng/uniform-16",
    "rng/uniform-32",
    "rng/uniform-64",
    "rng/binomial",
];

/// A generator with a secret seed, and some bytes in its buffer.
fn generator(probe: &mut Probe, cipher: Cipher) -> Rng {
    let mut rng = Rng::from_seed_with(cipher, &probe.secret());
    rng.fill_bytes(&mut [0; 3]);
    rng
}

/// A read of `len` bytes. A long one takes from the buffer, makes batches in place, and refills.
fn read(probe: &mut Probe, cipher: Cipher, len: usize) {
    let (mut rng, mut bytes) = (generator(probe, cipher), vec![0; len]);
    probe.observe(|| rng.fill_bytes(&mut bytes));
    probe.expect_secret(&bytes);
}

fn sample<R>(probe: &mut Probe, sampler: impl FnOnce(&mut Rng) -> R) -> R {
    let mut rng = generator(probe, Cipher::default());
    probe.observe(|| sampler(&mut rng))
}

fn uniform(probe: &mut Probe, q: u64) {
    let values = sample(probe, |rng| rng.uniform(100, q)).unwrap();
    let low_bytes: Vec<u8> = values.iter().map(|&value| value as u8).collect();
    probe.expect_secret(&low_bytes);
}

fn element(probe: &mut Probe, q: &str, sampler: impl Fn(&Ring, &mut Rng) -> quincunx::Poly) {
    let ring = Ring::with_modulus(64, &q.parse().unwrap()).unwrap();
    // A thread's first call allocates its scratch space.
    sampler(&ring, &mut Rng::from_seed(&[0; 32]));
    let poly = sample(probe, |rng| sampler(&ring, rng));
    probe.expect_secret(&[poly.coefficients()[0] as u8]);
}

/// 2^127 + 45, which rejects almost half of its candidates.
pub const WIDE: &str = "170141183460469231731687303715884105773";

pub fn subjects() -> Vec<Subject> {
    let subject = |operation: &str, body| Subject::new(format!("rng/{operation}"), body);
    vec![
        subject("seed", |probe| {
            let seed = probe.secret();
            probe.observe(|| Rng::from_seed(&seed));
        }),
        subject("seed-random", |probe| {
            Rng::from_system().expect("the first call sets up fork detection");
            probe.observe(Rng::from_system).unwrap();
        })
        .with(Secrets::Drawn),
        subject("child", |probe| drop(sample(probe, |rng| rng.child(1)))),
        subject("named-child", |probe| {
            drop(sample(probe, |rng| rng.named_child("noise")))
        }),
        subject("from-hash", |probe| {
            let data: [u8; 200] = probe.secret();
            let (mut rng, mut bytes) =
                (probe.observe(|| Rng::from_hash(&data, b"domain")), [0; 16]);
            rng.fill_bytes(&mut bytes);
            probe.expect_secret(&bytes);
        }),
        subject("random", |probe| {
            let mut reals = vec![0.0; 47];
            sample(probe, |rng| rng.fill_random(&mut reals));
            probe.expect_secret(&Vec::from_iter(
                reals.iter().map(|x| (x.to_bits() >> 32) as u8),
            ));
        }),
        subject("drop", |probe| {
            let seed = probe.secret();
            probe.observe(|| Rng::from_seed(&seed).fill_bytes(&mut [0]));
        }),
        subject("buffered", |probe| read(probe, Cipher::default(), 100)),
        subject("aes", |probe| read(probe, Cipher::Aes256Ctr, 1100)),
        subject("chacha20", |probe| read(probe, Cipher::ChaCha20, 1100)),
        subject("sha256", |probe| read(probe, Cipher::Sha256, 1100)),
        subject("shake256", |probe| read(probe, Cipher::Shake256, 2100)),
        subject("uniform-16", |probe| uniform(probe, 12289)),
        subject("uniform-32", |probe| uniform(probe, (3 << 28) + 1)),
        subject("uniform-64", |probe| uniform(probe, (3 << 62) + 1)),
        subject("binomial", |probe| {
            drop(sample(probe, |rng| rng.binomial(100, 21)))
        }),
        subject("ternary", |probe| {
            drop(sample(probe, |rng| rng.ternary(1100)))
        }),
        subject("ternary-shake256", |probe| {
            // The deepest stack of any sampler and cipher.
            let mut rng = generator(probe, Cipher::Shake256);
            probe.observe(|| rng.ternary(1100)).unwrap();
        }),
        subject("ring-uniform", |probe| {
            element(probe, "12289", Ring::uniform)
        }),
        subject("ring-uniform-wide", |probe| {
            element(probe, WIDE, Ring::uniform)
        }),
        subject("ring-binomial", |probe| {
            element(probe, "12289", |ring, rng| ring.binomial(2, rng).unwrap())
        }),
        subject("ring-ternary-wide", |probe| {
            element(probe, WIDE, Ring::ternary)
        }),
    ]
}
