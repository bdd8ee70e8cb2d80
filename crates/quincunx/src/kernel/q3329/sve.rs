//! The kernels that have a version for Arm's scalable vectors.

use super::constants::Q_INVERSE;
use super::{Factor, NttPoly, Poly, Q, UNIFORM_STREAM_LEN, on_neon};
use crate::kernel::sve::{self, group, signed_factor, zetas};
use core::mem::MaybeUninit;

type Twiddles = [[sve::Factor<i16>; 128]; 8];

const fn shoup(c: i64) -> sve::Factor<i16> {
    let [value, ratio] = signed_factor(c, Q as i64, 16);
    [value as i16, ratio as i16]
}

/// The layers in the order of their use. The narrowest has no butterflies, and is never read.
const fn twiddles(is_inverse: bool) -> Twiddles {
    let zetas = zetas::<128>(17, Q as i64, is_inverse);
    table!(step => table!(j => shoup(zetas[group(if is_inverse { 7 - step } else { step }, j) % 128])))
}

static FORWARD: Twiddles = twiddles(false);
static INVERSE: Twiddles = twiddles(true);

/// Multiplying by this reduces.
const ONE: sve::Factor<i16> = shoup(1);

// Each of the seven layers adds a product of at most 5 Q / 4. The inverse's sums stay below 5 Q.
const _: () = assert!(39 * Q as i32 / 4 <= i16::MAX as i32);

pub fn sample_uniform(out: &mut NttPoly, stream: &[u8; UNIFORM_STREAM_LEN]) -> usize {
    let candidates = stream.len() / 3 * 2;
    // SAFETY: the table is the `sve` back end's, and the stream holds those candidates.
    unsafe {
        sve::kem_sample(
            out.0.as_mut_ptr(),
            stream.as_ptr(),
            stream.len(),
            candidates,
            Q.into(),
        )
    }
    .min(256)
}

pub fn ntt(out: &mut NttPoly, input: &Poly) {
    let (mut scratch, table) = (MaybeUninit::<Poly>::uninit(), FORWARD.as_ptr().cast());
    // SAFETY: the table is the `sve` back end's, and every buffer has 256 coefficients.
    unsafe {
        sve::kem_forward(
            out.0.as_mut_ptr(),
            input.0.as_ptr(),
            table,
            256,
            Q,
            ONE[0],
            ONE[1],
            scratch.as_mut_ptr().cast(),
        )
    }
}

pub fn ntt_factor(out: &mut Factor, input: &Poly) {
    let mut transformed = NttPoly::ZERO;
    ntt(&mut transformed, input);
    on_neon::factor(out, &transformed);
}

pub fn add_inner_product(sum: &mut NttPoly, row: &[NttPoly], column: &[Factor]) {
    // That undoes a `Factor`'s 1 / 128.
    let (count, [value, ratio]) = (row.len().min(column.len()), const { shoup(128) });
    // SAFETY: the table is the `sve` back end's, and both slices have `count` items.
    unsafe {
        sve::kem_add_inner_product(
            sum.0.as_mut_ptr(),
            row.as_ptr().cast(),
            column.as_ptr().cast(),
            count,
            Q,
            value,
            ratio,
            Q_INVERSE,
        )
    }
}

pub fn inverse_inner_product(out: &mut Poly, row: &[NttPoly], column: &[Factor]) {
    let (out, count) = (out.0.as_mut_ptr(), row.len().min(column.len()));
    let (mut scratch, table) = (MaybeUninit::<Poly>::uninit(), INVERSE.as_ptr().cast());
    // SAFETY: as in `add_inner_product` and `ntt`.
    unsafe {
        sve::kem_inner_product(
            out,
            row.as_ptr().cast(),
            column.as_ptr().cast(),
            count,
            Q,
            0,
            0,
            Q_INVERSE,
        );
        sve::kem_inverse(
            out,
            out,
            table,
            256,
            Q,
            ONE[0],
            ONE[1],
            scratch.as_mut_ptr().cast(),
        );
    }
}
