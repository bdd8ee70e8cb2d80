//! The integers modulo p = 2^255 - 19, one in each lane of a [`Word`].

use super::GROUP;
use super::radix51::Radix51;
use super::word::Word;

/// p in radix 2^51.
pub const P: [u64; 5] = table!(i => (1 << 51) - if i == 0 { 19 } else { 1 });

/// Sums and differences do not carry, so the caller keeps to three rules:
///
/// - A factor is *tight*: it comes from `carry` or `from_radix51`.
/// - What is carried is a sum of at most three products, less at most one other such sum.
/// - Tight values from `from_radix51` may stand in for products there.
pub trait Field: Copy {
    type Word: Word;
    const LIMBS: usize;

    fn limb(&self, i: usize) -> Self::Word;
    fn set_limb(&mut self, i: usize, limb: Self::Word);
    /// Limb `i` of a multiple of p that is above any sum of three products, limb by limb.
    fn bias(i: usize) -> u64;

    /// From limbs below 2^51 + 2^18.
    fn from_radix51(limbs: [Self::Word; 5]) -> Self;
    /// From a tight value, to limbs below 2^54.
    fn to_radix51(&self) -> [Self::Word; 5];

    fn carry(&self) -> Self;
    fn mul(&self, other: &Self) -> Self;
    fn square(&self) -> Self;
    /// The product with a word below 2^17.
    fn mul_small(&self, small: Self::Word) -> Self;

    #[inline(always)]
    fn add(&self, other: &Self) -> Self {
        let mut sum = *self;
        for i in 0..Self::LIMBS {
            sum.set_limb(i, self.limb(i).plus(other.limb(i)));
        }
        sum
    }

    #[inline(always)]
    fn sub(&self, other: &Self) -> Self {
        let mut difference = *self;
        for i in 0..Self::LIMBS {
            let raised = self.limb(i).plus(Word::splat(Self::bias(i)));
            difference.set_limb(i, raised.minus(other.limb(i)));
        }
        difference
    }

    /// See [`Word::select`].
    #[inline(always)]
    fn select(mask: Self::Word, a: &Self, b: &Self) -> Self {
        let mut chosen = *a;
        for i in 0..Self::LIMBS {
            chosen.set_limb(i, mask.select(a.limb(i), b.limb(i)));
        }
        chosen
    }

    /// See [`Word::swap_lanes`].
    #[inline(always)]
    fn swap_lanes(&self, distance: usize) -> Self {
        let mut swapped = *self;
        for i in 0..Self::LIMBS {
            swapped.set_limb(i, self.limb(i).swap_lanes(distance));
        }
        swapped
    }

    /// `value` in every lane.
    #[inline(always)]
    fn splat(value: &Radix51) -> Self {
        let mut limbs = [Word::splat(0); 5];
        unroll!(i in 5 {
            limbs[i] = Word::splat(value.0[i]);
        });
        Self::from_radix51(limbs)
    }

    /// Word number `index` of each row.
    #[inline(always)]
    fn load(rows: &Rows, index: usize) -> Self {
        let mut limbs = [Word::splat(0); 5];
        unroll!(i in 5 {
            limbs[i] = Word::from_lanes(&rows.0[i], index);
        });
        Self::from_radix51(limbs)
    }

    /// Carries, and writes the front of each row.
    #[inline(always)]
    fn to_rows(&self) -> Rows {
        let (limbs, mut rows) = (self.carry().to_radix51(), Rows::ZERO);
        unroll!(i in 5 {
            limbs[i].to_lanes(&mut rows.0[i]);
        });
        rows
    }
}

/// Eight values in radix 2^51, with a row for each limb.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Rows(pub [[u64; GROUP]; 5]);

impl Rows {
    pub const ZERO: Self = Self([[0; GROUP]; 5]);

    #[inline(always)]
    pub const fn lane(&self, lane: usize) -> Radix51 {
        Radix51(table!(i => self.0[i][lane]))
    }

    #[inline(always)]
    pub const fn set_lane(&mut self, lane: usize, value: &Radix51) {
        let [r0, r1, r2, r3, r4] = &mut self.0;
        [r0[lane], r1[lane], r2[lane], r3[lane], r4[lane]] = value.0;
    }
}
