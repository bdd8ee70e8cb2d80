//! The kernels in plain Rust.

use super::constants::*;
use super::reconciliation::{self, GROUPS};
use super::{ENCODED_LEN, HINTS_LEN, N, NOISE_LEN, NttPoly, Poly, PublicPoly, Q, reduces};
use crate::kernel::bits::{pack, unpack};
use crate::kernel::modular::{bit_reverse, inverse_mod_word};
use core::array::from_fn;

/// `x y / 2^16` modulo `Q`.
#[inline(always)]
fn multiply(x: i16, y: i16) -> i16 {
    let high = |a: i16, b: i16| ((i32::from(a) * i32::from(b)) >> 16) as i16;
    let over_q = y.wrapping_mul(const { inverse_mod_word(Q as u64) as i16 });
    high(x, y) - high(x.wrapping_mul(over_q), Q)
}

/// A representative below `REDUCED_BOUND` in size.
#[inline(always)]
pub fn reduce(x: i16) -> i16 {
    let quotient = (((i32::from(x) * i32::from(4 * BARRETT)) >> 16) as i16 + 1) >> 1;
    x.wrapping_sub(quotient.wrapping_mul(Q))
}

/// The representative in `[0, Q)`.
#[inline(always)]
fn canonical(x: i16) -> i16 {
    let x = reduce(x);
    x + (x >> 15 & Q)
}

/// Applies `butterfly(low, high, twiddle)` to all coefficients that are `LEN` apart.
#[inline(always)]
fn layer<const LEN: usize>(
    f: &mut [i16; N],
    twiddles: &Twiddles,
    butterfly: impl Fn(i16, i16, i16) -> (i16, i16),
) {
    let twiddles = &twiddles.value[layer_start(LEN)..][..LEN];
    for [low, high] in f.as_chunks_mut::<LEN>().0.as_chunks_mut().0 {
        for k in 0..LEN {
            (low[k], high[k]) = butterfly(low[k], high[k], twiddles[k]);
        }
    }
}

/// Runs `$layer::<LEN>` on `$f` for each length in turn.
macro_rules! layers {
    ($layer:ident, $f:expr, [$($len:literal)*]) => { $($layer::<$len>($f);)* };
}

fn forward<const LEN: usize>(f: &mut [i16; N]) {
    layer::<LEN>(f, &FORWARD, |low, high, twiddle| {
        let low = if reduces(LEN) { reduce(low) } else { low };
        let product = multiply(high, twiddle);
        (low + product, low - product)
    });
}

fn inverse<const LEN: usize>(f: &mut [i16; N]) {
    layer::<LEN>(f, &INVERSE, |low, high, twiddle| {
        (reduce(low + high), multiply(low - high, twiddle))
    });
}

pub fn sample_noise(out: &mut Poly, bytes: &[u8; NOISE_LEN]) {
    for (out, &word) in out.0.iter_mut().zip(bytes.as_chunks().0) {
        *out = (u32::from_le_bytes(word) ^ 0xffff_0000).count_ones() as i16 - 16;
    }
}

pub fn ntt(out: &mut NttPoly, noise: &Poly) {
    out.0 = noise.0;
    layers!(forward, &mut out.0, [1 2 4 8 16 32 64 128 256 512]);
}

pub fn encode_sample(out: &mut [u8; ENCODED_LEN], a: &PublicPoly, s: &NttPoly, e: &NttPoly) {
    let sample: [i16; N] = from_fn(|i| {
        let product = multiply(multiply(a.0[i] as i16, s.0[i]), UNSCALE.value[0]);
        canonical(product + reduce(e.0[i]))
    });
    pack::<14, _>(out, &sample, |x| x as u32);
}

pub fn decode(out: &mut PublicPoly, bytes: &[u8; ENCODED_LEN]) {
    unpack::<14, _>(&mut out.0, bytes, |x| x as u16);
}

pub fn add_product(sum: &mut Poly, a: &PublicPoly, s: &NttPoly) {
    let mut f = from_fn(|i| multiply(multiply(a.0[i] as i16, s.0[i]), UNSCALE_OVER_N.value[0]));
    layers!(inverse, &mut f, [512 256 128 64 32 16 8 4 2 1]);
    static REVERSED: [u16; N] = table!(i => bit_reverse(i, N.ilog2()) as u16);
    for (sum, &i) in sum.0.iter_mut().zip(&REVERSED) {
        *sum += f[usize::from(i) % N];
    }
    for sum in &mut sum.0 {
        *sum = canonical(*sum);
    }
}

pub fn help_rec(hints: &mut [u8; HINTS_LEN], v: &Poly, coins: &[u8; 32]) {
    let mut bits = [0; GROUPS];
    unpack::<1, _>(&mut bits, coins, |x| x as i16);
    pack::<2, _>(hints, &reconciliation::hints(v, &bits), |x| x as u32);
}

pub fn rec(key: &mut [u8; 32], v: &Poly, hints: &[u8; HINTS_LEN]) {
    let mut unpacked = [0; N];
    unpack::<2, _>(&mut unpacked, hints, |x| x as i16);
    pack::<1, _>(key, &reconciliation::key_bits(v, &unpacked), |x| x as u32);
}
