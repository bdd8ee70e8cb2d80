//! Exact arithmetic in Z_q\[x\]/(x^n + 1), for any modulus, or modulo any other monic polynomial.
//!
//! A [`Ring`] picks its [`Method`] once. Its elements are [`Poly`]s, or [`NttPoly`]s, which
//! multiply in linear time. No branch or address depends on a coefficient.
//!
//! ```
//! use quincunx::Ring;
//!
//! let ring = Ring::new(4, 17)?;
//! let a = ring.poly(&[1, 2, 3, 4])?;
//! let x = ring.poly(&[0, 1, 0, 0])?;
//! assert_eq!((&a * &x)?.centered()?, [-4, 1, 2, 3]);
//! assert_eq!((&a * &x + &a)?.coefficients(), [14, 3, 5, 7]);
//! assert_eq!((&a * &a.inverse()?)?, ring.one());
//! # Ok::<(), quincunx::Error>(())
//! ```
//!
//! Operators return a `Result`, because their operands might be of different rings. One operand of
//! two may itself be a `Result`: `(&a * &s + &e)?` needs one `?`, and `((&a * &s)? + &b * &t)?` two.
//! For a longer sum of products, use a [`Matrix`](crate::Matrix). Scalars and negation cannot fail.

#[macro_use]
pub(crate) mod rows;

mod automorphism;
pub(crate) mod basis;
mod digits;
mod divsteps;
mod encoding;
mod integers;
mod inverse;
mod natural;
mod ntt_poly;
mod operators;
mod poly;
mod primes;
mod quotient;
mod radix;
mod residues;
mod sampling;
mod switch;
pub(crate) mod values;
pub(crate) mod wide;
pub(crate) mod window;

#[cfg(feature = "std")]
pub use crate::toolkit::buffers::spares::free_scratch;
pub use natural::Natural;
pub use ntt_poly::NttPoly;
pub use poly::Poly;
pub use primes::ntt_primes;
pub use quotient::Polynomial;
pub use sampling::Distribution;

use crate::Error;
use crate::kernel::mode;
use crate::kernel::residues::Plan;
use crate::support::once::Once;
use alloc::{sync::Arc, vec::Vec};
use basis::Basis;
use core::fmt;
use quotient::Quotient;
use wide::WideModulus;

/// The largest degree.
pub const MAX_DEGREE: usize = 1 << 17;

/// The bits in the largest product of friendly primes.
const MAX_BITS: usize = 4096;

/// The stack that a ring operation wipes. In an optimised build the deepest, an inverse transform
/// over auxiliary primes on `avx512`, uses about two thirds; the rest allows for other inlining.
pub(crate) const STACK: usize = (3 << 10) + crate::kernel::residues::SCRATCH_STACK;
/// The same, for those that work on numbers of many words.
pub(crate) const WIDE_STACK: usize = (8 << 10) + crate::kernel::residues::SCRATCH_STACK;

/// How a ring multiplies. A prime is *friendly* if it is 1 modulo `2 n`, and below 2^62.
///
/// Which variant a ring gets is fixed. A later release may change the numbers in its fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// One NTT, modulo a friendly `q`.
    #[non_exhaustive]
    Ntt {
        /// The arithmetic's width: 16, 32, 52 or 64. It is at least two more than `q`'s.
        bits: u32,
    },
    /// One NTT for each factor of `q`, which is a product of distinct friendly primes. Elements stay
    /// as their residues modulo those.
    #[non_exhaustive]
    Residues {
        /// The number of factors.
        primes: usize,
    },
    /// The exact product over the integers, from NTTs modulo other primes, and then reduced.
    #[non_exhaustive]
    Auxiliary {
        /// The number of primes.
        primes: usize,
    },
}

/// The ring Z_q\[x\]/(x^n + 1), or another [quotient](Self::with_polynomial). Cloning it is cheap, and
/// shares its tables.
///
/// Two rings are equal, and their elements mix, if their moduli, polynomials and methods are.
#[derive(Clone)]
pub struct Ring(Arc<Tables>);

struct Tables {
    n: usize,
    q: Natural,
    basis: Arc<Basis>,
    /// Unless the ring is a power-of-two cyclotomic.
    quotient: Option<Quotient>,
    /// For each factor of `q`, the ring without it.
    smaller: Vec<Once<Ring>>,
}

impl Ring {
    /// The ring of degree `n` and modulus `q`. Degree 1 gives the integers modulo `q`.
    ///
    /// # Errors
    ///
    /// If `n` is not a power of two up to 2^17, or `q` is below 2.
    pub fn new(n: usize, q: u64) -> Result<Self, Error> {
        Self::with_modulus(n, &q.into())
    }

    /// The same, for any `q` up to 2^1024, and for a product of friendly primes up to 2^4096.
    ///
    /// Such a product is recognised if all its factors but one are near a power of two, as those of
    /// [`ntt_primes`] are. Give any other to [`from_primes`](Self::from_primes).
    ///
    /// ```
    /// use quincunx::ring::{Method, Ring};
    ///
    /// let ring = Ring::with_modulus(256, &"170141183460469231731687303715884105727".parse()?)?;
    /// assert!(matches!(ring.method(), Method::Auxiliary { .. }));
    /// # Ok::<(), quincunx::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `n` is not a power of two up to 2^17, or `q` is below 2 or past its limit.
    pub fn with_modulus(n: usize, q: &Natural) -> Result<Self, Error> {
        check_degree(n)?;
        let is_in_range = (2..=MAX_BITS).contains(&q.bits());
        match is_in_range
            .then(|| primes::friendly_factors(n, q))
            .flatten()
        {
            Some(factors) => Ok(Self::of_factors(n, &factors, &[])),
            None => Self::auxiliary(n, q),
        }
    }

    /// The ring whose modulus is the product of `primes`.
    ///
    /// # Errors
    ///
    /// If `n` is not a power of two up to 2^17, the primes are not distinct and friendly, or their
    /// product is over 2^4096.
    pub fn from_primes(n: usize, primes: &[u64]) -> Result<Self, Error> {
        check_degree(n)?;
        let factors = primes::check_factors(n, primes)?;
        if !(2..=MAX_BITS).contains(&primes::product(&factors).bits()) {
            let cause = "the product of the primes must be from 2 to 2^4096";
            return Err(Error::Parameter { cause });
        }
        Ok(Self::of_factors(n, &factors, &[]))
    }

    /// For friendly primes in ascending order. It takes what it can from `known`.
    fn of_factors(n: usize, factors: &[u64], known: &[Arc<Plan>]) -> Self {
        let q = primes::product(factors);
        let basis = mode::standard(|| Basis::of_factors(n, &q, factors, known));
        let smaller = factors.iter().map(|_| Once::new()).collect();
        Self(Arc::new(Tables {
            n,
            q,
            basis: Arc::new(basis),
            quotient: None,
            smaller,
        }))
    }

    fn auxiliary(n: usize, q: &Natural) -> Result<Self, Error> {
        let wide = WideModulus::new(q).map_err(|_| Error::Parameter {
            cause: "the modulus must be from 2 to 2^1024, or a product of friendly primes up to 2^4096",
        })?;
        let basis = Arc::new(mode::standard(|| Basis::auxiliary(n, wide)));
        Ok(Self(Arc::new(Tables {
            n,
            q: q.trimmed(),
            basis,
            quotient: None,
            smaller: Vec::new(),
        })))
    }

    /// n.
    pub fn degree(&self) -> usize {
        self.0.n
    }

    /// q. A coefficient takes as many words as it does.
    pub fn modulus(&self) -> &Natural {
        &self.0.q
    }

    /// How it multiplies.
    pub fn method(&self) -> Method {
        self.0.basis.method()
    }

    /// The primes that it transforms over, in ascending order: the factors of `q`, unless the
    /// method is [`Auxiliary`](Method::Auxiliary). A later release may pick other auxiliary primes.
    pub fn primes(&self) -> Vec<u64> {
        self.0.basis.primes().iter().map(|prime| prime.q).collect()
    }

    /// The element 0.
    pub fn zero(&self) -> Poly {
        Poly(values::Values::zero(self, self.0.n))
    }

    /// The element 1.
    pub fn one(&self) -> Poly {
        self.monomial(0)
    }

    /// The element x.
    pub fn x(&self) -> Poly {
        match &self.0.quotient {
            _ if self.0.n > 1 => self.monomial(1),
            Some(quotient) => -Poly(quotient.tail(self)),
            None => -self.one(),
        }
    }

    fn monomial(&self, power: usize) -> Poly {
        let mut poly = self.zero();
        poly.0
            .copy(power, &values::Values::from_small(self, &[1], 1), 0..1);
        poly
    }

    /// `Ok` if elements of both rings mix.
    #[inline]
    pub(crate) fn check_same(&self, other: &Self) -> Result<(), Error> {
        if self != other {
            return Err(Error::DifferentRings);
        }
        Ok(())
    }

    /// `Ok` if it is a power-of-two cyclotomic of at least that degree.
    pub(crate) fn check_cyclotomic_from(
        &self,
        degree: usize,
        cause: &'static str,
    ) -> Result<(), Error> {
        if self.0.quotient.is_some() || self.0.n < degree {
            return Err(Error::Parameter { cause });
        }
        Ok(())
    }

    /// The words in a coefficient.
    #[inline]
    pub(crate) fn width(&self) -> usize {
        self.0.basis.q.len()
    }

    #[inline]
    pub(crate) fn basis(&self) -> &Basis {
        &self.0.basis
    }
}

fn check_degree(n: usize) -> Result<(), Error> {
    if !n.is_power_of_two() {
        return Err(Error::Parameter {
            cause: "the degree n, which comes before q, must be a power of two, from 1 to 2^17, unless a polynomial is given",
        });
    }
    Error::check_limit("degree", n, MAX_DEGREE)
}

impl PartialEq for Ring {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (&self.0, &other.0);
        // The degree, the modulus and the method fix the primes.
        Arc::ptr_eq(a, b)
            || (a.n == b.n
                && a.basis.q == b.basis.q
                && self.method() == other.method()
                && a.quotient == b.quotient)
    }
}

impl Eq for Ring {}

impl fmt::Debug for Ring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut ring = f.debug_struct("Ring");
        ring.field("n", &self.0.n).field("q", &self.0.q);
        if self.0.quotient.is_some() {
            match self.polynomial() {
                Some(named) => ring.field("polynomial", &named),
                None => ring.field("polynomial", &self.polynomial_words()),
            };
        }
        ring.field("method", &self.method());
        ring.field("primes", &self.primes()).finish()
    }
}
