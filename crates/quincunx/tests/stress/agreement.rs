//! The back ends that this CPU runs give the same bytes, on inputs that are new in each run.
//!
//! A process keeps one back end, so the test runs itself again under each. To repeat a failure,
//! set `QUINCUNX_TEST_SEED` to the seed that it printed.

use std::env;
use std::hash::{BuildHasher, RandomState};
use std::process::Command;

use quincunx::newhope::{self, Generator};
use quincunx::ring::Natural;
use quincunx::sample::{Cipher, FixedWeight, Gaussian, Signs, WeightMethod};
use quincunx::trapdoor::Parameters;
use quincunx::{Poly, Ring, Rng, Trapdoor, ibe_2048, ml_kem_768, x25519_ml_kem_768};
use sha2::{Digest, Sha256};
use testdata::Random;

const SEED: &str = "QUINCUNX_TEST_SEED";
const IS_CHILD: &str = "QUINCUNX_TEST_PRINT_DIGESTS";
const BACKENDS: [&str; 5] = ["portable", "avx2", "avx512", "neon", "sve"];

#[test]
fn all_back_ends_agree_on_random_inputs() {
    let fresh = || RandomState::new().hash_one(0);
    let seed = env::var(SEED).map_or_else(|_| fresh(), |text| text.parse().expect(SEED));
    if env::var_os(IS_CHILD).is_some() {
        return print_digests(seed);
    }
    println!("{SEED}={seed}");
    let results = BACKENDS.map(|backend| Some((backend, digests_on(backend, seed)?)));
    let [Some((_, portable)), others @ ..] = results else {
        panic!("every CPU runs the portable back end");
    };
    assert_eq!(portable.len(), SUBJECTS.len());
    let compared = Vec::from_iter(others.iter().flatten().map(|(backend, _)| backend));
    testdata::note(format!(
        "compared with portable: {compared:?}; this CPU runs no other"
    ));
    for (backend, digests) in others.into_iter().flatten() {
        assert_eq!(digests.len(), portable.len());
        for (digest, expected) in digests.iter().zip(&portable) {
            assert_eq!(digest, expected, "on {backend}, with {SEED}={seed}");
        }
    }
}

/// `None` if the CPU cannot run `backend`.
fn digests_on(backend: &str, seed: u64) -> Option<Vec<String>> {
    let output = Command::new(env::current_exe().unwrap())
        .args(["all_back_ends_agree", "--nocapture"])
        .envs([
            (SEED, &*seed.to_string()),
            (IS_CHILD, "1"),
            ("QUINCUNX_BACKEND", backend),
        ])
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "on {backend}: {errors}");
    let mut lines = errors.lines().map(String::from);
    assert_eq!(lines.next()?, backend);
    Some(lines.collect())
}

/// On standard error, which the test harness does not write to.
fn print_digests(seed: u64) {
    let Ok(backend) = quincunx::backend() else {
        return;
    };
    eprintln!("{backend}");
    let mut random = Random::new(seed);
    for (name, subject) in SUBJECTS {
        let mut digest = Sha256::new();
        for _ in 0..testdata::effort().pick(1, 2, 200) {
            subject(&mut random, &mut digest);
        }
        eprintln!("{name}: {}", hex::encode(digest.finalize()));
    }
}

/// Draws its inputs, and hashes every result.
type Subject = fn(&mut Random, &mut Sha256);

macro_rules! kem {
    ($set:ident) => {
        |random, digest| {
            use quincunx::$set as set;
            let pair = set::generate_from_seed(&random.array());
            let (public, private) = (&pair.encapsulation_key, &pair.decapsulation_key[..]);
            let sent = set::hazmat::encapsulate(public, &random.array()).unwrap();
            let noise = random.array();
            let prepared = set::DecapsulationKey::from_bytes(private).unwrap();
            for part in [public, private, &sent.ciphertext, &sent.shared_secret[..]] {
                digest.update(part);
            }
            for ciphertext in [&sent.ciphertext, &noise] {
                digest.update(&set::decapsulate(private, ciphertext).unwrap()[..]);
                digest.update(&prepared.decapsulate(ciphertext)[..]);
            }
        }
    };
}

macro_rules! signatures {
    ($set:ident) => {
        |random, digest| {
            use quincunx::$set as set;
            let pair = set::generate_from_seed(&random.array());
            let (public, private) = (&pair.verifying_key, &pair.signing_key[..]);
            let (len, prepared) = (
                random.below(500),
                set::SigningKey::from_bytes(private).unwrap(),
            );
            let message = random.bytes(len);
            digest.update([public, private].concat());
            for signature in [
                set::hazmat::sign(private, &message, b"", &random.array()),
                set::hazmat::sign_prepared(&prepared, &message, b"", &random.array()),
            ] {
                let mut signature = signature.unwrap();
                assert_eq!(set::verify(public, &message, b"", &signature), Ok(()));
                digest.update(&signature[..]);
                let at = random.below(signature.len());
                signature[at] ^= 1 << random.below(8);
                digest.update(format!(
                    "{:?}",
                    set::verify(public, &message, b"", &signature)
                ));
            }
        }
    };
}

macro_rules! subjects {
    ($($kind:ident: $($set:ident)*;)* [$($function:ident)*]) => {
        &[$($((stringify!($set), $kind!($set)),)*)* $((stringify!($function), $function),)*]
    };
}

const SUBJECTS: &[(&str, Subject)] = subjects! {
    kem: ml_kem_512 ml_kem_768 ml_kem_1024 x_wing;
    kem: sntrup653 sntrup761 sntrup857 sntrup953 sntrup1013 sntrup1277;
    kem: ntrulpr653 ntrulpr761 ntrulpr857 ntrulpr953 ntrulpr1013 ntrulpr1277;
    signatures: ml_dsa_44 ml_dsa_65 ml_dsa_87 falcon_512 falcon_1024 gpv_1024;
    [batches newhope_exchanges tls_exchange identities samplers rings trapdoors]
};

fn batches(random: &mut Random, digest: &mut Sha256) {
    let pairs = (0..1 + random.below(20)).map(|_| ml_kem_768::generate_from_seed(&random.array()));
    let pairs = Vec::from_iter(pairs);
    let noise = random.bytes(ml_kem_768::CIPHERTEXT_LEN);
    let items = Vec::from_iter(
        pairs
            .iter()
            .map(|pair| (&pair.decapsulation_key[..], &noise[..])),
    );
    for secret in ml_kem_768::decapsulate_batch(&items) {
        digest.update(&secret.unwrap()[..]);
    }
}

fn newhope_exchanges(random: &mut Random, digest: &mut Sha256) {
    for generator in [Generator::Shake128, Generator::Sha256, Generator::Aes256] {
        let server = newhope::hazmat::server(generator, &random.array(), &random.array());
        let reply = newhope::hazmat::respond(generator, server.message(), &random.array()).unwrap();
        digest.update(
            [
                server.message(),
                &reply.message[..],
                &reply.shared_secret[..],
            ]
            .concat(),
        );
        digest.update(&server.finish(&reply.message).unwrap()[..]);
    }
}

fn tls_exchange(random: &mut Random, digest: &mut Sha256) {
    use x25519_ml_kem_768::hazmat;
    let client = hazmat::client(&random.array(), &random.array());
    let reply = hazmat::respond(client.message(), &random.array(), &random.array()).unwrap();
    digest.update(
        [
            client.message(),
            &reply.message[..],
            &reply.shared_secret[..],
        ]
        .concat(),
    );
    digest.update(&client.finish(&reply.message).unwrap()[..]);
}

fn identities(random: &mut Random, digest: &mut Sha256) {
    let (master, identity) = (
        ibe_2048::MasterKey::from_seed(&random.array()),
        random.bytes(20),
    );
    let key = master.extract(&identity).unwrap();
    let sent = ibe_2048::hazmat::encapsulate_prepared(key.public_key(), &identity, &random.array());
    digest.update(&key.to_bytes()[..]);
    for ciphertext in [&sent.unwrap().ciphertext, &random.array()] {
        digest.update([ciphertext, &key.decapsulate(ciphertext)[..]].concat());
    }
}

fn samplers(random: &mut Random, digest: &mut Sha256) {
    for (cipher, method) in [
        (Cipher::Aes256Ctr, WeightMethod::RepeatedAnd),
        (Cipher::ChaCha20, WeightMethod::Sorting),
        (Cipher::Sha256, WeightMethod::Rejection),
        (Cipher::Shake256, WeightMethod::Shuffle),
    ] {
        let rng = &mut Rng::from_seed_with(cipher, &random.array());
        let len = 1 + random.below(1000);
        let mut record = |values: &dyn std::fmt::Debug| digest.update(format!("{values:?}"));
        record(
            &rng.uniform(len, (random.word() >> random.below(63)).max(2))
                .unwrap(),
        );
        record(&rng.binomial(len, 1 + random.below(32)).unwrap());
        record(&rng.ternary(len).unwrap());
        let weight = FixedWeight::new(len, random.below(len + 1), method).unwrap();
        record(&weight.ternary(Signs::Random, rng).unwrap());

        let (mut centers, mut values) = (vec![0.0; len], vec![0; len]);
        rng.fill_normal(&mut centers);
        record(&centers);
        for log_sigma in [3, 20].map(|most| f64::from(random.below(100 * most)) / 100.0) {
            let gaussian = Gaussian::new(log_sigma.exp2()).unwrap();
            record(&gaussian.sample(len, rng).unwrap());
            gaussian.fill_at(&mut values, centers[0], rng).unwrap();
            record(&values);
            gaussian.fill_around(&mut values, &centers, rng).unwrap();
            record(&values);
        }
    }
}

/// Primes for each width of lane, a product of two, and any modulus of one word and of three.
fn random_rings(random: &mut Random) -> Vec<Ring> {
    let n = 1 << (1 + random.below(10));
    let primes = [12289, 998_244_353, (1 << 50) - 16383, (1 << 62) - 65535];
    let any = [random.word() | 1 << 63, random.word(), random.word()];
    let moduli = primes.map(Natural::from).into_iter();
    let rings = (moduli.chain([&any[..1], &any].map(Natural::from_words)))
        .map(|q| Ring::with_modulus(n, &q))
        .chain([Ring::from_primes(n, &primes[..2])]);
    rings.map(Result::unwrap).collect()
}

fn rings(random: &mut Random, digest: &mut Sha256) {
    let rng = &mut Rng::from_seed(&random.array());
    for ring in random_rings(random) {
        let (a, b) = (ring.uniform(rng), ring.uniform(rng));
        let results = [
            (&a * &b - &a).unwrap(),
            Poly::inner_product(&[a.clone(), b.clone()], &[b.clone(), b.clone()]).unwrap(),
            a.ntt()
                .automorphism(2 * random.below(1000) + 1)
                .unwrap()
                .inverse_ntt(),
        ];
        let digits = b.digits(2 + random.below(1000)).unwrap();
        for result in results.into_iter().chain(digits).chain(a.inverse()) {
            digest.update(result.to_bytes());
        }
    }
}

fn trapdoors(random: &mut Random, digest: &mut Sha256) {
    let rng = &mut Rng::from_seed(&random.array());
    // The first modulus is too small for short preimages.
    for ring in &random_rings(random)[1..] {
        let parameters = Parameters::new(2 + random.below(30));
        let trapdoor = Trapdoor::generate(ring, &parameters, rng).unwrap();
        digest.update(&trapdoor.to_bytes()[..]);
        for x in trapdoor.preimage(&ring.uniform(rng), rng).unwrap() {
            digest.update(x.to_bytes());
        }
    }
}
