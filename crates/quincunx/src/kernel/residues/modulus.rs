//! A modulus of one word, and constant-time scalar arithmetic under it. Nothing here divides.

use super::{Kernels, Line, Terms, Width};
use crate::kernel::ct::opaque_word;
use crate::kernel::modular::inverse_mod_word;

/// A modulus from 2 to `2^62 - 1`, with the kernels that work on its rows.
#[derive(Clone, Copy)]
pub struct Modulus {
    pub q: u64,
    pub width: Width,
    pub(super) kernels: &'static Kernels,
    /// `1 / q` modulo 2^64, if `q` is odd.
    pub(super) inverse: u64,
    /// 2^64, and the radix of the kernels' products.
    word: Factor,
    pub(super) radix: Factor,
    pub one: Factor,
    /// `dot` keeps sums at 1, 2^half_bits and the square of that, for up to `lazy_terms` terms.
    pub(super) places: [Factor; 3],
    pub(super) half_bits: u32,
    pub(super) lazy_terms: usize,
}

/// A residue with `floor(value 2^64 / q)`, for Shoup's multiplication.
#[derive(Clone, Copy, Default)]
pub struct Factor {
    pub value: u64,
    pub(super) ratio: u64,
}

/// `x - bound` if `x >= bound`, and otherwise `x`, for `x < bound + 2^63`.
#[inline(always)]
pub fn reduce_once(x: u64, bound: u64) -> u64 {
    let difference = x.wrapping_sub(bound);
    difference.wrapping_add(opaque_word(((difference as i64) >> 63) as u64) & bound)
}

#[inline(always)]
fn high(a: u64, b: u64) -> u64 {
    ((u128::from(a) * u128::from(b)) >> 64) as u64
}

impl Modulus {
    /// On the back end in use.
    pub fn new(q: u64, width: Width) -> Self {
        Self::on(Kernels::selected(), q, width)
    }

    pub fn on(kernels: &'static Kernels, q: u64, width: Width) -> Self {
        assert!(q >= 2 && Width::of(q).is_some_and(|least| least <= width));
        let inverse = inverse_mod_word(q | 1);
        let (blank, bits) = (Factor::default(), q.ilog2() + 1);
        let (half_bits, spare_bits) = match width {
            Width::Bits16 | Width::Bits32 => (width as u32, 2 * (width as u32 - bits)),
            // The middle sum takes two products of halves for each term.
            _ => (bits.div_ceil(2), 63 - 2 * bits.div_ceil(2)),
        };
        let mut modulus = Self {
            q,
            width,
            kernels,
            inverse,
            word: blank,
            radix: blank,
            one: blank,
            places: [blank; 3],
            half_bits,
            lazy_terms: 1 << spare_bits.min(20),
        };
        let power_of_two = |bits| (0..bits).fold(1, |x, _| reduce_once(2 * x, q));
        modulus.word = modulus.divided_factor(power_of_two(64));
        modulus.one = modulus.factor(1);
        let shape = crate::kernel::mode::standard(|| kernels.shape(width));
        modulus.radix = modulus.factor(power_of_two(shape.radix_bits));
        let place = |bits| modulus.factor(power_of_two(bits));
        modulus.places = [modulus.one, place(half_bits), place(2 * half_bits)];
        modulus
    }

    /// The same modulus, on 64-bit lanes whose scaled rows may hold any word. Not for products of rows.
    pub fn at_full_width(&self) -> Self {
        Self {
            width: Width::Bits64,
            ..*self
        }
    }

    /// `1 / value`, for a prime `q`.
    pub fn invert(&self, value: u64) -> u64 {
        self.power(value, self.q - 2)
    }

    /// Prepares a residue.
    #[inline]
    pub fn factor(&self, value: u64) -> Factor {
        if self.q & 1 == 1 {
            self.odd_factor(value)
        } else {
            self.divided_factor(value)
        }
    }

    /// By long division, a bit at a time.
    fn divided_factor(&self, value: u64) -> Factor {
        let (mut remainder, mut ratio) = (value, 0);
        for _ in 0..64 {
            ratio = 2 * ratio + ((self.q - 1).wrapping_sub(2 * remainder) >> 63);
            remainder = reduce_once(2 * remainder, self.q);
        }
        Factor { value, ratio }
    }

    /// `factor` for an odd `q`, where dividing out the remainder is one multiplication.
    #[inline]
    pub(super) fn odd_factor(&self, value: u64) -> Factor {
        Factor {
            value,
            ratio: self
                .times(value, self.word)
                .wrapping_neg()
                .wrapping_mul(self.inverse),
        }
    }

    /// `x * factor`, in `[0, 2 q)`, for any `x`.
    #[inline(always)]
    pub(super) fn times_lazily(&self, x: u64, factor: Factor) -> u64 {
        x.wrapping_mul(factor.value)
            .wrapping_sub(high(x, factor.ratio).wrapping_mul(self.q))
    }

    /// `x * factor`, for any `x`.
    #[inline(always)]
    pub fn times(&self, x: u64, factor: Factor) -> u64 {
        reduce_once(self.times_lazily(x, factor), self.q)
    }

    #[inline(always)]
    pub fn sum(&self, a: u64, b: u64) -> u64 {
        reduce_once(a + b, self.q)
    }

    #[inline(always)]
    pub fn difference(&self, a: u64, b: u64) -> u64 {
        reduce_once(a + self.q - b, self.q)
    }

    /// `a * b`, for any words.
    #[inline(always)]
    pub fn product(&self, a: u64, b: u64) -> u64 {
        self.reduce(&[a.wrapping_mul(b), high(a, b)])
    }

    /// `base ^ exponent`, in a time that depends on the exponent only.
    pub fn power(&self, base: u64, exponent: u64) -> u64 {
        (0..u64::BITS - exponent.leading_zeros())
            .rev()
            .fold(1, |result, bit| {
                let square = self.product(result, result);
                if exponent >> bit & 1 == 1 {
                    self.product(square, base)
                } else {
                    square
                }
            })
    }

    /// The residue of a little-endian number.
    #[inline(always)]
    pub fn reduce(&self, words: &[u64]) -> u64 {
        let mut words = words.iter().rev().map(|&word| self.times(word, self.one));
        let top = words.next().unwrap_or(0);
        words.fold(top, |high, low| self.sum(self.times(high, self.word), low))
    }
}

/// Methods that run a kernel on this modulus's back end.
macro_rules! row_methods {
    ($($name:ident($($arg:ident: $type:ty),*);)*) => {
        impl Modulus {$(
            #[inline]
            pub fn $name(&self, $($arg: $type),*) {
                self.kernels.$name(self, $($arg),*);
            }
        )*}
    };
}

row_methods! {
    add(a: &mut [Line], b: &[Line]);
    subtract(a: &mut [Line], b: &[Line]);
    add_into(out: &mut [Line], a: &[Line], b: &[Line]);
    subtract_into(out: &mut [Line], a: &[Line], b: &[Line]);
    scale_difference(out: &mut [Line], rows: [&[Line]; 2], offset: u64, factor: Factor);
    dot(sum: &mut [Line], a: &Terms, b: &Terms, count: usize);
    scale(a: &mut [Line], factor: Factor, constant: u64);
    add_scaled(sum: &mut [Line], a: &[Line], factor: Factor);
    multiply(a: &mut [Line], b: &[Line]);
    add_product(sum: &mut [Line], a: &[Line], b: &[Line]);
    lift(out: &mut [Line], small: &[i64]);
}
