//! Twiddle factors, derived at compile time.

use super::Q;
use crate::kernel::modular::{bit_reverse, centred, inverse_mod_word, power};

const MODULUS: i64 = Q as i64;

/// `1 / Q` modulo 2^32.
pub const Q_INVERSE: i32 = inverse_mod_word(Q as u64) as i32;

/// Constants `c` for Shoup's multiplication: `c` centred, and `round(c 2^32 / Q)`.
///
/// It needs one high product where Montgomery's needs two, and x86 has high products for only half
/// of a vector's 32-bit lanes at a time.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Multipliers<const N: usize> {
    pub value: [i32; N],
    pub ratio: [i32; N],
    /// `round(c 2^31 / Q)`, for NEON, whose high product comes doubled.
    #[cfg(has_neon)]
    pub half_ratio: [i32; N],
}

impl<const N: usize> Multipliers<N> {
    const fn new(constants: [i64; N]) -> Self {
        let value: [i32; N] = table!(i => centred(constants[i], MODULUS) as i32);
        Self {
            value,
            ratio: table!(i => ratio(value[i], 32)),
            #[cfg(has_neon)]
            half_ratio: table!(i => ratio(value[i], 31)),
        }
    }
}

const fn ratio(value: i32, bits: u32) -> i32 {
    (((value as i64) << bits) + MODULUS / 2).div_euclid(MODULUS) as i32
}

/// ζ^BitRev₈(m).
const fn zeta(m: usize) -> i64 {
    power(1753, bit_reverse(m, 8), MODULUS)
}

/// The twiddle of each of the 128 butterflies of Algorithm 41, for `len = 1, 2, ..., 128`.
pub static FORWARD: [Multipliers<128>; 8] =
    table!(layer => Multipliers::new(table!(b => zeta((128 >> layer) + (b >> layer)))));

/// The same for Algorithm 42, negated. The last layer's include the scale.
pub static INVERSE: [Multipliers<128>; 8] = table!(layer => Multipliers::new(table!(b => {
    zeta((256 >> layer) - 1 - (b >> layer)) * if layer == 7 { SCALE_VALUE } else { 1 }
})));

/// Algorithm 42's 1/256, times the 2^32 that a `Product` lacks.
pub const SCALE_VALUE: i64 = (1 << 32) / 256;

/// That scale, for the last layer's sums.
pub const SCALE: Multipliers<1> = Multipliers::new([SCALE_VALUE]);
