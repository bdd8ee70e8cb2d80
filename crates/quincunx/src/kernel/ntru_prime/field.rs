//! Arithmetic modulo a prime that is data, not a constant of the code.

use crate::kernel::lanes16::Lanes16;
use crate::kernel::modular::{centred, inverse_mod_word};

/// A factor `c` for Montgomery multiplication: `c 2^16 mod q`, and that over `q` modulo 2^16.
#[derive(Clone, Copy)]
pub struct Factor<L = i16> {
    pub value: L,
    pub over_q: L,
}

impl Factor {
    pub const fn new(c: i64, q: i64) -> Self {
        let value = centred(c << 16, q) as i16;
        Self {
            value,
            over_q: value.wrapping_mul(inverse_mod_word(q as u64) as i16),
        }
    }

    #[inline(always)]
    pub fn spread<L: Lanes16>(self) -> Factor<L> {
        Factor {
            value: L::all(self.value),
            over_q: L::all(self.over_q),
        }
    }
}

/// An odd modulus `q` below 2^13.
#[derive(Clone, Copy)]
pub struct Modulus<L = i16> {
    pub q: L,
    /// `1 / q mod 2^16`.
    pub inverse: L,
    /// `round(2^15 / q)`.
    coarse: L,
    /// `round(2^27 / q)`, where that fits.
    fine: L,
    /// 2^(15 + 16 - 27).
    sixteen: L,
}

impl Modulus {
    pub const fn new(q: i64) -> Self {
        Self {
            q: q as i16,
            inverse: inverse_mod_word(q as u64) as i16,
            coarse: (((1 << 15) + q / 2) / q) as i16,
            fine: (((1 << 27) + q / 2) / q) as i16,
            sixteen: 16,
        }
    }

    #[inline(always)]
    pub fn spread<L: Lanes16>(&self) -> Modulus<L> {
        Modulus {
            q: L::all(self.q),
            inverse: L::all(self.inverse),
            coarse: L::all(self.coarse),
            fine: L::all(self.fine),
            sixteen: L::all(self.sixteen),
        }
    }
}

impl<L: Lanes16> Modulus<L> {
    /// The product, at most `q / 2 + |x| q / 2^17` in size.
    #[inline(always)]
    pub fn times(&self, x: L, factor: Factor<L>) -> L {
        x.montgomery(factor.value, factor.over_q, self.q)
    }

    /// A representative of at most `0.74 q` in size, for the auxiliary primes.
    #[inline(always)]
    pub fn reduce(&self, x: L) -> L {
        x.minus(x.rounded(self.coarse).low(self.q))
    }

    /// The centred representative, for `q > 2^12` and `|x| <= 2^14`.
    #[inline(always)]
    pub fn freeze(&self, x: L) -> L {
        x.minus(x.high(self.fine).rounded(self.sixteen).low(self.q))
    }
}

/// `round(x / 3)`, for `|x| < 2^14`.
#[inline(always)]
pub fn third<L: Lanes16>(x: L) -> L {
    x.rounded(L::all(10923))
}

/// The centred representative modulo 3, for `|x| < 2^14`.
#[inline(always)]
pub fn freeze_mod_3<L: Lanes16>(x: L) -> L {
    x.minus(third(x).low(L::all(3)))
}

/// Division of numbers below 2^29 by a constant, as a multiplication.
#[derive(Clone, Copy)]
pub struct Divisor {
    pub value: u32,
    reciprocal: u32,
    shift: u32,
}

impl Divisor {
    pub const fn new(value: u32) -> Self {
        let shift = 30 + value.ilog2();
        Self {
            value,
            reciprocal: (1u64 << shift).div_ceil(value as u64) as u32,
            shift,
        }
    }

    /// The quotient and the remainder.
    #[inline(always)]
    pub fn divide(self, x: u32) -> (u32, u32) {
        let quotient = (u64::from(x).wrapping_mul(self.reciprocal.into()) >> self.shift) as u32;
        (quotient, x.wrapping_sub(quotient.wrapping_mul(self.value)))
    }
}

/// The field R/q of one parameter set.
pub struct Field {
    pub p: usize,
    /// `(q - 1) / 2`.
    pub half: i16,
    pub(super) modulus: Modulus,
    pub(super) divisor: Divisor,
    /// `2^16 mod q`.
    pub(super) half_word: u16,
    /// `round(2^47 / q)`.
    pub(super) reciprocal: i64,
    /// The first auxiliary prime.
    pub(super) first_prime: Factor,
}

impl Field {
    pub const fn new(p: usize, q: i64) -> Self {
        assert!(p < super::MAX_LEN && p % 4 == 1 && q % 6 == 1);
        // The bounds in this family are worked out for the largest of the spec's moduli.
        assert!(q > 1 << 12 && q <= 7879);
        Self {
            p,
            half: (q / 2) as i16,
            modulus: Modulus::new(q),
            divisor: Divisor::new(q as u32),
            half_word: ((1 << 16) % q) as u16,
            reciprocal: ((1 << 47) + q / 2) / q,
            first_prime: Factor::new(super::primes::FIRST, q),
        }
    }

    /// The centred representative, for `|x| < 2^28`.
    #[inline(always)]
    pub(super) fn freeze(&self, x: i32) -> i32 {
        let quotient = i64::from(x)
            .wrapping_mul(self.reciprocal)
            .wrapping_add(1 << 46)
            >> 47;
        x.wrapping_sub((quotient as i32).wrapping_mul(self.modulus.q.into()))
    }

    /// The product of two values whose product is below 2^28.
    #[inline(always)]
    pub(super) fn multiply(&self, a: i32, b: i32) -> i32 {
        self.freeze(a.wrapping_mul(b))
    }
}
