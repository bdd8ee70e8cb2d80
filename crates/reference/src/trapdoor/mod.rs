//! Preimage sampling with a ring gadget trapdoor, in two forms, and the statistics that judge it.
//!
//! Every width is a standard deviation, and q is below 2^16. `A x = u` holds under every
//! [`Mistake`], so only the scores can see one.

mod draws;
pub(crate) mod fourier;
mod gadget;
pub mod module;
mod perturb;
pub(crate) mod scores;
mod secret;

pub use draws::Draws;
pub use scores::{Scores, column_scores, gadget_scores, preimage_scores};
pub use secret::Secret;

use fourier::{inner_product, inverse, reals, transform};

/// The smoothing deviation of the integers.
const ETA: f64 = 1.4;

/// How perturbations are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// The paper's Algorithms 3 and 4, corrected: an integer Perturb and a recursive SampleFz.
    Integer,
    /// Real perturbations and randomised rounding. The library has them for the top of p and in SampleG.
    Real,
}

/// An error to plant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    /// SampleD centres on `c - z d`.
    SampledSign,
    /// The integer Perturb takes β from h_i, not h_(i+1).
    PerturbIndex,
    /// The integer Perturb leaves β at zero.
    PerturbBetaZero,
    /// SampleG runs at half the width that SampleP assumes.
    GadgetWidth,
    /// SampleG has no perturbation.
    GadgetUnperturbed,
    /// The real Perturb ends on h_(k-1), not l_(k-1).
    GadgetLastEntry,
    /// SampleD rounds a normal.
    RoundedNormal,
    /// SampleP's centre is negated.
    CentreSign,
    /// SampleP's centre is left out.
    CentreZero,
    /// SampleP exchanges e and r in a, d and c, but not in b.
    SwapExceptB,
    /// SampleP exchanges e and r throughout.
    SwapAll,
    /// SampleP uses the adjoint of b.
    AdjointOfB,
    /// SampleFz passes f1, not its adjoint.
    AdjointOfF1,
    /// SampleP ignores T.
    SphericalPerturbation,
    /// Each deviation is taken for a Gaussian parameter, which is √(2π) times as large.
    ParameterForDeviation,
}

/// A sampler's public choices.
#[derive(Clone, Copy, Debug)]
pub struct Sampler {
    pub q: i64,
    pub base: i64,
    pub form: Form,
    pub mistake: Option<Mistake>,
}

impl Sampler {
    /// The number of digits of q, which is not a power of the base.
    pub fn k(&self) -> usize {
        self.q.ilog(self.base) as usize + 1
    }

    /// The deviation of SampleG's output.
    pub fn alpha(&self) -> f64 {
        (self.base + 1) as f64 * self.digit_sigma()
    }

    /// SampleD's deviation. The integer Perturb divides it by l_i, and must still be smooth.
    fn digit_sigma(&self) -> f64 {
        match self.form {
            Form::Integer => 5.0,
            Form::Real => ETA,
        }
    }

    fn makes(&self, mistake: Mistake) -> bool {
        self.mistake == Some(mistake)
    }

    /// The deviation that is drawn when `sigma` is meant.
    fn width(&self, sigma: f64) -> f64 {
        if self.makes(Mistake::ParameterForDeviation) {
            sigma / std::f64::consts::TAU.sqrt()
        } else {
            sigma
        }
    }
}

/// A row A with `A [T; I] = g`, and the least s that its T fits.
pub struct Trapdoor {
    pub sampler: Sampler,
    pub secret: Secret,
    pub sigma: f64,
    row: Vec<fourier::Values>,
}

impl Trapdoor {
    /// A = \[1, a, b^i - (a r_i + e_i)\].
    pub fn new(sampler: Sampler, a: &[i64], secret: Secret) -> Self {
        let mut row = vec![vec![1.0.into(); secret.n], transform(&reals(a))];
        for (i, (e, r)) in secret.rows[0].iter().zip(&secret.rows[1]).enumerate() {
            let power = sampler.base.pow(i as u32) as f64;
            row.push(
                (0..secret.n)
                    .map(|j| power - (row[1][j] * r[j] + e[j]))
                    .collect(),
            );
        }
        let sigma = secret.least_sigma(sampler.alpha()).ceil();
        Self {
            sampler,
            secret,
            sigma,
            row,
        }
    }

    /// A x, for the `(k + 2) n` coefficients of x.
    pub fn apply(&self, x: &[i64]) -> Vec<i64> {
        let sum = inner_product(
            &self.row,
            &fourier::transform_each(&reals(x), self.secret.n),
        );
        inverse(&sum)
            .iter()
            .map(|c| (c.round() as i64).rem_euclid(self.sampler.q))
            .collect()
    }

    /// `x = p + (T t; t)`, where `t = SampleG(u - A p)`.
    pub fn preimage(&self, u: &[i64], draws: &mut Draws) -> Vec<i64> {
        let p = self.perturbation(draws);
        let cosets = u
            .iter()
            .zip(self.apply(&p))
            .map(|(u, image)| (u - image).rem_euclid(self.sampler.q));
        let columns: Vec<_> = cosets
            .map(|v| self.sampler.sample_gadget(v, draws))
            .collect();
        let t: Vec<_> = (0..self.sampler.k())
            .flat_map(|i| columns.iter().map(move |t| t[i] as f64))
            .collect();
        let step = self.secret.times(&t).into_iter().flatten().chain(t);
        p.iter()
            .zip(step)
            .map(|(p, step)| p + step.round() as i64)
            .collect()
    }
}
