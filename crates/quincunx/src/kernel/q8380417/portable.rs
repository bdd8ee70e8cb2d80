//! The kernels in plain Rust.

use super::constants::{FORWARD, INVERSE, Multipliers, Q_INVERSE, SCALE};
use super::lanewise::{canonical, half_byte_limit, store_bounded};
use super::{BOUNDED_STREAM_LEN, NttPoly, Poly, Product, Q, UNIFORM_STREAM_LEN};
use crate::kernel::bits;
use crate::kernel::ct::declassify_bit;

pub fn sample_uniform(out: &mut NttPoly, stream: &[u8; UNIFORM_STREAM_LEN]) -> usize {
    out.continue_uniform(0, stream)
}

pub fn sample_bounded(
    out: &mut Poly,
    found: usize,
    eta: i32,
    stream: &[u8; BOUNDED_STREAM_LEN],
) -> usize {
    let (mut accepted, mut count) = ([0; 2 * BOUNDED_STREAM_LEN], 0);
    for b in stream
        .iter()
        .flat_map(|byte| [byte & 15, byte >> 4])
        .map(i16::from)
    {
        accepted[count] = b;
        count += usize::from(declassify_bit(b < half_byte_limit(eta)));
    }
    store_bounded(out, found, eta, &accepted[..count])
}

/// `x` times constant number `i`, in `(-Q / 4, 5 Q / 4)`.
#[inline(always)]
fn times<const N: usize>(x: i32, constants: &Multipliers<N>, i: usize) -> i32 {
    let quotient = ((i64::from(x) * i64::from(constants.ratio[i])) >> 32) as i32;
    x.wrapping_mul(constants.value[i])
        .wrapping_sub(quotient.wrapping_mul(Q))
}

/// Applies `butterfly(low, high, first)` to the coefficients that are `2^LAYER` apart. `first`
/// numbers the first butterfly of their group.
#[inline(always)]
fn layer<const LAYER: usize>(
    w: &mut [i32; 256],
    butterfly: impl Fn(i32, i32, usize) -> (i32, i32),
) {
    for (group, coefficients) in w.chunks_exact_mut(2 << LAYER).enumerate() {
        let (low, high) = coefficients.split_at_mut(1 << LAYER);
        for (low, high) in low.iter_mut().zip(high) {
            (*low, *high) = butterfly(*low, *high, group << LAYER);
        }
    }
}

pub fn ntt(out: &mut NttPoly, input: &Poly) {
    out.0 = input.0;
    macro_rules! layers {
        ($($layer:literal)*) => {$(
            layer::<$layer>(&mut out.0, |low, high, first| {
                let t = times(high, &FORWARD[$layer], first); // Algorithm 41, line 12
                (low + t, low - t)
            });
        )*};
    }
    layers!(7 6 5 4 3 2 1 0);
}

pub fn inverse_ntt(out: &mut Poly, input: &Product) {
    out.0 = input.0;
    macro_rules! layers {
        ($($layer:literal)*) => {$(
            layer::<$layer>(&mut out.0, |low, high, first| {
                (low + high, times(high - low, &INVERSE[$layer], first)) // Algorithm 42, lines 12-15
            });
        )*};
    }
    layers!(0 1 2 3 4 5 6);
    layer::<7>(&mut out.0, |low, high, _| {
        (
            canonical(times(low + high, &SCALE, 0)),
            canonical(times(high - low, &INVERSE[7], 0)),
        )
    });
}

pub fn multiply(out: &mut Product, a: &NttPoly, b: &NttPoly) {
    inner_product(out, &[], &[], Some([a, b]));
}

pub fn inner_product(
    out: &mut Product,
    row: &[NttPoly],
    column: &[NttPoly],
    extra: Option<[&NttPoly; 2]>,
) {
    for (i, out) in out.0.iter_mut().enumerate() {
        let product = |a: &NttPoly, b: &NttPoly| i64::from(a.0[i]) * i64::from(b.0[i]);
        let sum: i64 = row.iter().zip(column).map(|(a, b)| product(a, b)).sum();
        let sum = sum + extra.map_or(0, |[a, b]| product(a, b));
        let multiple = i64::from((sum as i32).wrapping_mul(Q_INVERSE)) * i64::from(Q);
        *out = ((sum - multiple) >> 32) as i32;
    }
}

pub fn pack(out: &mut [u8], input: &Poly, b: Option<i32>) {
    let fields = b.map_or(input.0, |b| input.0.map(|w| b - w));
    with_width!(out.len(), D in [1 3 4 6 10 13 18 20] => bits::pack::<D, _>(out, &fields, |x| x as u32));
}

pub fn unpack(out: &mut Poly, bytes: &[u8], b: Option<i32>) {
    with_width!(bytes.len(), D in [3 4 10 13 18 20] => bits::unpack::<D, _>(&mut out.0, bytes, |x| x as i32));
    if let Some(b) = b {
        out.0.iter_mut().for_each(|w| *w = b - *w);
    }
}
