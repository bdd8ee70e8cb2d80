//! The samplers as docs/sampling.md defines them, a value at a time.

use super::support::read;
use num_bigint::BigUint;
use quincunx::{Poly, Ring, Rng};

pub fn ring(n: usize, q: &BigUint) -> Ring {
    Ring::with_modulus(n, &q.to_string().parse().unwrap()).unwrap()
}

pub fn coefficients(poly: &Poly) -> Vec<BigUint> {
    let width = poly.ring().modulus().words().len();
    let number = |words: &[u64]| {
        words
            .iter()
            .rfold(BigUint::ZERO, |high, &word| (high << 64) + word)
    };
    poly.coefficients().chunks(width).map(number).collect()
}

fn word_bytes(q: &BigUint) -> usize {
    match q.bits() {
        ..=14 => 2,
        15..=30 => 4,
        bits => 8 * bits.div_ceil(64) as usize,
    }
}

/// The next word, before any is rejected.
pub fn candidate(rng: &mut Rng, q: &BigUint) -> BigUint {
    BigUint::from_bytes_le(&read(rng, word_bytes(q)))
}

pub fn uniform(rng: &mut Rng, q: &BigUint, len: usize) -> Vec<BigUint> {
    let limit = (BigUint::from(1u8) << (8 * word_bytes(q))) / q * q;
    let words = std::iter::repeat_with(|| candidate(rng, q));
    words
        .filter(|word| *word < limit)
        .map(|word| word % q)
        .take(len)
        .collect()
}

pub fn ternary(rng: &mut Rng, len: usize) -> Vec<i64> {
    let residues = uniform(rng, &3u8.into(), len);
    residues
        .iter()
        .map(|residue| i64::try_from(residue).unwrap() - 1)
        .collect()
}

pub fn binomial(rng: &mut Rng, eta: u32, len: usize) -> Vec<i64> {
    let eta = eta as usize;
    let bytes = read(rng, (2 * eta * len).div_ceil(8));
    let bit = |i: usize| i64::from(bytes[i / 8] >> (i % 8) & 1);
    let weight = |field: usize| (field * eta..(field + 1) * eta).map(bit).sum::<i64>();
    (0..len)
        .map(|i| weight(2 * i) - weight(2 * i + 1))
        .collect()
}
