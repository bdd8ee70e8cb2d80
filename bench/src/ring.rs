//! fhe-math's rings of several primes.

use std::array::from_fn;
use std::iter::successors;
use std::sync::Arc;

use anyhow::{Result, ensure};
use fhe_math::rq::Representation::{Ntt, PowerBasis};
use fhe_math::rq::{Context, Poly, dot_product};
use fhe_math::zq::primes::generate_prime;
use quincunx_timing::{Suite, Timer};

use crate::Entry;

macro_rules! suites {
    ($(($n:literal, $count:literal, $bits:literal)),*) => {
        &[$(Suite {
            name: concat!("ring-", $n, "-", $count, "x", $bits),
            run: |timer| run(timer, $n, $count, $bits),
        }),*]
    };
}

pub const ENTRIES: &[Entry] = &[Entry {
    peer: "fhe-math",
    runs_here: || true,
    suites: suites![(4096, 2, 55), (8192, 4, 50), (8192, 4, 55), (32768, 16, 55)],
}];

const RANK: usize = 4;

fn run(timer: &Timer, n: usize, count: usize, bits: usize) -> Result<()> {
    let below = |&limit: &u64| generate_prime(bits, 2 * n as u64, limit);
    let primes = Vec::from_iter(successors(below(&(1 << bits)), below).take(count));
    let context = Arc::new(Context::new(&primes, n)?);
    let uniform = |seed: usize| Poly::random_from_seed(&context, PowerBasis, [seed as u8; 32]);
    let [vector, first_row]: [[Poly; RANK]; 2] = from_fn(|i| from_fn(|j| uniform(RANK * i + j)));

    let (a, b) = (&first_row[..1], &vector[..1]);
    let product = |_| {
        let mut product = transformed(&a[0]);
        product *= &transformed(&b[0]);
        restored(product)
    };
    timer.time("product", 1, product, |_, sum| check(&sum, a, b, primes[0]))?;

    let matrix: [[Poly; RANK]; RANK] =
        from_fn(|i| from_fn(|j| transformed(&uniform(RANK * (i + 1) + j))));
    let matrix_vector = |_| {
        let vector = vector.each_ref().map(transformed);
        let rows = matrix.each_ref();
        rows.map(|row| dot_product(row.iter(), vector.iter()).map(restored))
    };
    timer.time("matrix-vector", 1, matrix_vector, |_, [sum, ..]| {
        check(&sum?, &first_row, &vector, primes[0])
    })
}

fn transformed(poly: &Poly) -> Poly {
    let mut copy = poly.clone();
    copy.change_representation(Ntt);
    copy
}

fn restored(mut poly: Poly) -> Poly {
    poly.change_representation(PowerBasis);
    poly
}

/// Compares the last coefficient of an inner product, modulo the first prime, with the schoolbook's.
fn check(sum: &Poly, a: &[Poly], b: &[Poly], prime: u64) -> Result<()> {
    let residues = |poly: &Poly| poly.coefficients().row(0).to_vec();
    let pairs = a.iter().zip(b);
    let terms = pairs.flat_map(|(a, b)| residues(a).into_iter().zip(residues(b).into_iter().rev()));
    let total: u128 = terms.map(|(a, b)| u128::from(a) * u128::from(b)).sum();
    let expected = (total % u128::from(prime)) as u64;
    ensure!(
        residues(sum).pop() == Some(expected),
        "it is not the schoolbook's"
    );
    Ok(())
}
