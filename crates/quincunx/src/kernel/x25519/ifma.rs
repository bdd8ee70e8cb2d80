//! The field in radix 2^51 on AVX-512's 52-bit multiply-adds.
//!
//! A tight limb is below 2^51 + 2^18, and a product's is below 2^59. The instructions split a
//! product at bit 52, so its high part counts twice in the next limb.

use super::field::{Field, P};
use super::word::Word;
use crate::kernel::simd::{Avx512, HalfAvx512, Ymm};
use core::arch::x86_64::*;

pub trait Multiply52: Word {
    /// `self` plus the low 52 bits of the product of the low 52 bits of `a` and `b`.
    fn add_low(self, a: Self, b: Self) -> Self;
    /// The same with the high 52 bits of the product.
    fn add_high(self, a: Self, b: Self) -> Self;
}

macro_rules! multiply52 {
    ($type:ty, $wrap:ident, $low:ident, $high:ident) => {
        impl Multiply52 for $type {
            #[inline(always)]
            fn add_low(self, a: Self, b: Self) -> Self {
                // SAFETY: registers only.
                $wrap(unsafe { $low(self.0, a.0, b.0) })
            }

            #[inline(always)]
            fn add_high(self, a: Self, b: Self) -> Self {
                // SAFETY: registers only.
                $wrap(unsafe { $high(self.0, a.0, b.0) })
            }
        }
    };
}

multiply52!(
    HalfAvx512,
    Ymm,
    _mm256_madd52lo_epu64,
    _mm256_madd52hi_epu64
);
multiply52!(Avx512, Avx512, _mm512_madd52lo_epu64, _mm512_madd52hi_epu64);

#[derive(Clone, Copy)]
pub struct Ifma<W>(pub [W; 5]);

impl<W: Word> Ifma<W> {
    /// From ten columns, each `once + 2 twice`.
    #[inline(always)]
    fn fold(once: &[W; 10], twice: &[W; 10]) -> Self {
        let mut limbs = [once[0]; 5];
        unroll!(i in 5 {
            let low = once[i].plus(twice[i].plus(twice[i]));
            let high = once[i + 5].plus(twice[i + 5].plus(twice[i + 5]));
            limbs[i] = low.plus(high.times19());
        });
        Self(limbs)
    }
}

impl<W: Multiply52> Field for Ifma<W> {
    type Word = W;
    const LIMBS: usize = 5;

    #[inline(always)]
    fn limb(&self, i: usize) -> W {
        self.0[i]
    }

    #[inline(always)]
    fn set_limb(&mut self, i: usize, limb: W) {
        self.0[i] = limb;
    }

    #[inline(always)]
    fn bias(i: usize) -> u64 {
        P[i] << 10
    }

    #[inline(always)]
    fn from_radix51(limbs: [W; 5]) -> Self {
        Self(limbs)
    }

    #[inline(always)]
    fn to_radix51(&self) -> [W; 5] {
        self.0
    }

    #[inline(always)]
    fn carry(&self) -> Self {
        let mut limbs = self.0;
        unroll!(i in 5 {
            let (kept, excess) = (self.0[i].low(51), self.0[(i + 4) % 5].right(51));
            limbs[i] = if i == 0 { kept.add_low(excess, W::splat(19)) } else { kept.plus(excess) };
        });
        Self(limbs)
    }

    /// The top limbs go first: their columns have the longest way through `fold`, and limb 0 is the
    /// last that a carry gives.
    #[inline(always)]
    fn mul(&self, other: &Self) -> Self {
        let (mut once, mut twice) = ([W::splat(0); 10], [W::splat(0); 10]);
        unroll!(row in 5 {
            unroll!(column in 5 {
                let (i, j) = (4 - row, 4 - column);
                once[i + j] = once[i + j].add_low(self.0[i], other.0[j]);
                twice[i + j + 1] = twice[i + j + 1].add_high(self.0[i], other.0[j]);
            });
        });
        Self::fold(&once, &twice)
    }

    #[inline(always)]
    fn square(&self) -> Self {
        let a = &self.0;
        let [mut once, mut twice, mut fourfold] = [[W::splat(0); 10]; 3];
        unroll!(row in 5 {
            let i = 4 - row;
            once[2 * i] = once[2 * i].add_low(a[i], a[i]);
            twice[2 * i + 1] = twice[2 * i + 1].add_high(a[i], a[i]);
            unroll!(j in 4 {
                if j < i {
                    twice[i + j] = twice[i + j].add_low(a[i], a[j]);
                    fourfold[i + j + 1] = fourfold[i + j + 1].add_high(a[i], a[j]);
                }
            });
        });
        unroll!(i in 10 {
            twice[i] = twice[i].plus(fourfold[i].plus(fourfold[i]));
        });
        Self::fold(&once, &twice)
    }

    #[inline(always)]
    fn mul_small(&self, small: W) -> Self {
        let (zero, mut limbs) = (W::splat(0), self.0);
        unroll!(i in 5 {
            let high = zero.add_high(self.0[(i + 4) % 5], small);
            let carried = if i == 0 { zero.add_low(high, W::splat(38)) } else { high.plus(high) };
            limbs[i] = carried.add_low(self.0[i], small);
        });
        Self(limbs)
    }
}
