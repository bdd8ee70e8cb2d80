//! The residue of an unknown modulo an odd number, as a polynomial in the inputs.

use std::collections::HashMap;

use num_bigint::BigInt;

use super::atoms::{Atoms, Definition};
use super::polynomial::{Atom, ONE, Polynomial};
use super::unknown::{Unknown, with_atoms};

pub struct Residues {
    pub modulus: BigInt,
    found: HashMap<Atom, Polynomial>,
    /// The atom that stands for each remainder, by its bits and its numerator's [`Atoms::low_bits`].
    remainders: HashMap<(u32, Polynomial), Atom>,
}

impl Residues {
    pub fn new(modulus: impl Into<BigInt>) -> Self {
        Self {
            modulus: modulus.into(),
            found: HashMap::new(),
            remainders: HashMap::new(),
        }
    }

    /// Where a reduction is wrong, a remainder or a step is left among the inputs.
    pub fn of(&mut self, unknown: Unknown) -> Polynomial {
        let polynomial = unknown.polynomial();
        with_atoms(|atoms| self.of_polynomial(atoms, &polynomial))
    }

    fn of_polynomial(&mut self, atoms: &Atoms, polynomial: &Polynomial) -> Polynomial {
        let reduced = polynomial.clone().modulo(&self.modulus);
        let residue = reduced.substitute(|atom| self.of_atom(atoms, atom));
        residue.modulo(&self.modulus)
    }

    fn of_atom(&mut self, atoms: &Atoms, atom: Atom) -> Polynomial {
        if let Some(residue) = self.found.get(&atom) {
            return residue.clone();
        }
        let residue = match atoms.definition(atom) {
            Definition::Input(None) | Definition::Step(..) => return Polynomial::atom(atom),
            Definition::Input(Some(residue)) => return residue.clone(),
            Definition::Sum(sum) => self.of_polynomial(atoms, sum),
            // Numerators with the same low bits have one remainder, which cancels in the difference
            // of their quotients. That is the lemma of a Montgomery product.
            Definition::Floor(numerator, bits) => {
                let low = atoms.low_bits(numerator, *bits);
                let remainder = match low.degree() {
                    0 => low,
                    _ => Polynomial::atom(*self.remainders.entry((*bits, low)).or_insert(atom + 1)),
                };
                let inverse = (BigInt::from(1) << bits).modinv(&self.modulus);
                let exact = self.of_polynomial(atoms, numerator).plus(-1, &remainder);
                exact.scaled(inverse.expect("the modulus is odd"))
            }
        };
        self.found.insert(atom, residue.clone());
        residue
    }
}

impl Atoms {
    /// `polynomial` modulo `2^bits`, with the sums that are terms written out.
    pub fn low_bits(&self, polynomial: &Polynomial, bits: u32) -> Polynomial {
        let (modulus, mut low) = (BigInt::from(1) << bits, Polynomial::default());
        for (monomial, c) in polynomial.clone().modulo(&modulus).terms() {
            match self.definition(monomial[0]) {
                Definition::Sum(sum) if monomial[1] == ONE => {
                    low = low.plus(c.clone(), &self.low_bits(sum, bits));
                }
                _ => low.add_term(monomial, c.clone()),
            }
        }
        low.modulo(&modulus)
    }
}
