//! Polynomials of degree two at most, with integer coefficients.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;

/// The number of an atom.
pub type Atom = usize;

/// The atom whose value is 1. It pads a monomial to two factors.
pub const ONE: Atom = 0;

/// The coefficients that are not zero, by their monomial. Its later atom stands first.
#[derive(Clone, Default, PartialEq, Eq, Hash, Debug)]
pub struct Polynomial(BTreeMap<[Atom; 2], BigInt>);

impl Polynomial {
    pub fn constant(value: impl Into<BigInt>) -> Self {
        let mut constant = Self::default();
        constant.add_term([ONE; 2], value.into());
        constant
    }

    pub fn atom(atom: Atom) -> Self {
        Self([([atom, ONE], 1.into())].into())
    }

    pub fn terms(&self) -> impl Iterator<Item = ([Atom; 2], &BigInt)> {
        self.0.iter().map(|(&monomial, c)| (monomial, c))
    }

    pub fn atoms(&self) -> impl Iterator<Item = Atom> {
        self.0.keys().flatten().copied().filter(|&atom| atom != ONE)
    }

    pub fn degree(&self) -> usize {
        let degree = |monomial: &[Atom; 2]| monomial.iter().filter(|&&atom| atom != ONE).count();
        self.0.keys().map(degree).max().unwrap_or(0)
    }

    /// The terms that are not constant.
    pub fn variable_terms(&self) -> usize {
        self.0.len() - usize::from(self.0.contains_key(&[ONE; 2]))
    }

    /// The coefficient of `atom` alone.
    pub fn coefficient(&self, atom: Atom) -> BigInt {
        self.0.get(&[atom, ONE]).cloned().unwrap_or_default()
    }

    pub fn add_term(&mut self, [a, b]: [Atom; 2], c: BigInt) {
        let monomial = [a.max(b), a.min(b)];
        let sum = self.0.entry(monomial).or_default();
        *sum += c;
        if *sum == BigInt::ZERO {
            self.0.remove(&monomial);
        }
    }

    /// `self + scale * other`.
    pub fn plus(mut self, scale: impl Into<BigInt>, other: &Self) -> Self {
        let scale = scale.into();
        for (monomial, c) in other.terms() {
            self.add_term(monomial, c * &scale);
        }
        self
    }

    pub fn scaled(&self, scale: impl Into<BigInt>) -> Self {
        Self::default().plus(scale, self)
    }

    pub fn times(&self, other: &Self) -> Self {
        let mut product = Self::default();
        for (left, c) in self.terms() {
            for (right, d) in other.terms() {
                let monomial = match (left, right) {
                    ([a, ONE], [b, ONE]) => [a, b],
                    ([ONE, ONE], monomial) | (monomial, [ONE, ONE]) => monomial,
                    _ => panic!("a product has a degree above two"),
                };
                product.add_term(monomial, c * d);
            }
        }
        product
    }

    /// With each coefficient in `[0, modulus)`.
    pub fn modulo(mut self, modulus: &BigInt) -> Self {
        self.0.retain(|_, c| {
            *c = c.mod_floor(modulus);
            *c != BigInt::ZERO
        });
        self
    }

    /// With `value(atom)` in place of each atom.
    pub fn substitute(&self, mut value: impl FnMut(Atom) -> Self) -> Self {
        self.terms().fold(Self::default(), |sum, (monomial, c)| {
            let term = match monomial {
                [ONE, ONE] => Self::constant(1),
                [a, ONE] => value(a),
                [a, b] => value(a).times(&value(b)),
            };
            sum.plus(c.clone(), &term)
        })
    }
}
