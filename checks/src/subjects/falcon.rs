//! Falcon's operations, for both degrees.

use quincunx::internals::kernel::falcon::{Kernels, PRIMES, TO_MONTGOMERY, Twiddles};

use super::{Secrets, Subject};
use crate::check::Method;
use crate::heap;
use crate::probe::Probe;

/// Key generation and signing are too long to trace under an emulator. These run most of their kernels.
pub const SAMPLED: &[&str] = &["falcon-512/load", "falcon/residues"];

const MESSAGE: &[u8] = b"message";

macro_rules! parameter_set {
    ($set:ident, $name:literal) => {{
        use std::sync::OnceLock;

        use quincunx::$set::*;

        use crate::probe::RUNS;

        /// A real key for each run.
        fn key_bytes(probe: &mut Probe) -> [u8; SIGNING_KEY_LEN] {
            static KEYS: [OnceLock<[u8; SIGNING_KEY_LEN]>; RUNS] =
                [const { OnceLock::new() }; RUNS];
            let make = || {
                let pair = generate_from_seed(&[probe.run() as u8; SEED_LEN]);
                quincunx::ring::free_scratch();
                *pair.signing_key.as_bytes()
            };
            // Only a first use allocates, so it must leave nothing in the arena or the scratch space.
            let mut key = *heap::with_arena(false, || KEYS[probe.run()].get_or_init(make));
            probe.classify(&mut key);
            key
        }

        /// A key with a secret basis, and the same public values in every run.
        fn key_object(probe: &mut Probe) -> SigningKey {
            let bytes = key_bytes(probe);
            probe
                .with_same_public_values(|| SigningKey::from_bytes(&bytes))
                .unwrap()
        }

        fn key_and_signature(probe: &mut Probe) -> ([u8; VERIFYING_KEY_LEN], Vec<u8>) {
            let key = key_object(probe);
            let sign = || hazmat::sign_prepared(&key, MESSAGE, b"", &[0; 32]).unwrap();
            (
                key.verifying_key().to_bytes(),
                probe.with_same_public_values(sign),
            )
        }

        // The degrees share their code, and these operations reach the deepest stacks.
        let subject = |operation: &str, body| Subject {
            is_extra: $name != "falcon-512" && !["keygen-prepared", "sign"].contains(&operation),
            ..Subject::new(format!("{}/{operation}", $name), body)
        };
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
                let key = key_bytes(probe);
                probe.observe(|| sign(&key, MESSAGE, b"")).unwrap();
            }),
            random("sign-prepared-random", |probe| {
                let key = key_object(probe);
                probe.observe(|| key.sign(MESSAGE, b"")).unwrap();
            }),
            random("sign-stream-random", |probe| {
                let key = key_object(probe);
                let in_pieces = || {
                    let mut signer = key.signer(b"")?;
                    MESSAGE.chunks(4).for_each(|piece| signer.update(piece));
                    signer.finish_as(quincunx::falcon::Format::Padded)
                };
                probe.observe(in_pieces).unwrap();
            }),
            subject("keygen", |probe| {
                let seed = probe.secret();
                let pair = probe.observe(|| generate_from_seed(&seed));
                probe.expect_secret(&pair.signing_key[1..]);
            }),
            subject("keygen-prepared", |probe| {
                let seed = probe.secret();
                let key = probe.observe(|| SigningKey::from_seed(&seed));
                probe.expect_secret(&key.to_bytes()[1..]);
            }),
            subject("load", |probe| {
                let bytes = key_bytes(probe);
                let key = probe.observe(|| SigningKey::from_bytes(&bytes));
                probe.expect_secret(&key.unwrap().to_bytes()[1..]);
            }),
            subject("clone", |probe| {
                let key = key_object(probe);
                let copy = probe.observe(|| key.clone());
                probe.expect_secret(&copy.to_bytes()[1..]);
            }),
            subject("store", |probe| {
                let key = key_object(probe);
                let bytes = probe.observe_undeclassified(|| key.to_bytes());
                probe.expect_secret(&bytes[1..]);
            }),
            subject("drop", |probe| {
                let mut key = Some(key_object(probe));
                probe.observe_undeclassified(|| key = None);
            }),
            subject("sign", |probe| {
                let (key, coins) = (key_bytes(probe), probe.secret());
                probe
                    .observe(|| hazmat::sign(&key, MESSAGE, b"", &coins))
                    .unwrap();
            }),
            subject("sign-prepared", |probe| {
                let (key, coins) = (key_object(probe), probe.secret());
                probe
                    .observe(|| hazmat::sign_prepared(&key, MESSAGE, b"", &coins))
                    .unwrap();
            }),
            public("verify", |probe| {
                let (key, signature) = key_and_signature(probe);
                probe
                    .observe(|| verify(&key, MESSAGE, b"", &signature))
                    .unwrap();
            }),
        ]
    }};
}

/// One level of the solver's descent and of its lift, at a small degree.
fn residues(probe: &mut Probe) {
    const N: usize = 8;
    let terms = probe.secret::<N>().map(|byte| i32::from(byte as i8));
    let (kernels, twiddles) = (Kernels::selected(), Twiddles::new());
    let [mut f, mut norm, mut lifted] = [N, N / 2, N].map(|n| vec![0; n * PRIMES.len()]);
    probe.observe_undeclassified(|| {
        kernels.residue_add_scale(&mut f, &terms, &TO_MONTGOMERY);
        kernels.residue_ntt(&mut f, &twiddles);
        kernels.residue_norm(&mut norm, &f);
        kernels.residue_lift(&mut lifted, &norm, &f, &f);
        kernels.residue_inverse_ntt(&mut lifted, &twiddles);
    });
    probe.expect_secret(&Vec::from_iter(lifted.iter().map(|&x| x as u8)));
}

pub fn subjects() -> Vec<Subject> {
    let sets = [
        parameter_set!(falcon_512, "falcon-512"),
        parameter_set!(falcon_1024, "falcon-1024"),
    ];
    // A bare kernel leaves the wiping to its caller.
    let kernels = Subject::new("falcon/residues", residues).skipped_by(&[Method::Residue]);
    sets.into_iter().flatten().chain([kernels]).collect()
}
