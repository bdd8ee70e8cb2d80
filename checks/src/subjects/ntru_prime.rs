//! The secret operations of Streamlined NTRU Prime and NTRU LPRime, for each parameter set.

use std::ops::Range;
use std::sync::LazyLock;

use quincunx::Rng;
use quincunx::internals::kernel::ntru_prime::{Field, Kernels, Poly};

use super::{Secrets, Subject};
use crate::check::Method;
use crate::probe::Probe;

/// Between them, these run every kernel. Key generation is too long under emulation.
pub const SAMPLED: &[&str] = &["sntrup/inversions", "sntrup761/decap", "ntrulpr761/decap"];

/// The kernels that only key generation runs, at a small degree.
fn inversions(probe: &mut Probe) {
    const P: usize = 101;
    let (kernels, field) = (Kernels::selected(), const { Field::new(P, 4591) });
    let words: [[u8; 4]; P] = std::array::from_fn(|_| probe.secret());
    let [mut small, mut modulo_3, mut modulo_q] = [Poly::<1>::ZERO; 3];
    probe.observe_undeclassified(|| {
        kernels.small_from_words(&mut small, &words);
        kernels.invert_triple(&mut modulo_q, &small, &field);
        kernels.invert_small(&mut modulo_3, &small[..P])
    });
    probe.expect_secret(&[modulo_3[0] as u8, modulo_q[0] as u8]);
}

/// A caller's source of secret bytes, for the specification's sampling.
fn source(probe: &mut Probe) -> Rng {
    Rng::from_seed(&probe.secret())
}

/// Leaves run 0 valid. Runs 1 and 3 get one bit altered, run 2 random bytes, and run 4 all ones,
/// which no encoder writes. It is marked secret, so that `memcheck` covers every ciphertext.
fn vary<const N: usize>(probe: &mut Probe, mut ciphertext: [u8; N]) -> [u8; N] {
    match probe.run() {
        1 => ciphertext[0] ^= 1,
        2 => ciphertext = probe.secret(),
        3 => ciphertext[N - 1] ^= 1,
        4 => ciphertext = [0xff; N],
        _ => {}
    }
    probe.classify(&mut ciphertext);
    ciphertext
}

macro_rules! parameter_set {
    ($set:ident, $p:literal, $small_elements:literal) => {{
        use quincunx::$set::*;

        /// A decapsulation key is its small elements, the encapsulation key, ρ, and a hash.
        const SMALL: Range<usize> = 0..$small_elements * usize::div_ceil($p, 4);
        const RHO: Range<usize> = SMALL.end + ENCAPSULATION_KEY_LEN..DECAPSULATION_KEY_LEN - 32;

        /// Made once, since key generation is slow under valgrind and Bochs.
        static PAIRS: LazyLock<[KeyPair; 2]> =
            LazyLock::new(|| [1, 2].map(|byte| generate_from_seed(&[byte; 32])));
        static VALID: LazyLock<Ciphertext> = LazyLock::new(|| {
            let sent = hazmat::encapsulate(&public_key(), &[3; 32]);
            sent.unwrap().ciphertext
        });

        fn public_key() -> [u8; ENCAPSULATION_KEY_LEN] {
            PAIRS[0].encapsulation_key
        }

        /// Its public part is the same in every run, and run 1 has another key's secrets.
        fn private_key(probe: &Probe) -> [u8; DECAPSULATION_KEY_LEN] {
            let mut key = *PAIRS[0].decapsulation_key.as_bytes();
            let secrets = &PAIRS[usize::from(probe.run() == 1)].decapsulation_key;
            for part in [SMALL, RHO] {
                key[part.clone()].copy_from_slice(&secrets[part.clone()]);
                probe.classify(&mut key[part]);
            }
            key
        }

        let name = stringify!($set);
        // The sizes share their code, and these two operations run all of its kernels.
        let subject = |operation: &str, body| Subject {
            is_extra: $p != 761 && !["keygen", "decap"].contains(&operation),
            ..Subject::new(format!("{name}/{operation}"), body)
        };
        let random = |operation: &str, body| subject(operation, body).with(Secrets::Drawn);
        [
            random("keygen-random", |probe| {
                probe.observe(generate).unwrap();
            }),
            random("keygen-prepared-random", |probe| {
                probe.observe(DecapsulationKey::generate).unwrap();
            }),
            random("encap-random", |probe| {
                let key = public_key();
                probe.observe(|| encapsulate(&key)).unwrap();
            }),
            random("encap-prepared-random", |probe| {
                let key = EncapsulationKey::from_bytes(&public_key()).unwrap();
                probe.observe(|| key.encapsulate()).unwrap();
            }),
            subject("keygen", |probe| {
                let seed = probe.secret();
                let pair = probe.observe(|| generate_from_seed(&seed));
                probe.expect_secret(&pair.decapsulation_key[SMALL]);
                probe.expect_secret(&pair.decapsulation_key[RHO]);
            }),
            subject("keygen-prepared", |probe| {
                let seed = probe.secret();
                let key = probe.observe(|| DecapsulationKey::from_seed(&seed));
                probe.expect_secret(&key.to_bytes()[SMALL]);
            }),
            subject("keygen-as-specified", |probe| {
                let mut rng = source(probe);
                let pair = probe.observe(|| {
                    hazmat::generate_as_specified(|out| rng.fill_bytes(out)).expect("uniform bytes")
                });
                probe.expect_secret(&pair.decapsulation_key[SMALL]);
            }),
            subject("load", |probe| {
                let bytes = private_key(probe);
                let key = probe.observe(|| DecapsulationKey::from_bytes(&bytes));
                probe.expect_secret(&key.unwrap().to_bytes()[SMALL]);
            }),
            subject("check-pair", |probe| {
                let key = DecapsulationKey::from_bytes(&private_key(probe)).unwrap();
                let outcome = probe.observe(|| key.check_pair());
                assert!(outcome.is_ok() || probe.run() == 1);
            }),
            subject("store", |probe| {
                let key = DecapsulationKey::from_bytes(&private_key(probe)).unwrap();
                let bytes = probe.observe(|| key.to_bytes());
                probe.expect_secret(&bytes[SMALL]);
            }),
            subject("encap", |probe| {
                let (key, coins) = (public_key(), probe.secret());
                let sent = probe.observe(|| hazmat::encapsulate(&key, &coins)).unwrap();
                probe.expect_secret(&sent.shared_secret);
            }),
            subject("encap-prepared", |probe| {
                let key = EncapsulationKey::from_bytes(&public_key()).unwrap();
                let coins = probe.secret();
                let sent = probe.observe(|| hazmat::encapsulate_prepared(&key, &coins));
                probe.expect_secret(&sent.shared_secret);
            }),
            subject("encap-as-specified", |probe| {
                let (key, mut rng) = (public_key(), source(probe));
                let random = |out: &mut [u8]| rng.fill_bytes(out);
                let sent = probe.observe(|| hazmat::encapsulate_as_specified(&key, random));
                probe.expect_secret(&sent.unwrap().shared_secret);
            }),
            subject("decap", |probe| {
                let (key, ciphertext) = (private_key(probe), vary(probe, *VALID));
                // The checks of the key declassify their verdicts; `decap-prepared` covers the rest.
                let secret = probe.observe(|| decapsulate(&key, &ciphertext));
                probe.expect_secret(&secret.unwrap());
            }),
            subject("decap-prepared", |probe| {
                let key = DecapsulationKey::from_bytes(&private_key(probe)).unwrap();
                let ciphertext = vary(probe, *VALID);
                let secret = probe.observe_undeclassified(|| key.decapsulate(&ciphertext));
                probe.expect_secret(&secret);
            }),
        ]
    }};
}

pub fn subjects() -> Vec<Subject> {
    let sets = [
        parameter_set!(sntrup653, 653, 2),
        parameter_set!(sntrup761, 761, 2),
        parameter_set!(sntrup857, 857, 2),
        parameter_set!(sntrup953, 953, 2),
        parameter_set!(sntrup1013, 1013, 2),
        parameter_set!(sntrup1277, 1277, 2),
        parameter_set!(ntrulpr653, 653, 1),
        parameter_set!(ntrulpr761, 761, 1),
        parameter_set!(ntrulpr857, 857, 1),
        parameter_set!(ntrulpr953, 953, 1),
        parameter_set!(ntrulpr1013, 1013, 1),
        parameter_set!(ntrulpr1277, 1277, 1),
    ];
    // A bare kernel leaves the wiping to its caller.
    let kernels = Subject::new("sntrup/inversions", inversions).skipped_by(&[Method::Residue]);
    sets.into_iter().flatten().chain([kernels]).collect()
}
