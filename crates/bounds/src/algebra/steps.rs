//! Functions of one atom that are linear between its steps, such as `x + (x >> 15 & q)`.

use std::collections::BTreeSet;

use num_bigint::BigInt;

use super::atoms::{Atoms, Definition};
use super::interval::Interval;
use super::polynomial::{Atom, ONE, Polynomial};

impl Atoms {
    /// The root of `atom`, if that is a step.
    pub fn root(&self, atom: Atom) -> Option<Atom> {
        match self.definition(atom) {
            Definition::Step(root, _) => Some(*root),
            _ => None,
        }
    }

    /// The one atom that all of `polynomials` are functions of.
    pub fn sole_root(&self, polynomials: &[&Polynomial]) -> Option<Atom> {
        let atoms = polynomials.iter().flat_map(|polynomial| polynomial.atoms());
        let mut roots = atoms.map(|atom| self.root(atom).unwrap_or(atom));
        let first = roots.next()?;
        roots.all(|root| root == first).then_some(first)
    }

    /// The interval of `root`, cut at each of its steps in `polynomials`.
    pub fn pieces(&self, root: Atom, polynomials: &[&Polynomial]) -> Vec<Interval> {
        let whole = self.interval(root);
        let mut starts = BTreeSet::from([whole.low.clone(), &whole.high + 1]);
        for atom in polynomials.iter().flat_map(|polynomial| polynomial.atoms()) {
            if let Definition::Step(own, start) = self.definition(atom)
                && *own == root
            {
                starts.insert(start.clone());
            }
        }
        let pairs = starts.iter().zip(starts.iter().skip(1));
        Vec::from_iter(pairs.map(|(start, next)| Interval::new(start.clone(), next - 1)))
    }

    /// `polynomial` where `root` is in one of its pieces, on which each step is constant.
    pub fn on_piece(&self, polynomial: &Polynomial, root: Atom, piece: &Interval) -> Polynomial {
        polynomial.substitute(|atom| match self.definition(atom) {
            Definition::Step(own, start) if *own == root => {
                Polynomial::constant(u8::from(piece.low >= *start))
            }
            _ => Polynomial::atom(atom),
        })
    }

    /// The function that is each linear polynomial from its start on.
    fn joined(&mut self, root: Atom, pieces: &[(BigInt, Polynomial)]) -> Polynomial {
        let changes = pieces.iter().zip(&pieces[1..]);
        changes.fold(pieces[0].1.clone(), |sum, ((_, before), (start, after))| {
            let step = self.define(Definition::Step(root, start.clone()), Interval::new(0, 1));
            sum.plus(1, &step.times(&after.clone().plus(-1, before)))
        })
    }

    pub fn product_by_pieces(&mut self, a: &Polynomial, b: &Polynomial) -> Option<Polynomial> {
        let root = self.sole_root(&[a, b])?;
        let mut products = Vec::new();
        for piece in self.pieces(root, &[a, b]) {
            let [a, b] = [a, b].map(|factor| self.on_piece(factor, root, &piece));
            if a.degree() + b.degree() > 1 {
                return None;
            }
            products.push((piece.low, a.times(&b)));
        }
        Some(self.joined(root, &products))
    }

    /// For a numerator whose slope is 0, 1 or -1 on each piece.
    pub fn floor_by_pieces(&mut self, numerator: &Polynomial, bits: u32) -> Option<Polynomial> {
        let root = self.sole_root(&[numerator])?;
        let mut quotients = Vec::new();
        for piece in self.pieces(root, &[numerator]) {
            let line = self.on_piece(numerator, root, &piece);
            let slope = i8::try_from(line.coefficient(root)).ok();
            let slope = slope.filter(|slope| (-1..=1).contains(slope) && line.degree() <= 1)?;
            let (offset, mut start) = (line.coefficient(ONE), piece.low);
            while start <= piece.high {
                let quotient = (slope * &start + &offset) >> bits;
                quotients.push((start, Polynomial::constant(quotient.clone())));
                start = match slope {
                    1 => ((quotient + 1) << bits) - &offset,
                    -1 => &offset - (quotient << bits) + 1,
                    _ => break,
                };
            }
        }
        Some(self.joined(root, &quotients))
    }
}
