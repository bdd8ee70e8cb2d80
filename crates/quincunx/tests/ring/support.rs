//! Moduli to test with, and the way between the library's types and big integers.

use std::collections::BTreeMap;
use std::sync::Mutex;

use num_bigint::{BigInt, BigUint};
use quincunx::matrix::{Matrix, Shape};
use quincunx::ring::{Natural, Poly, Ring, ntt_primes};
use testdata::Random;

/// From this degree on, every back end uses its own vectors at every width.
pub const VECTOR_DEGREE: usize = 512;

pub fn power_of_two(bits: usize) -> BigInt {
    BigInt::from(1) << bits
}

pub fn natural(value: &BigInt) -> Natural {
    Natural::from_words(&value.to_u64_digits().1)
}

pub fn big(words: &[u64]) -> BigInt {
    let bytes = Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    BigUint::from_bytes_le(&bytes).into()
}

pub fn modulus(ring: &Ring) -> BigInt {
    big(ring.modulus().words())
}

pub fn ring(n: usize, q: impl Into<BigInt>) -> Ring {
    Ring::with_modulus(n, &natural(&q.into())).unwrap()
}

/// The ring over the largest friendly prime of each size. A repeated size takes the next prime.
pub fn friendly(n: usize, sizes: &[u32]) -> Ring {
    let prime = |(i, &bits): (usize, &u32)| {
        let earlier = sizes[..i].iter().filter(|&&size| size == bits).count();
        ntt_primes(n, bits, earlier + 1).unwrap()[earlier]
    };
    Ring::from_primes(n, &Vec::from_iter(sizes.iter().enumerate().map(prime))).unwrap()
}

/// Rings whose elements can be inverted: each method, at each size of lane.
pub fn invertible_rings(n: usize) -> Vec<Ring> {
    let sizes: [&[u32]; 7] = [
        &[14],
        &[30],
        &[50],
        &[62],
        &[14, 16],
        &[30, 30],
        &[20, 50, 62],
    ];
    let primes = [
        BigInt::from(2),
        BigInt::from(8191),
        BigInt::from(i32::MAX),
        power_of_two(61) - 1,
        power_of_two(64) - 189,
        power_of_two(127) - 1,
    ];
    let friendly = sizes.into_iter().map(|sizes| friendly(n, sizes));
    friendly.chain(primes.map(|q| ring(n, q))).collect()
}

/// Those, and moduli that are even or fill their words.
pub fn rings(n: usize) -> Vec<Ring> {
    // An emulator takes a second to find their primes.
    static BUILT: Mutex<BTreeMap<usize, Vec<Ring>>> = Mutex::new(BTreeMap::new());
    let mut built = BUILT.lock().unwrap();
    built.entry(n).or_insert_with(|| build_rings(n)).clone()
}

pub fn build_rings(n: usize) -> Vec<Ring> {
    let others = [
        1000.into(),
        power_of_two(64),
        power_of_two(128) - 1,
        power_of_two(1024),
    ];
    let mut rings = invertible_rings(n);
    rings.extend(others.map(|q| ring(n, q)));
    rings
}

/// `rings` at a degree below any vector's, and at one that fills them all, if there is time.
pub fn rings_of_both_sizes() -> Vec<Ring> {
    let degrees: &[usize] = testdata::effort().pick(&[4], &[4, VECTOR_DEGREE], &[2, 4, 32, 1024]);
    degrees.iter().flat_map(|&n| rings(n)).collect()
}

/// The element with these coefficients, which are in `[0, q)`.
pub fn poly(ring: &Ring, coefficients: &[BigInt]) -> Poly {
    let width = ring.modulus().words().len() + 1;
    let words = coefficients.iter().flat_map(|coefficient| {
        let digits = coefficient.iter_u64_digits();
        digits.chain(std::iter::repeat(0)).take(width)
    });
    ring.poly_from_words(&Vec::from_iter(words), width).unwrap()
}

pub fn values(poly: &Poly) -> Vec<BigInt> {
    let width = poly.ring().modulus().words().len();
    poly.coefficients().chunks(width).map(big).collect()
}

pub fn random_values(ring: &Ring, count: usize, random: &mut Random) -> Vec<BigInt> {
    let (q, bytes) = (modulus(ring), ring.modulus().bits() / 8 + 9);
    let mut next = || BigInt::from(BigUint::from_bytes_le(&random.bytes(bytes))) % &q;
    (0..count).map(|_| next()).collect()
}

/// A random element, as the library's and as the reference's.
pub fn random_pair(ring: &Ring, random: &mut Random) -> (Poly, Vec<BigInt>) {
    let values = random_values(ring, ring.degree(), random);
    (poly(ring, &values), values)
}

/// The element whose coefficients are all `q - 1`.
pub fn largest(ring: &Ring) -> Poly {
    ring.poly(&vec![-1; ring.degree()]).unwrap()
}

/// `factor` times the square of `largest`: `i + 1` terms add to coefficient `i`, and the rest wrap.
pub fn largest_squared(ring: &Ring, factor: i64) -> Vec<BigInt> {
    let n = ring.degree() as i64;
    let coefficients = (0..n).map(|i| BigInt::from(2 * i + 2 - n) * factor);
    reference::ring::reduce(coefficients, &modulus(ring))
}

#[track_caller]
pub fn assert_is(poly: &Poly, expected: &[BigInt]) {
    let actual = values(poly);
    assert_eq!(actual.len(), expected.len());
    if let Some(i) = (0..actual.len()).find(|&i| actual[i] != expected[i]) {
        let ring = poly.ring();
        panic!(
            "coefficient {i} is {}, not {}, in {ring:?}",
            actual[i], expected[i]
        );
    }
}

/// Miller and Rabin's test, with Sinclair's seven bases for 64 bits.
pub fn is_prime(number: u64) -> bool {
    if number < 4 || number.is_multiple_of(2) {
        return number == 2 || number == 3;
    }
    let product = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(number)) as u64;
    let twos = (number - 1).trailing_zeros();
    let passes = |base: u64| {
        let mut power = 1;
        for bit in (0..64).rev() {
            power = product(power, power);
            if (number - 1) >> bit & 1 == 1 {
                power = product(power, base);
            }
            if (bit == twos && power == 1) || ((1..=twos).contains(&bit) && power == number - 1) {
                return true;
            }
        }
        base.is_multiple_of(number)
    };
    [2, 325, 9375, 28178, 450775, 9780504, 1795265022]
        .into_iter()
        .all(passes)
}

/// The primes next below and above `2^bits` that are `residue` modulo `step`.
pub fn primes_around(bits: u32, residue: u64, step: usize) -> [u64; 2] {
    let (start, step) = ((1 << bits) + residue, step as u64);
    let below = (1..).map(|i| start - i * step).find(|&q| is_prime(q));
    let above = (0..).map(|i| start + i * step).find(|&q| is_prime(q));
    [below.unwrap(), above.unwrap()]
}

/// Each entry's coefficients, row by row.
pub fn entries(matrix: &Matrix) -> Vec<Vec<BigInt>> {
    let (n, width) = (
        matrix.ring().degree(),
        matrix.ring().modulus().words().len(),
    );
    let words = matrix.coefficients();
    let entries = words.chunks(n * width);
    entries
        .map(|entry| entry.chunks(width).map(big).collect())
        .collect()
}

/// A matrix in which a third of the coefficients are at an end of their range, or of the centered one.
pub fn edgy_matrix(ring: &Ring, shape: impl Into<Shape>, random: &mut Random) -> Matrix {
    let (shape, q) = (shape.into(), modulus(ring));
    let edges = [BigInt::ZERO, &q - 1, &q / 2, (&q / 2 + 1) % &q];
    let entry = |_| {
        let mut values = random_values(ring, ring.degree(), random);
        for value in &mut values {
            *value = edges.get(random.below(12)).unwrap_or(value).clone();
        }
        poly(ring, &values)
    };
    Matrix::from_entries(
        ring,
        shape,
        &Vec::from_iter((0..shape.entries()).map(entry)),
    )
    .unwrap()
}
