//! The field in ten limbs of 26 and 25 bits in turn, for words that multiply only 32 bits.
//!
//! A tight limb is within 2^18 of its width, and a product's is below 2^59.

use super::field::Field;
use super::word::Word;

/// Unless `INLINE`, a product is a call: a caller with many would outgrow the cache of instructions.
#[derive(Clone, Copy)]
pub struct Radix25<W, const INLINE: bool = false>(pub [W; 10]);

pub const fn width(i: usize) -> u32 {
    26 - i as u32 % 2
}

impl<W: Word, const INLINE: bool> Radix25<W, INLINE> {
    /// Term (i, j) is doubled if both are odd, since each then lies half a bit above 25.5 i, and is
    /// multiplied by 19 if it passes 2^255.
    #[inline(always)]
    fn product(&self, other: &Self) -> Self {
        let (a, b, nineteen) = (&self.0, &other.0, W::splat(19).as_written());
        let mut wrapped = *b;
        unroll!(j in 10 {
            wrapped[j] = b[j].times32(nineteen).as_written();
        });
        let mut sum = [W::splat(0); 10];
        unroll!(i in 10 {
            let doubled = a[i].plus(a[i]);
            unroll!(j in 10 {
                let left = if i & j & 1 == 1 { doubled } else { a[i] };
                let right = if i + j >= 10 { wrapped[j] } else { b[j] };
                sum[(i + j) % 10] = sum[(i + j) % 10].plus(left.times32(right)).as_written();
            });
        });
        Self(sum)
    }

    #[inline(always)]
    fn own_product(&self) -> Self {
        let (a, wraps) = (
            &self.0,
            [W::splat(19).as_written(), W::splat(38).as_written()],
        );
        let mut sum = [W::splat(0); 10];
        unroll!(j in 10 {
            let odd = j & 1;
            // For an even i, and for an odd one.
            let plain = [a[j], a[j].left(odd as u32)];
            let wrapped = [a[j].times32(wraps[0]).as_written(), a[j].times32(wraps[odd]).as_written()];
            unroll!(i in 10 {
                if i <= j {
                    let left = if i < j { a[i].plus(a[i]) } else { a[i] };
                    let right = if i + j >= 10 { wrapped[i & 1] } else { plain[i & 1] };
                    sum[(i + j) % 10] = sum[(i + j) % 10].plus(left.times32(right)).as_written();
                }
            });
        });
        Self(sum)
    }
}

impl<W: Word, const INLINE: bool> Field for Radix25<W, INLINE> {
    type Word = W;
    const LIMBS: usize = 10;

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
        ((1 << width(i)) - if i == 0 { 19 } else { 1 }) << 36
    }

    #[inline(always)]
    fn from_radix51(wide: [W; 5]) -> Self {
        let mut limbs = [wide[0]; 10];
        unroll!(i in 5 {
            (limbs[2 * i], limbs[2 * i + 1]) = (wide[i].low(26), wide[i].right(26));
        });
        Self(limbs)
    }

    #[inline(always)]
    fn to_radix51(&self) -> [W; 5] {
        let mut wide = [self.0[0]; 5];
        unroll!(i in 5 {
            wide[i] = self.0[2 * i].plus(self.0[2 * i + 1].left(26));
        });
        wide
    }

    /// Two chains side by side, from limbs 0 and 5. Each ends one limb into the other's start.
    #[inline(always)]
    fn carry(&self) -> Self {
        let mut limbs = self.0;
        unroll!(step in 6 {
            unroll!(chain in 2 {
                let i = (5 * chain + step) % 10;
                let excess = limbs[i].right(width(i));
                let excess = if i == 9 { excess.times19() } else { excess };
                limbs[i] = limbs[i].low(width(i));
                limbs[(i + 1) % 10] = limbs[(i + 1) % 10].plus(excess);
            });
        });
        Self(limbs)
    }

    #[inline(always)]
    fn mul(&self, other: &Self) -> Self {
        if INLINE {
            return self.product(other);
        }
        W::out_of_line(
            #[inline(always)]
            || self.product(other),
        )
    }

    #[inline(always)]
    fn square(&self) -> Self {
        if INLINE {
            return self.own_product();
        }
        W::out_of_line(
            #[inline(always)]
            || self.own_product(),
        )
    }

    #[inline(always)]
    fn mul_small(&self, small: W) -> Self {
        let mut limbs = self.0;
        unroll!(i in 10 {
            limbs[i] = limbs[i].times32(small);
        });
        Self(limbs)
    }
}
