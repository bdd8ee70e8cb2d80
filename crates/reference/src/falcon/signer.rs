//! Signing, and the errors that tests plant in it.

use super::basis::{Basis, spectrum};
use super::encoding::compress;
use super::ring::squared_norm;
use super::tree::{Tree, entrywise};
use super::{NONCE_LEN, Parameters, Q, sampler_z};
use crate::trapdoor::fourier::{Values, inverse};

/// An error in the calls of SamplerZ. Signatures still verify, but leak the key or lose their law.
#[derive(Clone, Copy, Debug)]
pub enum Mistake {
    /// Every width is multiplied by this.
    ScaledWidth(f64),
    /// Every width is `σ / √q`, whatever the Gram-Schmidt norm.
    ConstantWidth,
    /// Every centre is moved by this.
    ShiftedCentre(f64),
    /// Every centre is rounded to an integer.
    RoundedCentre,
}

pub struct Signer {
    pub(super) parameters: Parameters,
    pub(super) rows: [[Values; 2]; 2],
    tree: Tree,
}

impl Signer {
    pub fn new(parameters: &Parameters, basis: &Basis) -> Self {
        let rows = basis.rows();
        let tree = Tree::new(&rows);
        Self {
            parameters: *parameters,
            rows,
            tree,
        }
    }

    /// `v B⁻¹`. The determinant of B is q.
    fn in_basis(&self, v: &[i64]) -> [Values; 2] {
        let (n, [[a, b], [c, d]]) = (self.parameters.n, &self.rows);
        let (v0, v1) = (spectrum(&v[..n]), spectrum(&v[n..]));
        [
            entrywise(n, |j| (v0[j] * d[j] - v1[j] * c[j]) / Q as f64),
            entrywise(n, |j| (v1[j] * a[j] - v0[j] * b[j]) / Q as f64),
        ]
    }

    /// For each Gram-Schmidt vector, the length of `v` along it, and its own norm.
    pub fn project(&self, v: &[i64]) -> Vec<(f64, f64)> {
        let mut projections = Vec::new();
        // While every coordinate taken is zero, the centres are those of v in the orthogonal basis.
        self.tree.sample(self.in_basis(v), &mut |centre, norm| {
            projections.push((centre * norm, norm));
            0.0
        });
        projections
    }

    pub fn gram_schmidt_norms(&self) -> Vec<f64> {
        let projections = self.project(&vec![0; 2 * self.parameters.n]);
        projections.into_iter().map(|(_, norm)| norm).collect()
    }

    /// Algorithm 10, in the compressed format.
    pub fn sign(
        &self,
        message: &[u8],
        mistake: Option<Mistake>,
        random_byte: &mut dyn FnMut() -> u8,
    ) -> Vec<u8> {
        let p = &self.parameters;
        let nonce: Vec<u8> = (0..NONCE_LEN).map(|_| random_byte()).collect();
        let target = [p.hash_to_point(&nonce, message), vec![0; p.n]].concat();
        loop {
            let s = self.short_vector(&target, mistake, random_byte);
            let signature = p.encode_signature(&nonce, &compress(&s[p.n..]));
            if squared_norm(&s) <= p.norm_bound && signature.len() <= p.padded_len {
                return signature;
            }
        }
    }

    /// `(t - z) B`, where `t B` is the target.
    fn short_vector(
        &self,
        target: &[i64],
        mistake: Option<Mistake>,
        random_byte: &mut dyn FnMut() -> u8,
    ) -> Vec<i64> {
        let (p, t) = (&self.parameters, self.in_basis(target));
        let z = self.tree.sample(t.clone(), &mut |centre, norm| {
            let width = p.sigma / norm;
            let (centre, width) = match mistake {
                None => (centre, width),
                Some(Mistake::ScaledWidth(factor)) => (centre, width * factor),
                Some(Mistake::ConstantWidth) => (centre, p.sigma / (Q as f64).sqrt()),
                Some(Mistake::ShiftedCentre(shift)) => (centre + shift, width),
                Some(Mistake::RoundedCentre) => (centre.round(), width),
            };
            sampler_z(centre, width, p.sigma_min.min(width), random_byte) as f64
        });
        let term = |i: usize, k: usize, j: usize| (t[i][j] - z[i][j]) * self.rows[i][k][j];
        let s = (0..2).flat_map(|k| inverse(&entrywise(p.n, |j| term(0, k, j) + term(1, k, j))));
        s.map(|c| c.round() as i64).collect()
    }
}
