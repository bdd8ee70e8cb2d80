//! Rings modulo any monic polynomial f.
//!
//! Their products are taken in a *carrier*: a power-of-two cyclotomic that is so large that they do not
//! wrap. They are then folded modulo f.

#![allow(
    clippy::single_range_in_vec_init,
    reason = "the arrays are lists of runs"
)]

use super::values::Values;
use super::{MAX_DEGREE, Natural, NttPoly, Poly, Ring, Tables};
use crate::Error;
use crate::support::once::Once;
use alloc::{sync::Arc, vec, vec::Vec};
use core::ops::Range;

/// What a ring of degree n takes its elements modulo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Polynomial<'a> {
    /// x^n + 1.
    PlusOne,
    /// x^n - 1, as in NTRU.
    MinusOne,
    /// x^n - x - 1, as in NTRU Prime.
    MinusXMinusOne,
    /// Any n + 1 coefficients, constant term first. The last is 1 modulo q.
    Monic(&'a [i64]),
    /// The same, where each takes so many words, in two's complement.
    MonicWords(&'a [u64], usize),
}

pub struct Quotient {
    pub carrier: Ring,
    /// f, in the carrier's planes.
    pub polynomial: Values,
    fold: Fold,
    pub factors: Once<super::divsteps::Factors>,
}

enum Fold {
    Named(Polynomial<'static>),
    /// Barrett's method, with the transforms of `floor(x^(2n - 2) / f)` and of f less x^n.
    Dense([NttPoly; 2]),
}

impl Polynomial<'_> {
    /// Its coefficients, in the planes of `ring`.
    fn values(self, n: usize, ring: &Ring) -> Result<Values, Error> {
        let (constant, linear) = match self {
            Self::PlusOne => (1, 0),
            Self::MinusOne => (-1, 0),
            Self::MinusXMinusOne => (-1, -1),
            Self::Monic(coefficients) => {
                Error::check_count("coefficients in the polynomial", coefficients.len(), n + 1)?;
                return Ok(Values::from_integers(ring, coefficients));
            }
            Self::MonicWords(words, width) => {
                return Values::from_signed_words(ring, n + 1, words, width);
            }
        };
        let mut coefficients = vec![0; n + 1];
        (coefficients[0], coefficients[1]) = (constant, linear);
        coefficients[n] += 1;
        Ok(Values::from_small(ring, &coefficients, 1))
    }
}

impl Ring {
    /// The ring of any degree `n`, modulo `q` and a polynomial. It multiplies over auxiliary primes,
    /// unless that is x^n + 1 for a power of two `n`.
    ///
    /// ```
    /// use quincunx::ring::{Polynomial, Ring};
    ///
    /// let ring = Ring::with_polynomial(3, &7.into(), Polynomial::MinusXMinusOne)?;
    /// assert_eq!(((ring.x() * ring.x())? * ring.x())?.coefficients(), [1, 1, 0]);
    /// # Ok::<(), quincunx::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `n` is not from 1 to 2^16, `q` is not from 2 to 2^1024, or the polynomial is not monic of degree `n`.
    pub fn with_polynomial(n: usize, q: &Natural, polynomial: Polynomial) -> Result<Self, Error> {
        if polynomial == Polynomial::PlusOne && n.is_power_of_two() {
            return Self::with_modulus(n, q);
        }
        if !(1..=MAX_DEGREE / 2).contains(&n) {
            let cause = "with such a polynomial, the degree must be from 1 to 2^16";
            return Err(Error::Parameter { cause });
        }
        let cause = "with such a polynomial, the modulus must be from 2 to 2^1024";
        let carrier = Self::auxiliary((2 * n).next_power_of_two(), q)
            .map_err(|_| Error::Parameter { cause })?;
        let polynomial = polynomial.values(n, &carrier)?;
        if !polynomial
            .part(n..n + 1)
            .equals(&Values::from_small(&carrier, &[1], 1))
        {
            let cause = "the polynomial is not monic of the ring's degree; expected its last coefficient to be 1";
            return Err(Error::Parameter { cause });
        }
        let is_it = |named: &Polynomial| {
            named
                .values(n, &carrier)
                .is_ok_and(|values| values.equals(&polynomial))
        };
        let fold = match [
            Polynomial::PlusOne,
            Polynomial::MinusOne,
            Polynomial::MinusXMinusOne,
        ]
        .into_iter()
        .find(is_it)
        {
            Some(Polynomial::PlusOne) if n.is_power_of_two() => return Self::with_modulus(n, q),
            Some(named) => Fold::Named(named),
            None => Fold::Dense([
                reciprocal(&polynomial)?.ntt(),
                embed(&polynomial, [0..n]).ntt(),
            ]),
        };
        let (q, basis) = (q.trimmed(), carrier.0.basis.clone());
        let quotient = Some(Quotient {
            carrier,
            polynomial,
            fold,
            factors: Once::new(),
        });
        Ok(Self(Arc::new(Tables {
            n,
            q,
            basis,
            quotient,
            smaller: Vec::new(),
        })))
    }

    /// Its polynomial, if that is one of the three that have a name.
    pub fn polynomial(&self) -> Option<Polynomial<'static>> {
        match self.0.quotient.as_ref().map(|quotient| &quotient.fold) {
            None => Some(Polynomial::PlusOne),
            Some(&Fold::Named(named)) => Some(named),
            Some(Fold::Dense(_)) => None,
        }
    }

    /// Its polynomial's n + 1 coefficients, as [`Poly::coefficients`] gives them.
    pub fn polynomial_words(&self) -> Vec<u64> {
        match &self.0.quotient {
            Some(quotient) => quotient.polynomial.to_words(false),
            None => Polynomial::PlusOne
                .values(self.degree(), self)
                .expect("it is named")
                .to_words(false),
        }
    }
}

/// The element of the carrier that starts with these runs of its `values`.
fn embed(values: &Values, runs: impl IntoIterator<Item = Range<usize>>) -> Poly {
    Poly(values.gather(&values.ring, values.ring.degree(), runs))
}

/// The coefficients of `range`, from the last to the first.
pub fn reversed(range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    range.rev().map(|i| i..i + 1)
}

/// `floor(x^(2n - 2) / f)`: the reverse of the power series `1 / reverse(f)`, by Newton's method.
fn reciprocal(f: &Values) -> Result<Poly, Error> {
    let (n, one) = (f.len - 1, f.ring.one());
    let (reverse, mut inverse) = (embed(f, reversed(1..n + 1)), one.clone());
    for _ in 0..n.next_power_of_two().ilog2() {
        let error = (&one - embed(&(&reverse * &inverse)?.0, [0..n]))?;
        inverse.add_in_place(&embed(&(error * &inverse)?.0, [0..n]))?;
    }
    Ok(embed(&inverse.0, reversed(0..n - 1)))
}

impl Quotient {
    /// f less x^n.
    pub fn tail(&self, ring: &Ring) -> Values {
        self.polynomial
            .gather(ring, ring.degree(), [0..ring.degree()])
    }

    /// Reduces an element of the carrier whose degree is at most 2n - 2.
    pub fn fold(&self, ring: &Ring, full: &Values) -> Values {
        let n = ring.degree();
        let (mut low, high) = (full.gather(ring, n, [0..n]), n..2 * n - 1);
        match &self.fold {
            Fold::Named(Polynomial::PlusOne) => low.subtract(&full.gather(ring, n, [high])),
            Fold::Named(Polynomial::MinusOne) => low.add(&full.gather(ring, n, [high])),
            Fold::Named(_) => {
                low.add(&full.gather(ring, n, [high.clone()]));
                // Times x. Coefficient 2n - 1 is zero.
                low.add(&full.gather(ring, n, [2 * n - 1..2 * n, high]));
            }
            Fold::Dense(_) if n == 1 => {}
            Fold::Dense([reciprocal, tail]) => {
                let times = |poly: Poly, factor: &NttPoly| {
                    (poly.ntt() * factor).expect("one ring").inverse_ntt().0
                };
                let quotient = embed(&times(embed(full, [high]), reciprocal), [n - 2..2 * n - 3]);
                low.subtract(&times(quotient, tail).gather(ring, n, [0..n]));
            }
        }
        low
    }
}

/// For two of one degree and one modulus.
impl PartialEq for Quotient {
    fn eq(&self, other: &Self) -> bool {
        self.polynomial.equals(&other.polynomial)
    }
}
