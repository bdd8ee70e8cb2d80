//! The FFT of R\[x\]/(x^n + 1): its twiddles, and the portable transform.
//!
//! A real polynomial is folded into `m = n / 2` complex coefficients modulo `x^m - i`, which keeps
//! one value of each conjugate pair. Every back end does the same butterflies with the same
//! twiddles, but leaves the slots in an order of its own.
//!
//! Version 1 of IBE's sampler depends on every bit that this computes; see `schemes/ibe/sampler.rs`.

use super::functions::{cos_sin, two_to};
use crate::kernel::modular::bit_reverse;
use alloc::vec::Vec;

/// The layers whose butterflies can be within one vector.
pub(super) const NARROW_LAYERS: usize = 3;

/// The twiddles for one degree.
pub struct Fft {
    /// The cosine and sine of each group of butterflies. The widest layer is group 1, and the halves
    /// of group `i` are `2 i` and `2 i + 1`.
    pub by_group: Vec<[f64; 2]>,
    /// The cosines, then the sines, of each butterfly of the narrowest layers, narrowest first.
    pub by_butterfly: Vec<f64>,
}

/// The cosine and sine of a group of butterflies, at any degree.
pub fn twiddle(group: usize) -> [f64; 2] {
    let layer = group.max(1).ilog2();
    let place = if layer == 0 {
        0
    } else {
        bit_reverse(group, layer)
    };
    cos_sin((1 + 4 * place) as f64 * two_to(-1 - i64::from(layer))).into()
}

impl Fft {
    pub fn new(n: usize) -> Self {
        let by_group: Vec<[f64; 2]> = (0..n / 2).map(twiddle).collect();
        let mut by_butterfly = Vec::with_capacity(NARROW_LAYERS * n / 2);
        for (layer, part) in (0..NARROW_LAYERS).flat_map(|layer| [(layer, 0), (layer, 1)]) {
            by_butterfly.extend((n / 4..n / 2).map(|butterfly| by_group[butterfly >> layer][part]));
        }
        Self {
            by_group,
            by_butterfly,
        }
    }

    /// m.
    pub(super) fn slots(&self) -> usize {
        self.by_group.len()
    }
}

/// A complex number, or a vector of them.
pub type Complex<T> = [T; 2];

/// A double, or a vector of them.
pub trait Real: Copy {
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
}

impl Real for f64 {
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self + other
    }
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self - other
    }
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self * other
    }
}

/// `(a + w b, a - w b)`, or if `INVERSE`, `(a + b, (a - b) / w)`.
#[inline(always)]
pub fn butterfly<T: Real, const INVERSE: bool>(
    a: Complex<T>,
    b: Complex<T>,
    [cos, sin]: Complex<T>,
) -> [Complex<T>; 2] {
    if INVERSE {
        let (re, im) = (a[0].sub(b[0]), a[1].sub(b[1]));
        return [
            [a[0].add(b[0]), a[1].add(b[1])],
            [re.mul(cos).add(im.mul(sin)), im.mul(cos).sub(re.mul(sin))],
        ];
    }
    let (re, im) = (
        b[0].mul(cos).sub(b[1].mul(sin)),
        b[0].mul(sin).add(b[1].mul(cos)),
    );
    [[a[0].add(re), a[1].add(im)], [a[0].sub(re), a[1].sub(im)]]
}

fn layer<const INVERSE: bool>(plan: &Fft, values: &mut [f64], depth: u32) {
    let (len, (mut re, mut im)) = (
        plan.slots() >> (depth + 1),
        values.split_at_mut(plan.slots()),
    );
    for &twiddle in &plan.by_group[1 << depth..2 << depth] {
        let ((group_re, later_re), (group_im, later_im)) =
            (re.split_at_mut(2 * len), im.split_at_mut(2 * len));
        let ((a_re, b_re), (a_im, b_im)) = (group_re.split_at_mut(len), group_im.split_at_mut(len));
        for j in 0..len {
            [[a_re[j], a_im[j]], [b_re[j], b_im[j]]] =
                butterfly::<_, INVERSE>([a_re[j], a_im[j]], [b_re[j], b_im[j]], twiddle);
        }
        (re, im) = (later_re, later_im);
    }
}

#[inline(never)]
pub fn fft(plan: &Fft, out: &mut [f64], input: &[f64]) {
    let n = 2 * plan.slots();
    out[..n].copy_from_slice(&input[..n]);
    (0..plan.slots().ilog2()).for_each(|depth| layer::<false>(plan, out, depth));
}

#[inline(never)]
pub fn inverse_fft(plan: &Fft, values: &mut [f64]) {
    (0..plan.slots().ilog2())
        .rev()
        .for_each(|depth| layer::<true>(plan, values, depth));
    normalise(plan, values);
}

#[inline(always)]
pub fn normalise(plan: &Fft, values: &mut [f64]) {
    let scale = two_to(-i64::from(plan.slots().ilog2()));
    for x in &mut values[..2 * plan.slots()] {
        *x *= scale;
    }
}
