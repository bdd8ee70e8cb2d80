use num_bigint::BigUint;
use quincunx::ring::Natural;
use quincunx::trapdoor::Parameters;
use quincunx::{Error, Matrix, Ring, Rng, Trapdoor, matrix::Shape, ring::Distribution};

pub fn seeded(byte: u8) -> Rng {
    Rng::from_seed(&[byte; 32])
}

pub fn power(base: u64, exponent: u32) -> BigUint {
    BigUint::from(base).pow(exponent)
}

pub fn natural(value: &BigUint) -> Natural {
    Natural::from_words(&value.to_u64_digits())
}

pub fn ring(n: usize, q: &BigUint) -> Ring {
    Ring::with_modulus(n, &natural(q)).unwrap()
}

/// A trapdoor with the default noise and s, over a prime of 27 bits.
pub fn small_trapdoor(n: usize, base: u64, seed: u8) -> Trapdoor {
    Trapdoor::generate(
        &Ring::new(n, 134_215_681).unwrap(),
        &Parameters::new(base),
        &mut seeded(seed),
    )
    .unwrap()
}

pub fn uniform(ring: &Ring, shape: impl Into<Shape>, rng: &mut Rng) -> Matrix {
    Matrix::sample(ring, shape, Distribution::Uniform, rng).unwrap()
}

#[track_caller]
pub fn assert_says<T: std::fmt::Debug>(result: Result<T, Error>, part: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(part), "{message:?} lacks {part:?}");
}
