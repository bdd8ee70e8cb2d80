//! Exact arithmetic in Z_q\[x\]/(x^n + 1), for any modulus.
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
//! For a longer sum of products, use `inner_product`. Scalars and negation cannot fail.

mod basis;
mod digits;
mod encoding;
mod integers;
mod inverse;
mod natural;
mod ntt_poly;
mod operators;
mod poly;
mod primes;
mod rows;
mod sampling;
mod switch;
pub(crate) mod wide;

#[cfg(feature = "std")]
pub use crate::toolkit::buffers::spares::free_scratch;
pub use natural::Natural;
pub use ntt_poly::NttPoly;
pub use poly::Poly;
pub use primes::ntt_primes;

use crate::Error;
use crate::kernel::mode;
use alloc::{sync::Arc, vec::Vec};
use basis::Basis;
use core::fmt;
use wide::WideModulus;

/// The largest degree.
pub const MAX_DEGREE: usize = 1 << 17;

/// The stack that a ring operation uses in an optimised build, and so wipes.
const STACK: usize = (2 << 10) + crate::kernel::residues::SCRATCH_STACK;
/// The same, for those that work on numbers of many words.
const WIDE_STACK: usize = (8 << 10) + crate::kernel::residues::SCRATCH_STACK;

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
    /// One NTT for each factor of `q`, which is a product of distinct friendly primes.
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

/// The ring Z_q\[x\]/(x^n + 1). Cloning it is cheap, and shares its tables.
///
/// Two rings are equal, and their elements mix, if their degrees, moduli and methods are.
#[derive(Clone)]
pub struct Ring(Arc<Tables>);

struct Tables {
    n: usize,
    q: Natural,
    /// `q`, for the operations that are not worth a path per width.
    wide: WideModulus,
    basis: Basis,
}

impl Ring {
    /// The ring of degree `n` and modulus `q`.
    ///
    /// # Errors
    ///
    /// If `n` is not a power of two from 2 to 2^17, or `q` is below 2.
    pub fn new(n: usize, q: u64) -> Result<Self, Error> {
        Self::with_modulus(n, &q.into())
    }

    /// The same, for any `q` up to 2^1024.
    ///
    /// A product of friendly primes is recognised if all its factors but one are near a power of
    /// two, as those of [`ntt_primes`] are. Give any other to [`from_primes`](Self::from_primes).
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
    /// If `n` is not a power of two from 2 to 2^17, or `q` is not from 2 to 2^1024.
    pub fn with_modulus(n: usize, q: &Natural) -> Result<Self, Error> {
        check_degree(n)?;
        let wide = WideModulus::new(q)?;
        let q = q.trimmed();
        let basis = mode::standard(|| match primes::friendly_factors(n, &q) {
            Some(factors) => Basis::of_factors(n, &wide, factors),
            None => Basis::auxiliary(n, &wide),
        });
        Ok(Self(Arc::new(Tables { n, q, wide, basis })))
    }

    /// The ring whose modulus is the product of `primes`.
    ///
    /// # Errors
    ///
    /// If `n` is not a power of two from 2 to 2^17, the primes are not distinct and friendly, or
    /// their product is over 2^1024.
    pub fn from_primes(n: usize, primes: &[u64]) -> Result<Self, Error> {
        check_degree(n)?;
        let (factors, q) = primes::check_factors(n, primes)?;
        let wide = WideModulus::new(&q)?;
        let basis = mode::standard(|| Basis::of_factors(n, &wide, factors));
        Ok(Self(Arc::new(Tables { n, q, wide, basis })))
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

    /// The element 0.
    pub fn zero(&self) -> Poly {
        Poly::zero(self)
    }

    /// The element 1.
    pub fn one(&self) -> Poly {
        let mut coefficients = alloc::vec![0; self.0.n];
        coefficients[0] = 1;
        self.small_poly(&coefficients, 1)
    }

    /// The element with these `n` coefficients, constant term first. They are reduced modulo `q`.
    ///
    /// # Errors
    ///
    /// If there are not `n`.
    pub fn poly<T: Copy + Into<i128>>(&self, coefficients: &[T]) -> Result<Poly, Error> {
        self.check_count(coefficients.len())?;
        Ok(self.reduce_each(2, |i, words| {
            let value: i128 = coefficients[i].into();
            words.copy_from_slice(&[value as u64, (value >> 64) as u64]);
        }))
    }

    /// The same from signed integers of any size. Each takes `width` words, least significant
    /// first, in two's complement.
    ///
    /// # Errors
    ///
    /// If `width` is not from 1 to 1024, or there are not `n * width` words.
    pub fn poly_from_words(&self, words: &[u64], width: usize) -> Result<Poly, Error> {
        if !(1..=1024).contains(&width) {
            return Err(Error::Parameter {
                cause: "a coefficient must take from 1 to 1024 words",
            });
        }
        Error::check_count("words", words.len(), self.0.n * width)?;
        Ok(self.reduce_each(width, |i, out| {
            out.copy_from_slice(&words[i * width..][..width])
        }))
    }

    fn check_count(&self, coefficients: usize) -> Result<(), Error> {
        Error::check_count("coefficients", coefficients, self.0.n)
    }

    /// `Ok` if elements of both rings mix.
    #[inline]
    pub(crate) fn check_same(&self, other: &Self) -> Result<(), Error> {
        if self != other {
            return Err(Error::DifferentRings);
        }
        Ok(())
    }

    pub(crate) fn wide(&self) -> &WideModulus {
        &self.0.wide
    }

    /// The primes that it transforms over, in ascending order: the factors of `q`, unless the
    /// method is [`Auxiliary`](Method::Auxiliary). A later release may pick other auxiliary primes.
    pub fn primes(&self) -> Vec<u64> {
        self.0
            .basis
            .plans
            .iter()
            .map(|plan| plan.modulus.q)
            .collect()
    }
}

fn check_degree(n: usize) -> Result<(), Error> {
    if n < 2 || !n.is_power_of_two() {
        return Err(Error::Parameter {
            cause: "the degree must be a power of two, from 2 to 2^17",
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
            || (a.n == b.n && a.wide.q() == b.wide.q() && self.method() == other.method())
    }
}

impl Eq for Ring {}

impl fmt::Debug for Ring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut ring = f.debug_struct("Ring");
        ring.field("n", &self.0.n)
            .field("q", &self.0.q)
            .field("method", &self.method());
        ring.field("primes", &self.primes()).finish()
    }
}
