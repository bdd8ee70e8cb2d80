//! Montgomery multiplication by constants, in signed 16-bit words, modulo an odd `Q`.

use super::modular::{centred, inverse_mod_word};
#[cfg(has_vectors)]
use super::simd::Vector;

/// Constants `c` for Montgomery multiplication: `c 2^16 mod Q`, and that over `Q` modulo 2^16.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Multipliers<const Q: i16, const N: usize> {
    pub value: [i16; N],
    pub over_q: [i16; N],
}

impl<const Q: i16, const N: usize> Multipliers<Q, N> {
    pub const fn new(constants: [i64; N]) -> Self {
        let value: [i16; N] = table!(i => centred(constants[i] << 16, Q as i64) as i16);
        Self {
            value,
            over_q: table!(i => value[i].wrapping_mul(inverse_mod_word(Q as u64) as i16)),
        }
    }
}

/// A vector of [`Multipliers`].
#[cfg(has_vectors)]
#[derive(Clone, Copy)]
pub struct Multiplier<const Q: i16, V> {
    value: V,
    over_q: V,
}

#[cfg(has_vectors)]
impl<const Q: i16, V: Vector> Multiplier<Q, V> {
    #[inline(always)]
    pub fn load<const N: usize>(constants: &Multipliers<Q, N>, index: usize) -> Self {
        Self {
            value: V::load(&constants.value, index),
            over_q: V::load(&constants.over_q, index),
        }
    }

    #[inline(always)]
    pub fn splat(constant: &Multipliers<Q, 1>) -> Self {
        Self {
            value: V::splat16(constant.value[0]),
            over_q: V::splat16(constant.over_q[0]),
        }
    }

    /// Multiplies by `value / 2^16`.
    #[inline(always)]
    pub fn unscaled(value: V) -> Self {
        let over_q = value.mul_low16(V::splat16(const { inverse_mod_word(Q as u64) as i16 }));
        Self { value, over_q }
    }

    /// The Montgomery product.
    #[inline(always)]
    pub fn times(self, x: V) -> V {
        x.mul_montgomery16(self.value, self.over_q, V::splat16(Q))
    }
}
