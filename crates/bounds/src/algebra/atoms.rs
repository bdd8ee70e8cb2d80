//! The atoms, and the three operations that make them: sums, products and quotients.

use std::collections::HashMap;

use num_bigint::BigInt;

use super::interval::Interval;
use super::polynomial::{Atom, Polynomial};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Definition {
    /// Any value of its interval. It may be known to have the residue of a polynomial.
    Input(Option<Polynomial>),
    /// Another name for a polynomial. Naming each result keeps polynomials short.
    Sum(Polynomial),
    /// A polynomial over `2^bits`, rounded down. The next atom is its remainder.
    Floor(Polynomial, u32),
    /// 1 where an atom, its *root*, is at least this number, and 0 elsewhere.
    Step(Atom, BigInt),
}

pub struct Atoms {
    all: Vec<(Definition, Interval)>,
    /// One definition has one atom, so that equal quotients cancel.
    defined: HashMap<Definition, Atom>,
}

impl Atoms {
    pub fn new() -> Self {
        Self {
            all: vec![(Definition::Input(None), Interval::new(1, 1))],
            defined: HashMap::new(),
        }
    }

    pub fn definition(&self, atom: Atom) -> &Definition {
        &self.all[atom].0
    }

    pub fn interval(&self, atom: Atom) -> &Interval {
        &self.all[atom].1
    }

    pub fn input(&mut self, interval: Interval, residue: Option<Polynomial>) -> Polynomial {
        self.all.push((Definition::Input(residue), interval));
        Polynomial::atom(self.all.len() - 1)
    }

    pub fn define(&mut self, definition: Definition, interval: Interval) -> Polynomial {
        if let Some(&atom) = self.defined.get(&definition) {
            return Polynomial::atom(atom);
        }
        let atom = self.all.len();
        self.defined.insert(definition.clone(), atom);
        self.all.push((definition, interval));
        if let Definition::Floor(_, bits) = self.all[atom].0 {
            self.input(Interval::new(0, (BigInt::from(1) << bits) - 1), None);
        }
        Polynomial::atom(atom)
    }

    fn named(&mut self, polynomial: Polynomial) -> Polynomial {
        let interval = self.range(&polynomial);
        self.define(Definition::Sum(polynomial), interval)
    }

    pub fn sum(&mut self, a: &Polynomial, b: &Polynomial) -> Polynomial {
        let sum = a.clone().plus(1, b);
        // A function of one atom stays open, since a later comparison may split it again.
        match sum.variable_terms() <= 1 || self.sole_root(&[&sum]).is_some() {
            true => sum,
            false => self.named(sum),
        }
    }

    pub fn product(&mut self, a: &Polynomial, b: &Polynomial) -> Polynomial {
        if a.degree() == 0 || b.degree() == 0 {
            return a.times(b);
        }
        self.product_by_pieces(a, b).unwrap_or_else(|| {
            let [a, b] = [a, b].map(|factor| match factor.degree() {
                1 => factor.clone(),
                _ => self.named(factor.clone()),
            });
            a.times(&b)
        })
    }

    pub fn floor(&mut self, numerator: &Polynomial, bits: u32) -> Polynomial {
        let interval = self.range(numerator).floor(bits);
        let spread = &interval.high - &interval.low;
        if spread == BigInt::ZERO {
            return Polynomial::constant(interval.low);
        }
        // Two values come of a sign or a borrow, which is a comparison.
        if spread == 1.into()
            && let Some(steps) = self.floor_by_pieces(numerator, bits)
        {
            return steps;
        }
        self.define(Definition::Floor(numerator.clone(), bits), interval)
    }
}
