//! Elementary functions as fixed polynomials, with no branch and no table.
//!
//! Each is within a few units in the last place.
//!
//! Version 1 of IBE's sampler depends on every bit that this computes; see `schemes/ibe/sampler.rs`.

use core::f64::consts::{FRAC_PI_2, LN_2};

/// Adding this leaves a number below 2^51 in size rounded to an integer, in the low bits.
const ROUNDER: f64 = (3u64 << 51) as f64;

/// `2^exponent`.
#[inline(always)]
pub const fn two_to(exponent: i64) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

/// The nearest integer, for `x` below 2^51 in size.
#[inline(always)]
pub fn nearest(x: f64) -> f64 {
    (x + ROUNDER) - ROUNDER
}

/// The same as an integer.
#[inline(always)]
pub fn to_integer(x: f64) -> i64 {
    (x + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i64
}

/// Exact, for `x` below 2^51 in size.
#[inline(always)]
pub fn to_real(x: i64) -> f64 {
    f64::from_bits(ROUNDER.to_bits().wrapping_add(x as u64)) - ROUNDER
}

/// The low 52 bits of `word`, as a fraction in `[0, 1)`.
#[inline(always)]
pub fn fraction(word: u64) -> f64 {
    f64::from_bits(1f64.to_bits() | word & ((1 << 52) - 1)) - 1.0
}

/// All of `word`, as a fraction above 0.
#[inline(always)]
pub fn uniform(word: u64) -> f64 {
    let (upper, lower) = (to_real((word >> 32) as i64), to_real(word as u32 as i64));
    upper * two_to(-32) + (lower + 0.5) * two_to(-64)
}

/// `x`, negated if the top bit of `word` is set.
#[inline(always)]
pub fn with_sign(x: f64, word: u64) -> f64 {
    f64::from_bits(x.to_bits() ^ word & (1 << 63))
}

/// The correctly rounded root.
#[inline(always)]
pub fn sqrt(x: f64) -> f64 {
    #[cfg(feature = "std")]
    return std::primitive::f64::sqrt(x);
    #[cfg(not(feature = "std"))]
    libm::sqrt(x)
}

/// `c[0] + c[1] x + ...`, in four interleaved chains so that latency does not bound it.
#[inline(always)]
pub(super) fn polynomial<const N: usize>(c: &[f64; N], x: f64) -> f64 {
    let square = x * x;
    let fourth = square * square;
    let mut chains = [0.0; 4];
    unroll!(chain in 4 {
        let last = (N - 1 - chain) / 4;
        chains[chain] = c[4 * last + chain];
        unroll!(back in 3 {
            if back < last {
                chains[chain] = chains[chain] * fourth + c[4 * (last - 1 - back) + chain];
            }
        });
    });
    (chains[0] + chains[1] * x) + (chains[2] + chains[3] * x) * square
}

/// `scale^power / power!`.
const fn taylor(scale: f64, power: usize) -> f64 {
    let (mut term, mut i) = (1.0, 1);
    while i <= power {
        term = term * scale / i as f64;
        i += 1;
    }
    term
}

/// `2^x`, for `x` from -1000 to 1000.
#[inline(always)]
pub fn exp2(x: f64) -> f64 {
    const SERIES: [f64; 13] = table!(i => taylor(LN_2, i));
    let power = polynomial(&SERIES, x - nearest(x));
    f64::from_bits(power.to_bits().wrapping_add((x + ROUNDER).to_bits() << 52))
}

/// The natural logarithm of a positive normal number. It divides once.
#[cfg(any(test, feature = "falcon"))]
#[inline(always)]
pub fn ln(x: f64) -> f64 {
    finish_ln(start_ln(x))
}

/// For `x = 2^e m`, with m between the roots of 1/2 and of 2: `e ln 2`, and `s = (m - 1) / (m + 1)`.
#[inline(always)]
pub fn start_ln(x: f64) -> (f64, f64) {
    const LEAST: u64 = core::f64::consts::FRAC_1_SQRT_2.to_bits();
    let shifted = x.to_bits() + (1f64.to_bits() - LEAST);
    let m = f64::from_bits((shifted & ((1 << 52) - 1)) + LEAST);
    let s = (m - 1.0) / (m + 1.0);
    (to_real((shifted >> 52) as i64 - 1023) * LN_2, s)
}

/// Adds `ln(m) = 2 atanh(s)`.
#[inline(always)]
pub fn finish_ln((whole, s): (f64, f64)) -> f64 {
    const SERIES: [f64; 10] = table!(i => 2.0 / (2 * i + 1) as f64);
    whole + s * polynomial(&SERIES, s * s)
}

/// The cosine and sine of `x` quarter turns, for `x` from -1/2 to 1/2.
#[inline(always)]
pub fn cos_sin_near_zero(x: f64) -> (f64, f64) {
    const COSINE: [f64; 9] = table!(i => taylor(FRAC_PI_2, 2 * i) * [1.0, -1.0][i % 2]);
    const SINE: [f64; 8] = table!(i => taylor(FRAC_PI_2, 2 * i + 1) * [1.0, -1.0][i % 2]);
    (polynomial(&COSINE, x * x), x * polynomial(&SINE, x * x))
}

/// The cosine and sine of `quarters` quarter turns.
#[inline(always)]
pub fn cos_sin(quarters: f64) -> (f64, f64) {
    let (cos, sin) = cos_sin_near_zero(quarters - nearest(quarters));
    // Multiplying by 0 or 1 chooses without a branch.
    let quadrant = to_integer(quarters) as u64;
    let (odd, even) = (to_real(quadrant as i64 & 1), to_real(!quadrant as i64 & 1));
    (
        with_sign(cos * even - sin * odd, quadrant << 62),
        with_sign(sin * even + cos * odd, quadrant << 62),
    )
}
