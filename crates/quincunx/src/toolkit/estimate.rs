//! Core-SVP estimates of what it costs to solve LWE and SIS.
//!
//! An attack that needs lattice reduction with blocks of β costs one sieve in dimension β: 2^(0.2925 β)
//! classical steps, or 2^(0.265 β) quantum ones. The reduced basis follows the geometric series
//! assumption. That is the method of NewHope, Kyber and Dilithium. **It [leaves attacks out](LEFT_OUT).**
//!
//! ```
//! use quincunx::estimate;
//!
//! let kyber_768 = estimate::lwe(768, &3329.into(), 1.0, Some(768))?;
//! assert_eq!(kyber_768.bits().floor(), 181.0);
//! # Ok::<(), quincunx::Error>(())
//! ```

use crate::Error;
use crate::kernel::mode;
use crate::ring::Natural;
use arrayvec::ArrayVec;
use core::f64::consts::{E, LN_2, PI, SQRT_2};
use libm::{erfc, exp, log, log1p, sqrt};

/// The attacks that no estimate models.
pub const LEFT_OUT: &str = "hybrid, BKW, Arora-Ge and FFT-based dual attacks, which matter for very small or \
    sparse secrets and for many samples; and all that use a ring's structure, or a large q in NTRU";

/// Below this block size the formulas mean nothing, and reduction takes seconds.
const LEAST_BLOCK: u64 = 50;
/// The most unknowns or samples.
const MAX_DIMENSION: usize = 1 << 30;
/// For each unit of β, the bits in a sieve's classical and quantum time, and in its number of short vectors.
const CLASSICAL: f64 = 0.2925;
const QUANTUM: f64 = 0.265;
const SIEVED: f64 = 0.2075;

/// How the size of a solution to SIS is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Norm {
    /// The root of the sum of squares.
    Euclidean,
    /// The largest size of a coefficient.
    Infinity,
}

/// What one attack costs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attack {
    /// `primal` or `dual` for LWE; `reduction` or `guessing` for SIS.
    pub name: &'static str,
    /// β. At 50, the least, the problem is easy, and the costs are only upper bounds.
    pub block_size: u64,
    /// The logarithm of its classical cost. It is infinite if the attack fails at every block size.
    pub bits: f64,
    /// The same with a quantum sieve, at that block size.
    pub quantum_bits: f64,
}

/// The attacks on one problem.
#[derive(Clone, Debug, PartialEq)]
pub struct Estimate(ArrayVec<Attack, 2>);

impl Estimate {
    fn of(attacks: impl IntoIterator<Item = Attack>) -> Self {
        let mut attacks = ArrayVec::from_iter(attacks);
        attacks.sort_unstable_by(|a, b| a.bits.total_cmp(&b.bits));
        Self(attacks)
    }

    /// Each attack that was modelled, the cheapest first.
    pub fn attacks(&self) -> &[Attack] {
        &self.0
    }

    /// The logarithm of the cheapest attack's classical cost.
    pub fn bits(&self) -> f64 {
        self.0[0].bits
    }
}

/// LWE with `n` unknown integers modulo `q`, where the secret and the noise have the deviation `sigma`.
/// The attacker has `m` samples, or else as many as help. Over a ring, multiply counts by the degree.
///
/// A uniform secret is as hard, with `n` more samples.
///
/// # Errors
///
/// If `n` or `m` is not from 1 to 2^30, `q` is below 2, or `sigma` is not a positive number.
pub fn lwe(n: usize, q: &Natural, sigma: f64, m: Option<usize>) -> Result<Estimate, Error> {
    mode::standard(|| {
        let cause = "sigma, a standard deviation, must be a positive number";
        let problem = Problem::new(n, q, m.unwrap_or(MAX_DIMENSION), sigma, cause)?;
        let most = problem.n + problem.m;
        Ok(Estimate::of([
            cheapest("primal", most + 1.0, |beta| problem.primal(beta)),
            cheapest("dual", most, |beta| problem.dual(beta)),
        ]))
    })
}

/// SIS: finding x with A x = 0 modulo `q` and a norm of at most `bound`, where A has `n` rows and `m`
/// columns of integers. Over a ring, multiply counts by the degree.
///
/// It is trivial from a Euclidean bound of `q`, or an infinity bound of `q / 2`.
///
/// # Errors
///
/// If `n` or `m` is not from 1 to 2^30, `q` is below 2, or `bound` is not a positive number.
pub fn sis(n: usize, q: &Natural, m: usize, bound: f64, norm: Norm) -> Result<Estimate, Error> {
    mode::standard(|| {
        let problem = Problem::new(n, q, m, bound, "the bound must be a positive number")?;
        let trivial_bound = if norm == Norm::Euclidean {
            bound
        } else {
            2.0 * bound + 1.0
        };
        if trivial_bound >= q.to_f64() {
            return Ok(Estimate::of([guessing(0.0)]));
        }
        let reduction = |problem: &Problem, extra_bits: f64| {
            cheapest("reduction", problem.m, |beta| {
                problem.short_vector(beta, norm) + extra_bits
            })
        };
        if norm == Norm::Euclidean {
            return Ok(Estimate::of([reduction(&problem, 0.0)]));
        }
        // An equation that is left to chance has a coordinate of its own, which is uniform.
        let bits_of_one = (problem.ln_q - log(trivial_bound)) / LN_2;
        let leaving = |step: u32| {
            let left = libm::floor(problem.n.min(problem.m) * f64::from(step) / 64.0);
            reduction(
                &Problem {
                    n: problem.n - left,
                    m: problem.m - left,
                    ..problem
                },
                left * bits_of_one,
            )
        };
        let best = (0..64)
            .map(leaving)
            .min_by(|a, b| a.bits.total_cmp(&b.bits));
        Ok(Estimate::of(
            best.into_iter().chain([guessing(problem.n * bits_of_one)]),
        ))
    })
}

fn guessing(bits: f64) -> Attack {
    Attack {
        name: "guessing",
        block_size: 0,
        bits,
        quantum_bits: bits / 2.0,
    }
}

/// Its methods give the bits in the number of sieves that an attack needs, with blocks of β.
struct Problem {
    n: f64,
    m: f64,
    ln_q: f64,
    /// Of the deviation, or of the bound.
    ln_size: f64,
}

impl Problem {
    fn new(n: usize, q: &Natural, m: usize, size: f64, cause: &'static str) -> Result<Self, Error> {
        if !(size > 0.0 && size.is_finite()) {
            return Err(Error::Parameter { cause });
        }
        if ![n, m]
            .iter()
            .all(|count| (1..=MAX_DIMENSION).contains(count))
        {
            return Err(Error::Parameter {
                cause: "n and m must be from 1 to 2^30",
            });
        }
        if q.bits() < 2 {
            return Err(Error::Parameter {
                cause: "the modulus must be at least 2",
            });
        }
        // A double cannot hold every q.
        let dropped = q.bits().saturating_sub(128) / 64;
        let top = Natural::from_words(&q.words()[dropped..]).to_f64();
        Ok(Self {
            n: n as f64,
            m: m as f64,
            ln_q: log(top) + 64.0 * LN_2 * dropped as f64,
            ln_size: log(size),
        })
    }

    /// The dimension, from `least` to `most`, at which reduction does best on a lattice of volume q^`rows`.
    fn dimension(&self, rows: f64, ln_delta: f64, [least, most]: [f64; 2]) -> f64 {
        libm::round(sqrt(rows * self.ln_q / ln_delta))
            .max(least)
            .min(most)
    }

    /// The dimension, and the logarithm of the length, of the vectors that reduction finds in a kernel.
    fn kernel_vector(&self, beta: f64, most: f64) -> (f64, f64) {
        let d = self.dimension(self.n, ln_delta(beta), [beta.max(self.n + 1.0), most]);
        (d, (d - 1.0) * ln_delta(beta) + self.n / d * self.ln_q)
    }

    /// The secret shows once its projection on the last block is shorter than that block's first vector.
    fn primal(&self, beta: f64) -> f64 {
        let rows = self.n + 1.0;
        let d = self.dimension(rows, ln_delta(beta), [beta.max(rows + 1.0), rows + self.m]);
        let first = (2.0 * beta - d - 1.0) * ln_delta(beta) + (d - rows) / d * self.ln_q;
        if self.ln_size + log(beta) / 2.0 <= first {
            0.0
        } else {
            f64::INFINITY
        }
    }

    /// A dual vector of length l distinguishes with the advantage `exp(-2 π² (l σ / q)²)`, whose inverse
    /// square is the number of vectors needed.
    fn dual(&self, beta: f64) -> f64 {
        let (_, ln_length) = self.kernel_vector(beta, self.n + self.m);
        let tau = exp(ln_length + self.ln_size - self.ln_q);
        4.0 * PI * PI * tau * tau / LN_2 - SIEVED * beta
    }

    fn short_vector(&self, beta: f64, norm: Norm) -> f64 {
        let (d, ln_length) = self.kernel_vector(beta, self.m);
        match norm {
            Norm::Euclidean if ln_length <= self.ln_size => 0.0,
            Norm::Euclidean => f64::INFINITY,
            // Its d coefficients are Gaussian, and each must be within the bound.
            Norm::Infinity => {
                let outside = erfc(exp(self.ln_size - ln_length) * sqrt(d) / SQRT_2);
                -d * log1p(-outside) / LN_2 - SIEVED * beta
            }
        }
    }
}

/// The logarithm of the root Hermite factor that blocks of β reach.
fn ln_delta(beta: f64) -> f64 {
    (log(PI * beta) / beta + log(beta / (2.0 * PI * E))) / (2.0 * (beta - 1.0))
}

/// Over all block sizes up to `dimension`. `sieves` falls, and ever more slowly, as they grow.
fn cheapest(name: &'static str, dimension: f64, sieves: impl Fn(f64) -> f64) -> Attack {
    let sieves = |beta: u64| sieves(beta as f64).max(0.0);
    let (mut low, mut high) = (LEAST_BLOCK, LEAST_BLOCK.max(dimension as u64));
    while low < high {
        let middle = low.midpoint(high);
        // An infinite cost makes this false, and so calls for a larger block.
        match sieves(middle) - sieves(middle + 1) <= CLASSICAL {
            true => high = middle,
            false => low = middle + 1,
        }
    }
    // If even a sieve on the whole lattice is too little, the vectors that the attack needs do not exist.
    let is_hopeless = low as f64 >= dimension && sieves(low) > 0.0;
    let repeats = if is_hopeless {
        f64::INFINITY
    } else {
        sieves(low)
    };
    let [bits, quantum_bits] = [CLASSICAL, QUANTUM].map(|slope| slope * low as f64 + repeats);
    Attack {
        name,
        block_size: low,
        bits,
        quantum_bits,
    }
}
