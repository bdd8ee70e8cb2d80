//! Input past a stated limit is refused before any memory is spent on it.

use quincunx::keyfile::{Key, MAX_FILE_LEN};
use quincunx::ring::{MAX_DEGREE, Natural, Ring, ntt_primes};
use quincunx::sample::{FixedWeight, Gaussian, MAX_SAMPLES, WeightMethod};
use quincunx::trapdoor::{MAX_SIZE, Parameters, PublicRow};
use quincunx::{Error, Gadget, Rng, Trapdoor, gpv_1024, ibe_2048, ml_dsa_44, ml_kem_768};

use crate::{measure, power_of_two, ring};

/// Room for a gadget's 1024 digits, which are read before the size is known.
const CAP: u64 = 64 << 10;

#[track_caller]
fn assert_refused<T>(cause: &str, call: impl FnOnce() -> Result<T, Error>) {
    let mut error = None;
    let spent = measure(|| error = call().err()).bytes_total;
    let message = error.expect("it is refused").to_string();
    assert!(message.contains(cause), "{message:?} lacks {cause:?}");
    assert!(spent <= CAP, "{message:?} took {spent} bytes");
}

#[test]
fn rings() {
    assert_refused("at most 131072", || Ring::new(2 * MAX_DEGREE, 17));
    let (huge, primes, digits) = (power_of_two(1 << 20), [17; 1025], "1".repeat(1301));
    assert_refused("to 2^1024", || Ring::with_modulus(MAX_DEGREE, &huge));
    assert_refused("at most 1024", || Ring::from_primes(8, &primes));
    let many = ntt_primes(MAX_DEGREE, 62, 67).unwrap();
    assert_refused("to 2^4096", || Ring::from_primes(MAX_DEGREE, &many));
    assert_refused("at most 1024", || ntt_primes(8, 62, usize::MAX));
    assert_refused("2 to 62 bits", || ntt_primes(8, 63, 1));
    assert_refused("at most 1300", || digits.parse::<Natural>());

    let large = ring(1 << 14, 1024);
    let one = large.one();
    assert_refused("1 to 1024 words", || large.poly_from_words(&[], 1025));
    assert_refused("at most 2147483648", || one.digits(2));
    assert_refused("2 to 2^32", || one.digits((1 << 32) + 1));

    let rng = &mut Rng::from_seed(&[1; 32]);
    let past = format!("285212672, expected at most {MAX_SIZE}");
    assert_refused(&past, || {
        Trapdoor::generate(&large, &Parameters::new(2), rng)
    });
}

#[test]
fn samplers() {
    let (rng, gaussian) = (&mut Rng::from_seed(&[1; 32]), Gaussian::new(3.2).unwrap());
    let (len, past) = (MAX_SAMPLES + 1, "at most 268435456");
    assert_refused(past, || rng.uniform(len, 17));
    assert_refused(past, || rng.binomial(len, 2));
    assert_refused(past, || rng.ternary(len));
    assert_refused(past, || gaussian.sample(len, rng));
    assert_refused("at least 2", || rng.uniform(MAX_SAMPLES, 1));
    assert_refused("1 to 32", || rng.binomial(MAX_SAMPLES, 33));
    assert_refused("1 to 2^46", || Gaussian::new(2f64.powi(47)));
    for (method, limit) in [
        (WeightMethod::RepeatedAnd, 1 << 24),
        (WeightMethod::Sorting, 1 << 24),
        (WeightMethod::Rejection, 1 << 16),
        (WeightMethod::Shuffle, 1 << 16),
    ] {
        assert_refused(&format!("at most {limit}"), || {
            FixedWeight::new(limit + 1, 1, method)
        });
    }
    assert_refused("2 to 2^16", || Gadget::new(17, (1 << 16) + 1));
    let (gadget, values) = (Gadget::new(1 << 63, 2).unwrap(), vec![0; 1 << 23]);
    assert_refused(past, || gadget.sample(&values, rng));
}

/// The header of an encoding at base 2.
fn header(kind: u8, log_n: u8, q: &Natural) -> Vec<u8> {
    let mut bytes = vec![1, kind, log_n, 0, 2, 0, 0, 0];
    bytes.extend(1e6_f64.to_le_bytes());
    bytes.push(q.words().len() as u8);
    bytes.extend(q.words().iter().flat_map(|word| word.to_le_bytes()));
    bytes
}

#[test]
fn trapdoor_encodings() {
    // The last two are within the limit: the largest benchmark at 8 times its degree, and the edge.
    for (log_n, bits, cause) in [
        (17, 1024, "size"),
        (17, 214, "size"),
        (16, 256, "size"),
        (16, 214, "truncated"),
        (12, 1023, "truncated"),
    ] {
        let [public, secret] = [b'A', b'T'].map(|kind| header(kind, log_n, &power_of_two(bits)));
        assert_refused(cause, || PublicRow::from_bytes(&public));
        assert_refused(cause, || Trapdoor::from_bytes(&secret));
    }
}

#[test]
fn schemes() {
    assert_refused("at most 65536", || ml_kem_768::generate_batch(65_537));
    let long = vec![0; MAX_FILE_LEN + 1];
    assert_refused("the limit is 16 MiB", || Key::parse(&long));

    let ml_dsa = ml_dsa_44::SigningKey::from_seed(&[1; 32]);
    assert_refused("at most 255", || ml_dsa.sign(b"", &long[..256]));
    let gpv = gpv_1024::SigningKey::from_seed(&[1; 32]);
    assert_refused("at most 255", || gpv.sign(b"", &long[..256]));
    let (master, identity) = (ibe_2048::MasterKey::from_seed(&[1; 32]), &long[..65_536]);
    assert_refused("at most 65535", || master.extract(identity));
    assert_refused("at most 65535", || {
        master.public_key().encapsulate(identity)
    });
}
