//! The kernels that have a version for Arm's scalable vectors.

use super::constants::SCALE_VALUE;
use super::{NttPoly, Poly, Product, Q, UNIFORM_STREAM_LEN};
use crate::kernel::sve::{self, Factor, group, signed_factor, zetas};
use core::mem::MaybeUninit;

type Twiddles = [[Factor<i32>; 128]; 8];

/// The layers in the order of their use. The inverse's last includes the scale.
const fn twiddles(is_inverse: bool) -> Twiddles {
    let zetas = zetas::<256>(1753, Q as i64, is_inverse);
    table!(step => table!(j => {
        let scale = if is_inverse && step == 7 { SCALE_VALUE } else { 1 };
        signed_factor(scale * zetas[group(if is_inverse { 7 - step } else { step }, j)], Q as i64, 32)
    }))
}

static FORWARD: Twiddles = twiddles(false);
static INVERSE: Twiddles = twiddles(true);

pub fn sample_uniform(out: &mut NttPoly, stream: &[u8; UNIFORM_STREAM_LEN]) -> usize {
    // SAFETY: the table is the `sve` back end's, and the stream holds 256 candidates.
    unsafe { sve::dsa_sample(out.0.as_mut_ptr(), stream.as_ptr(), stream.len(), 256, Q) }
}

pub fn ntt(out: &mut NttPoly, input: &Poly) {
    let (mut scratch, table) = (MaybeUninit::<Poly>::uninit(), FORWARD.as_ptr().cast());
    // SAFETY: the table is the `sve` back end's, and every buffer has 256 coefficients.
    unsafe {
        sve::dsa_forward(
            out.0.as_mut_ptr(),
            input.0.as_ptr(),
            table,
            256,
            Q,
            0,
            0,
            scratch.as_mut_ptr().cast(),
        )
    }
}

pub fn inverse_ntt(out: &mut Poly, input: &Product) {
    let (mut scratch, table) = (MaybeUninit::<Poly>::uninit(), INVERSE.as_ptr().cast());
    let [value, ratio] = const { signed_factor(SCALE_VALUE, Q as i64, 32) };
    // SAFETY: as in `ntt`.
    unsafe {
        sve::dsa_inverse(
            out.0.as_mut_ptr(),
            input.0.as_ptr(),
            table,
            256,
            Q,
            value,
            ratio,
            scratch.as_mut_ptr().cast(),
        )
    }
}
