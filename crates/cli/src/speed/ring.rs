//! Arithmetic in rings of several primes, and matrices times vectors.

use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use quincunx::ring::Distribution::Uniform;
use quincunx::ring::ntt_primes;
use quincunx::{Error, Matrix, Poly, Ring};

use super::harness::{Suite, Timer};
use super::rng;

macro_rules! suites {
    ($($name:literal: $timer:ident => $run:expr;)*) => {
        &[$(Suite { name: $name, run: |$timer| $run }),*]
    };
}

pub const SUITES: &[Suite] = suites! {
    "ring-4096-2x55": timer => of_primes(timer, 4096, 2, 55);
    "ring-8192-4x50": timer => of_primes(timer, 8192, 4, 50);
    "ring-8192-4x55": timer => of_primes(timer, 8192, 4, 55);
    "ring-32768-16x55": timer => of_primes(timer, 32768, 16, 55);
    "ring-256-3329": timer => matrix_vector(timer, &Ring::new(256, 3329)?, 3);
    "ring-1-4294967296": timer => matrix_vector(timer, &Ring::new(1, 1 << 32)?, 1024);
};

fn of_primes(timer: &Timer, n: usize, count: usize, bits: u32) -> Result<()> {
    let primes = ntt_primes(n, bits, count)?;
    let ring = Ring::from_primes(n, &primes)?;
    let [a, b] = [0, 1].map(|number| ring.uniform(&mut rng(number)));
    let a_hat = a.ntt();

    let is_sum = |sum: &Poly| Ok((sum - &b)? == a);
    time(timer, "sum", &a, |_| &a + &b, is_sum)?;
    let is_product = |product: &Poly| Ok(product.ntt() == (&a_hat * &b.ntt())?);
    time(timer, "product", &a, |_| &a * &b, is_product)?;
    matrix_vector(timer, &ring, 4)?;
    time(
        timer,
        "automorphism",
        &a_hat,
        |_| a_hat.automorphism(5),
        |image| Ok(image.inverse_ntt() == a.automorphism(5)?),
    )?;
    time(
        timer,
        "drop-prime",
        &a,
        |_| a.drop_prime(),
        |quotient| {
            let remainder = (&a - ring.lift(quotient)? * primes[0] as i64)?;
            Ok(matches!(*remainder.max_norm().words(), [size] if size <= primes[0] / 2))
        },
    )
}

/// Each product is the next call's vector, so no vector comes with its transform.
fn matrix_vector(timer: &Timer, ring: &Ring, rank: usize) -> Result<()> {
    let matrix = Matrix::sample(ring, (rank, rank), Uniform, &mut rng(2))?;
    let first = Matrix::sample(ring, rank, Uniform, &mut rng(3))?;
    time(
        timer,
        "matrix-vector",
        &first,
        |vector| &matrix * vector,
        |vector| {
            // A copy, since the vector would keep its transform.
            let product = (&matrix * &vector.slice(0..rank, 0..1)?)?;
            let mut rest = product.entry(rank - 1, 0)?;
            for j in 0..rank {
                rest = (rest - (matrix.entry(rank - 1, j)? * vector.entry(j, 0)?)?)?;
            }
            Ok(rest == ring.zero())
        },
    )
}

/// Each result replaces an earlier one, so that wiping it is on the clock.
fn time<T: Clone + Send + Sync>(
    timer: &Timer,
    op: &str,
    first: &T,
    step: impl Fn(&T) -> Result<T, Error> + Sync,
    is_right: impl Fn(&T) -> Result<bool> + Sync,
) -> Result<()> {
    let results = Mutex::new(Vec::new());
    let results = || results.lock().ok().context("an operation panicked");
    let call = |_| {
        let earlier = results()?.pop();
        let result = step(earlier.as_ref().unwrap_or(first))?;
        results()?.push(result);
        anyhow::Ok(())
    };
    timer.time(op, 1, call, |_, outcome| {
        outcome?;
        let result = results()?.pop();
        let result = result.map_or_else(|| step(first), Ok)?;
        ensure!(is_right(&result)?, "it differs from what other calls give");
        results()?.push(result);
        Ok(())
    })
}
