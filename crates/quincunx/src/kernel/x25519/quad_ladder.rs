//! The ladder of RFC 7748, section 5, with (x_2, z_2, x_3, z_3) in four lanes.
//!
//! A step is then two products and a square. Eight lanes hold two ladders with the same scalar.

use super::field::{Field, Rows};
use super::radix51::Radix51;
use super::word::{Compiled, Word};
use super::{A24, Bytes, GROUP, Ratio, Scalar};
use crate::kernel::ct::opaque_word;
use crate::kernel::simd::{Avx512, Ymm};
use core::arch::x86_64::*;

/// Moves within each four lanes.
pub trait Quads: Compiled {
    /// Each 32-bit lane comes from the one that `sources` names, in constant time.
    fn permute(self, sources: Self) -> Self;
    /// Exchanges lane 0 with lane 1, and lane 2 with lane 3.
    fn swap_pairs(self) -> Self;
    /// Copies lane 0 over lane 1, and lane 2 over lane 3.
    fn repeat_even(self) -> Self;
    /// `self`, with lane 3 from `other`.
    fn with_last(self, other: Self) -> Self;
}

macro_rules! quads {
    ($($name:ident($this:ident $(, $other:ident)?) = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name(self $(, $other: Self)?) -> Self {
            let $this = self.0;
            $(let $other = $other.0;)?
            // SAFETY: registers only.
            Self(unsafe { $body })
        }
    )*};
}

impl<const TERNARY: bool> Quads for Ymm<TERNARY>
where
    Self: Compiled,
{
    quads! {
        permute(a, sources) = _mm256_permutevar8x32_epi32(a, sources);
        swap_pairs(a) = _mm256_shuffle_epi32::<0x4e>(a);
        repeat_even(a) = _mm256_shuffle_epi32::<0x44>(a);
        with_last(a, b) = _mm256_blend_epi32::<0xc0>(a, b);
    }
}

impl Quads for Avx512 {
    quads! {
        permute(a, sources) = _mm512_permutexvar_epi32(sources, a);
        swap_pairs(a) = _mm512_shuffle_epi32::<0x4e>(a);
        repeat_even(a) = _mm512_shuffle_epi32::<0x44>(a);
        with_last(a, b) = _mm512_mask_blend_epi64(0x88, a, b);
    }
}

/// The same four values in each four lanes.
#[inline(always)]
fn each_quad<V: Quads>([a, b, c, d]: [u64; 4]) -> V {
    V::load(&[a, b, c, d, a, b, c, d], 0)
}

/// The `sources` that fill each four lanes from these among their own.
#[inline(always)]
fn sources<V: Quads>(lanes: [u64; 4]) -> V {
    let halves: [u64; GROUP] = table!(i => 2 * (lanes[i % 4] + (i as u64 & 4)));
    let words: [u64; GROUP] = table!(i => halves[i] | (halves[i] + 1) << 32);
    V::load(&words, 0)
}

/// `(a, b, c, d)` becomes `(b + a, a - b, d + c, c - d)`, carried. Lanes outside `own` take only
/// their neighbour.
#[inline(always)]
fn butterfly<V: Quads, F: Field<Word = V>>(value: &F, own: V) -> F {
    let mut result = *value;
    for i in 0..F::LIMBS {
        // -x is !x + 1.
        let signed = value.limb(i).and(own).xor(each_quad([0, !0, 0, !0]));
        let bias = each_quad([0, F::bias(i) + 1, 0, F::bias(i) + 1]);
        result.set_limb(i, value.limb(i).swap_pairs().plus(bias).plus(signed));
    }
    result.carry()
}

/// k times each point. `N` is a quarter of the lanes.
#[inline(always)]
pub fn ladders<V: Quads, F: Field<Word = V>, const N: usize>(
    k: &Bytes,
    points: [Radix51; N],
) -> [Ratio; N] {
    V::out_of_line(
        #[inline(always)]
        || {
            let (mut start, mut x_1) = (Rows::ZERO, Rows::ZERO);
            for (quad, u) in points.iter().enumerate() {
                start.set_lane(4 * quad, &Radix51::ONE);
                start.set_lane(4 * quad + 2, u);
                start.set_lane(4 * quad + 3, &Radix51::ONE);
                x_1.set_lane(4 * quad + 3, u);
            }
            let end = climb(&Scalar::decode(k), F::load(&start, 0), &F::load(&x_1, 0)).to_rows();
            table!(quad => Ratio { x: end.lane(4 * quad), z: end.lane(4 * quad + 1) })
        },
    )
}

#[inline(always)]
fn climb<V: Quads, F: Field<Word = V>>(k: &Scalar, mut state: F, x_1: &F) -> F {
    let mut previous = 0;
    for t in (0..255).rev() {
        let k_t = k.0[t / 64] >> (t % 64) & 1;
        // To swap the points is to read each source from two lanes away.
        let swap = V::splat32(opaque_word((k_t ^ previous) << 2) as i32);
        previous = k_t;

        // (A, B, C, D) times (A, B, B, A).
        let sums = butterfly(&state, V::splat(!0));
        let (mut left, mut right) = (sums, sums);
        for i in 0..F::LIMBS {
            left.set_limb(i, sums.limb(i).permute(swap.xor(sources([0, 1, 2, 3]))));
            right.set_limb(i, sums.limb(i).permute(swap.xor(sources([0, 1, 1, 0]))));
        }
        let products = left.mul(&right);

        // With S = CB + DA and T = CB - DA: (BB, E, S, x_1) times (AA, AA + a24 E, S, T^2).
        let sums = butterfly(&products, each_quad([0, !0, !0, !0]));
        let (squares, scaled) = (sums.square(), sums.mul_small(each_quad([0, A24, 1, 0])));
        for i in 0..F::LIMBS {
            let aa = products
                .limb(i)
                .repeat_even()
                .and(each_quad([!0, !0, 0, 0]));
            left.set_limb(i, sums.limb(i).with_last(x_1.limb(i)));
            right.set_limb(i, aa.plus(scaled.limb(i)).with_last(squares.limb(i)));
        }
        state = left.mul(&right.carry());
    }
    // Bit 0 is clear, so there is no last swap.
    state
}
