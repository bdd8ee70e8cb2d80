//! The operations on ring elements, in one ring of each method and width.

use std::array::from_fn;

use quincunx::ring::{Method, Natural, NttPoly, Poly, Ring, ntt_primes};

use super::Subject;
use crate::probe::Probe;

/// Between them, these run each vector kernel at each width, and each way back from residues.
pub const SAMPLED: &[&str] = &[
    "ring-ntt16/transformed",
    "ring-ntt32/transformed",
    "ring-ntt52/transformed",
    "ring-ntt64/transformed",
    "ring-auxiliary/product",
    "ring-wide-auxiliary/product",
];

pub type MakeRing = fn() -> Ring;

/// Rings of one word have the least degree at which every back end uses its own vectors.
const RINGS: [(&str, MakeRing); 8] = [
    ("ntt16", || friendly(512, 14, 1)),
    ("ntt32", || friendly(256, 30, 1)),
    ("ntt52", || friendly(128, 50, 1)),
    ("ntt64", || friendly(128, 62, 1)),
    ("residues", || friendly(128, 30, 2)),
    ("wide-residues", || friendly(16, 50, 3)),
    ("auxiliary", || unfriendly(256, &[3329])),
    ("wide-auxiliary", || unfriendly(16, &[!0, (1 << 25) - 1])),
];

pub fn friendly(n: usize, bits: u32, count: usize) -> Ring {
    Ring::from_primes(n, &ntt_primes(n, bits, count).unwrap()).unwrap()
}

pub fn unfriendly(n: usize, prime: &[u64]) -> Ring {
    let ring = Ring::with_modulus(n, &Natural::from_words(prime)).unwrap();
    assert!(matches!(ring.method(), Method::Auxiliary { .. }));
    ring
}

pub fn secret_words(probe: &mut Probe, count: usize) -> Vec<u64> {
    Vec::from_iter((0..count).map(|_| u64::from_le_bytes(probe.secret())))
}

/// Secret elements of ring `R`: pseudorandom, then all 0, then all `q - 1`.
fn elements<const R: usize, const N: usize>(probe: &mut Probe) -> [Poly; N] {
    let ring = RINGS[R].1();
    let width = ring.modulus().words().len();
    from_fn(|_| {
        let words = secret_words(probe, ring.degree() * width);
        ring.poly_from_words(&words, width).unwrap()
    })
}

/// Valgrind sees the bits above `q` as public in places, so this asks for the lowest byte.
fn expect_secret(probe: &Probe, poly: &Poly) {
    probe.expect_secret(&poly.to_bytes()[..1]);
}

/// Observes `operation` on two secret elements and a secret scalar.
fn arithmetic<const R: usize>(probe: &mut Probe, operation: fn(&Poly, &Poly, i64) -> Poly) {
    let [a, b] = elements::<R, 2>(probe);
    let scalar = i64::from_le_bytes(probe.secret());
    let result = probe.observe(|| operation(&a, &b, scalar));
    expect_secret(probe, &result);
}

/// Observes `operation` on one secret element.
fn reading<const R: usize, T>(probe: &mut Probe, operation: fn(&Poly) -> T) -> T {
    let [a] = elements::<R, 1>(probe);
    probe.observe(|| operation(&a))
}

/// Every kernel on transforms. The second product forces a reduction over auxiliary primes.
fn on_transforms(a: &Poly, b: &Poly, scalar: i64) -> Poly {
    let (a, b): (NttPoly, NttPoly) = (a.ntt(), b.ntt());
    let mut sum = ((&a * &b) - &a).unwrap() * scalar;
    sum.add_product_in_place(&a, &b).unwrap();
    (-sum + &b).unwrap().inverse_ntt()
}

fn in_ring<const R: usize>() -> Vec<Subject> {
    let subject = |name: &str, body| Subject::new(format!("ring-{}/{name}", RINGS[R].0), body);
    vec![
        subject("reduce", |probe| {
            let ring = RINGS[R].1();
            let words = secret_words(probe, 2 * ring.degree());
            let poly = probe.observe(|| ring.poly_from_words(&words, 2)).unwrap();
            expect_secret(probe, &poly);
        }),
        subject("sum", |probe| {
            arithmetic::<R>(probe, |a, b, _| (a + b + a - b).unwrap());
        }),
        subject("product", |probe| {
            arithmetic::<R>(probe, |a, b, _| (a * b).unwrap());
        }),
        subject("scalar", |probe| {
            arithmetic::<R>(probe, |a, _, scalar| a * scalar);
        }),
        subject("wide-scalar", |probe| {
            let [mut a] = elements::<R, 1>(probe);
            let scalar = Natural::from_words(&secret_words(probe, 3));
            probe.observe(|| a *= &scalar);
            expect_secret(probe, &a);
        }),
        subject("transformed", |probe| arithmetic::<R>(probe, on_transforms)),
        subject("automorphism", |probe| {
            arithmetic::<R>(probe, |a, _, _| a.automorphism(-5).unwrap());
        }),
        subject("inverse", |probe| {
            if let Ok(inverse) = reading::<R, _>(probe, Poly::inverse) {
                expect_secret(probe, &inverse);
            }
        }),
        subject("equal", |probe| {
            let [a, b] = elements::<R, 2>(probe);
            probe.observe(|| a == b);
        }),
        subject("coefficients", |probe| {
            let words = reading::<R, _>(probe, Poly::coefficients);
            probe.expect_secret(&[words[0] as u8]);
        }),
        subject("centered", |probe| {
            let ring = RINGS[R].1();
            let words = secret_words(probe, ring.degree());
            let small = ring.poly_from_words(&words, 1).unwrap();
            let values = probe.observe(|| small.centered()).unwrap();
            probe.expect_secret(&[values[0] as u8]);
        }),
        subject("centered-words", |probe| {
            let words = reading::<R, _>(probe, Poly::centered_words);
            probe.expect_secret(&[words[0] as u8]);
        }),
        subject("norms", |probe| {
            reading::<R, _>(probe, |a| (a.max_norm(), a.norm_squared()));
        }),
        subject("norm-test", |probe| {
            // No norm reaches the modulus, so every run gets the same answer.
            reading::<R, _>(probe, |a| a.max_norm() < *a.ring().modulus());
        }),
        subject("switch", |probe| {
            let [a] = elements::<R, 1>(probe);
            let other = Ring::new(a.ring().degree(), 1000).unwrap();
            let switched = probe.observe(|| [other.lift(&a), other.rescale(&a)]);
            for poly in switched {
                expect_secret(probe, &poly.unwrap());
            }
        }),
        subject("digits", |probe| {
            let digits = reading::<R, _>(probe, |a| a.digits(1000).unwrap());
            expect_secret(probe, &digits[0]);
        }),
        subject("store", |probe| {
            let bytes = reading::<R, _>(probe, Poly::to_bytes);
            probe.expect_secret(&bytes[..1]);
        }),
        subject("load", |probe| {
            let [a] = elements::<R, 1>(probe);
            let mut bytes = a.to_bytes();
            probe.classify(&mut bytes);
            let poly = probe.observe(|| a.ring().poly_from_bytes(&bytes)).unwrap();
            expect_secret(probe, &poly);
        }),
    ]
}

pub fn subjects() -> Vec<Subject> {
    let rings: [_; RINGS.len()] = [
        in_ring::<0>(),
        in_ring::<1>(),
        in_ring::<2>(),
        in_ring::<3>(),
        in_ring::<4>(),
        in_ring::<5>(),
        in_ring::<6>(),
        in_ring::<7>(),
    ];
    rings.into_iter().flatten().collect()
}
