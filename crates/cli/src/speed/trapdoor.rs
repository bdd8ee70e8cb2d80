//! Trapdoors at base 2: of rank 1 at five sizes, and modules.

use anyhow::{Result, ensure};
use quincunx::ring::{Distribution, ntt_primes};
use quincunx::trapdoor::{Options, Parameters};
use quincunx::{Error, Matrix, Poly, Ring, Trapdoor};

use super::harness::{Suite, Timer};
use super::rng;

/// Each size has a degree, and the bits of each prime factor of q.
macro_rules! suites {
    ($($name:literal: $n:literal, $bits:expr;)*) => {
        &[$(Suite { name: $name, run: |timer| run(timer, $n, &$bits) }),*]
    };
}

pub const SUITES: &[Suite] = suites! {
    "trapdoor-512-24": 512, [24];
    "trapdoor-1024-27": 1024, [27];
    "trapdoor-2048-55": 2048, [55];
    "trapdoor-4096-108": 4096, [54, 54];
    "trapdoor-8192-214": 8192, [54, 54, 53, 53];
};

pub const MODULE_SUITES: &[Suite] = &[Suite {
    name: "module-trapdoor",
    run: run_modules,
}];

const PARAMETERS: Parameters = Parameters::new(2);
/// Each thread's share of a batch, in coefficients of targets, so that large sizes fit in memory.
const BATCH_SHARE: usize = 16384;

fn run(timer: &Timer, n: usize, prime_bits: &[u32]) -> Result<()> {
    let ring = ring(n, prime_bits)?;
    let targets = (0..timer.threads() * BATCH_SHARE / n).map(|i| ring.uniform(&mut rng(i)));
    let targets = Vec::from_iter(targets);
    let target = |number: usize| &targets[number % targets.len()];

    let check_key = |number: usize, trapdoor: Result<Trapdoor, Error>| {
        let (trapdoor, u) = (trapdoor?, target(number));
        check_preimage(&trapdoor, u, &trapdoor.preimage(u, &mut rng(number))?)
    };
    let keygen = |number: usize| Trapdoor::generate(&ring, &PARAMETERS, &mut rng(number));
    timer.time("keygen", 1, keygen, check_key)?;

    let trapdoor = keygen(0)?;
    let check =
        |number: usize, x: Result<Vec<Poly>, Error>| check_preimage(&trapdoor, target(number), &x?);
    let preimage = |number: usize| trapdoor.preimage(target(number), &mut rng(number));
    timer.time("preimage", 1, preimage, check)?;

    time_apply(timer, &trapdoor, target(0))?;
    if timer.threads() == 1 {
        return Ok(());
    }

    let keygen = |number: usize| Trapdoor::generate_parallel(&ring, &PARAMETERS, &mut rng(number));
    timer.time_on_pool("keygen-parallel", 1, keygen, check_key)?;
    let preimage = |number: usize| trapdoor.preimage_parallel(target(number), &mut rng(number));
    timer.time_on_pool("preimage-parallel", 1, preimage, check)?;
    let batch = |number: usize| trapdoor.preimage_batch(&targets, &mut rng(number));
    timer.time_on_pool("preimage-batch", targets.len(), batch, |_, preimages| {
        let preimages = preimages?;
        ensure!(preimages.len() == targets.len(), "a preimage is missing");
        (targets.iter().zip(preimages)).try_for_each(|(u, x)| check_preimage(&trapdoor, u, &x))
    })
}

/// A tag is inverted in each call. The first three have the same `d n` as `trapdoor-1024-27`.
fn run_modules(timer: &Timer) -> Result<()> {
    let ranks = [
        (1, "rank-1", "rank-1-tagged"),
        (2, "rank-2", "rank-2-tagged"),
        (4, "rank-4", "rank-4-tagged"),
    ];
    let q = ntt_primes(1024, 27, 1)?[0];
    for (rank, plain, tagged) in ranks {
        let module = Module::new(&Ring::new(1024 / rank, q)?, rank, 1)?;
        let (options, a) = (Options::new(), module.trapdoor.matrix());
        timer.time(
            plain,
            1,
            |i| module.sample(&options, i),
            |_, x| module.check(a, x),
        )?;
        let tag = Matrix::sample(
            module.u.ring(),
            (rank, rank),
            Distribution::Uniform,
            &mut rng(1),
        )?;
        let (options, a) = (
            options.with_tag(&tag),
            module.trapdoor.public_row().tagged(&tag)?,
        );
        timer.time(
            tagged,
            1,
            |i| module.sample(&options, i),
            |_, x| module.check(&a, x),
        )?;
    }

    let module = Module::new(&Ring::new(1024, q)?, 2, 16)?;
    let check = |_, x| module.check(module.trapdoor.matrix(), x);
    timer.time("columns", 16, |i| module.sample(&Options::new(), i), check)?;
    if timer.threads() > 1 {
        let options = Options::new().in_parallel();
        timer.time_on_pool(
            "columns-parallel",
            16,
            |i| module.sample(&options, i),
            check,
        )?;
    }
    Ok(())
}

/// A trapdoor, with a target.
struct Module {
    trapdoor: Trapdoor,
    u: Matrix,
}

impl Module {
    fn new(ring: &Ring, rank: usize, columns: usize) -> Result<Self, Error> {
        Ok(Self {
            trapdoor: Trapdoor::generate(ring, &PARAMETERS.with_rank(rank), &mut rng(0))?,
            u: Matrix::sample(ring, (rank, columns), Distribution::Uniform, &mut rng(2))?,
        })
    }

    fn sample(&self, options: &Options, number: usize) -> Result<Matrix, Error> {
        self.trapdoor
            .preimage_matrix(&self.u, options, &mut rng(number))
    }

    fn check(&self, a: &Matrix, x: Result<Matrix, Error>) -> Result<()> {
        let x = x?;
        ensure!((a * &x)? == self.u, "A X is not U");
        ensure!(
            x.entry(0, 0)?.max_norm().to_f64() < 10.0 * self.trapdoor.sigma(),
            "X is not short"
        );
        Ok(())
    }
}

fn time_apply(timer: &Timer, trapdoor: &Trapdoor, u: &Poly) -> Result<()> {
    let x = trapdoor.preimage(u, &mut rng(0))?;
    let apply = |_| trapdoor.public_row().apply(&x);
    timer.time("apply", 1, apply, |_, image| {
        ensure!(image? == *u, "A x is not u");
        Ok(())
    })
}

fn ring(n: usize, prime_bits: &[u32]) -> Result<Ring> {
    let mut primes = Vec::new();
    for alike in prime_bits.chunk_by(u32::eq) {
        primes.extend(ntt_primes(n, alike[0], alike.len())?);
    }
    let ring = Ring::from_primes(n, &primes)?;
    let bits: u32 = prime_bits.iter().sum();
    ensure!(
        ring.modulus().bits() == bits as usize,
        "q does not have {bits} bits"
    );
    Ok(ring)
}

/// Only the first element could solve A x = u alone, so it is the one whose size is checked.
fn check_preimage(trapdoor: &Trapdoor, u: &Poly, x: &[Poly]) -> Result<()> {
    ensure!(trapdoor.public_row().apply(x)? == *u, "A x is not u");
    ensure!(
        x[0].max_norm().to_f64() < 10.0 * trapdoor.sigma(),
        "x is not short"
    );
    Ok(())
}
