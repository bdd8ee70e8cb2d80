//! The private key.

use super::ring::{center, divide, multiply, squared_norm, subtract};
use super::{Parameters, Q};
use crate::trapdoor::fourier::{Values, reals, transform};

/// The rows `(g, -f)` and `(G, -F)`.
#[derive(Clone)]
pub struct Basis {
    pub f: Vec<i64>,
    pub g: Vec<i64>,
    pub big_f: Vec<i64>,
    pub big_g: Vec<i64>,
}

pub(super) fn spectrum(f: &[i64]) -> Values {
    transform(&reals(f))
}

impl Basis {
    /// Decodes a key and recovers `G = g F / f mod q`. Nothing checks the NTRU equation.
    pub fn from_bytes(parameters: &Parameters, bytes: &[u8]) -> Option<Self> {
        let [f, g, big_f] = parameters.decode_private_key(bytes)?;
        let big_g = center(&divide(&multiply(&g, &big_f), &f)?);
        Some(Self { f, g, big_f, big_g })
    }

    /// `h = g / f mod q`.
    pub fn public_key(&self) -> Vec<i64> {
        divide(&self.g, &self.f).expect("f is invertible")
    }

    /// Whether `f G - g F = q`, over the integers.
    pub fn solves_the_ntru_equation(&self) -> bool {
        let [f_g, g_f] =
            [(&self.f, &self.big_g), (&self.g, &self.big_f)].map(|(a, b)| multiply(a, b));
        let determinant = subtract(&f_g, &g_f);
        determinant[0] == Q && determinant[1..].iter().all(|&c| c == 0)
    }

    /// The two norms of which NTRUGen (Algorithm 5) bounds the larger.
    pub fn leading_norms(&self) -> [f64; 2] {
        let first = (squared_norm(&self.f) + squared_norm(&self.g)) as f64;
        let values = spectrum(&self.f).into_iter().zip(spectrum(&self.g));
        let second = values.map(|(f, g)| (Q * Q) as f64 / (f.norm_sqr() + g.norm_sqr()));
        [first, second.sum::<f64>() / self.f.len() as f64].map(f64::sqrt)
    }

    pub(super) fn rows(&self) -> [[Values; 2]; 2] {
        let negated = |f: &[i64]| spectrum(f).iter().map(|value| -value).collect();
        [
            [spectrum(&self.g), negated(&self.f)],
            [spectrum(&self.big_g), negated(&self.big_f)],
        ]
    }
}
