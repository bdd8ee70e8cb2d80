//! The range of a polynomial.

use num_bigint::BigInt;

use super::atoms::{Atoms, Definition};
use super::interval::Interval;
use super::polynomial::{Atom, ONE, Polynomial};

/// A Barrett quotient in 16 bits is a quotient of a quotient.
const NESTED_QUOTIENTS: usize = 2;

impl Atoms {
    /// Intervals alone lose that `q * (x * ratio >> k)` is near `x * c`. So this also writes each
    /// quotient as `(numerator - remainder) / 2^k`, which lets the large terms cancel. That is the
    /// lemma of a Barrett or Shoup product, and it is derived anew for each constant.
    pub fn range(&self, polynomial: &Polynomial) -> Interval {
        let mut range = self.range_by_cases(polynomial, &[]);
        if polynomial.variable_terms() > 1 {
            let (mut scaled, mut scale) = (polynomial.clone(), 0);
            for _ in 0..NESTED_QUOTIENTS {
                let Some(bits) = self.open_quotients(&mut scaled) else {
                    break;
                };
                scale += bits;
                range = range.intersection(self.range_by_cases(&scaled, &[]).divided(scale));
            }
        }
        range
    }

    /// Writes out the quotients that are terms, and scales by the power of two that it returns.
    fn open_quotients(&self, polynomial: &mut Polynomial) -> Option<u32> {
        let quotient = |[atom, other]: [Atom; 2]| match self.definition(atom) {
            Definition::Floor(numerator, bits) if other == ONE => Some((numerator, *bits)),
            _ => None,
        };
        let quotients = polynomial
            .terms()
            .filter_map(|(monomial, _)| quotient(monomial));
        let scale = quotients.map(|(_, bits)| bits).max()?;
        let mut opened = Polynomial::default();
        for (monomial, c) in polynomial.terms() {
            if let Some((numerator, bits)) = quotient(monomial) {
                let c: BigInt = c << (scale - bits);
                opened.add_term([monomial[0] + 1, ONE], -&c);
                opened = opened.plus(c, numerator);
            } else {
                opened.add_term(monomial, c << scale);
            }
        }
        *polynomial = opened;
        Some(scale)
    }

    /// Interval arithmetic, on each side of each step. `narrowed` has the cases taken so far.
    fn range_by_cases(&self, polynomial: &Polynomial, narrowed: &[(Atom, &Interval)]) -> Interval {
        if let Some(root) = polynomial.atoms().find_map(|atom| self.root(atom)) {
            let pieces = self.pieces(root, &[polynomial]);
            let cases = pieces.iter().map(|piece| {
                let narrowed = [narrowed, &[(root, piece)]].concat();
                self.range_by_cases(&self.on_piece(polynomial, root, piece), &narrowed)
            });
            return cases.reduce(Interval::hull).expect("there is a piece");
        }
        let interval = |atom| match narrowed.iter().find(|case| case.0 == atom) {
            Some(case) => case.1,
            None => self.interval(atom),
        };
        let terms = polynomial.terms().map(|([a, b], c)| {
            let term = interval(a).times(&Interval::point(c));
            if b == ONE {
                term
            } else {
                term.times(interval(b))
            }
        });
        terms.fold(Interval::new(0, 0), Interval::plus)
    }
}
