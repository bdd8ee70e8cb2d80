//! The NTTs by their definitions, with no butterfly and none of the kernels' constants.

use std::array::from_fn;

use num_bigint::BigInt;

use crate::algebra::Polynomial;
use crate::claims::Residues256;

/// Slot i holds the remainder modulo `X^degree - root(i)`.
pub struct Transform {
    pub q: i128,
    zeta: i128,
    degree: usize,
}

/// FIPS 203, equation 4.12.
pub const ML_KEM: Transform = Transform {
    q: 3329,
    zeta: 17,
    degree: 2,
};

/// FIPS 204, equation 7.1.
pub const ML_DSA: Transform = Transform {
    q: 8380417,
    zeta: 1753,
    degree: 1,
};

impl Transform {
    fn slots(&self) -> usize {
        256 / self.degree
    }

    /// ζ^(2 BitRev(slot) + 1).
    pub fn root(&self, slot: usize) -> i128 {
        let reversed = slot.reverse_bits() >> (usize::BITS - self.slots().ilog2());
        (0..2 * reversed + 1).fold(1, |power, _| power * self.zeta % self.q)
    }

    pub fn reciprocal(&self, x: i128) -> i128 {
        let inverse = BigInt::from(x).modinv(&self.q.into()).expect("q is prime");
        inverse.try_into().expect("it is below q")
    }

    /// For each slot, the powers of `base(slot)` times `scale`.
    fn powers(&self, scale: i128, base: impl Fn(usize) -> i128) -> Vec<Vec<i128>> {
        let row = |base| {
            let powers = std::iter::successors(Some(scale), |power| Some(power * base % self.q));
            Vec::from_iter(powers.take(self.slots()))
        };
        Vec::from_iter((0..self.slots()).map(base).map(row))
    }

    fn apply(&self, f: &Residues256, matrix: impl Fn(usize, usize) -> i128) -> Residues256 {
        from_fn(|i| {
            let terms = f[i % self.degree..].iter().step_by(self.degree).enumerate();
            terms.fold(Polynomial::default(), |sum, (j, term)| {
                sum.plus(matrix(i / self.degree, j), term)
            })
        })
    }

    pub fn forward(&self, f: &Residues256) -> Residues256 {
        let powers = self.powers(1, |slot| self.root(slot));
        self.apply(f, |slot, j| powers[slot][j])
    }

    pub fn inverse(&self, f_hat: &Residues256) -> Residues256 {
        let scale = self.reciprocal(self.slots() as i128);
        let powers = self.powers(scale, |slot| self.reciprocal(self.root(slot)));
        self.apply(f_hat, |j, slot| powers[slot][j])
    }

    /// `sum + a b`, slot by slot.
    pub fn add_product(&self, sum: Residues256, a: &Residues256, b: &Residues256) -> Residues256 {
        let mut sum = sum;
        for (slot, first) in (0..256).step_by(self.degree).enumerate() {
            for (i, j) in (0..self.degree).flat_map(|i| (0..self.degree).map(move |j| (i, j))) {
                let wrap = if i + j >= self.degree {
                    self.root(slot)
                } else {
                    1
                };
                let out = &mut sum[first + (i + j) % self.degree];
                *out = std::mem::take(out).plus(wrap, &a[first + i].times(&b[first + j]));
            }
        }
        sum
    }
}

#[test]
fn each_inverse_undoes_its_transform() {
    let f = from_fn(|i| Polynomial::constant(i * i + 1));
    for transform in [ML_KEM, ML_DSA] {
        let reduced = |x: Polynomial| x.modulo(&transform.q.into());
        let back = transform.inverse(&transform.forward(&f));
        assert_eq!(back.map(reduced), f.clone().map(reduced));
    }
}
