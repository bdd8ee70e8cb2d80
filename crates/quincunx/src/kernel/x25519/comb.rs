//! Multiples of the base point, by a signed comb on the Edwards curve -x^2 + y^2 = 1 + d x^2 y^2.
//!
//! The scalar becomes 256 digits of ±1. Digit `32 block + 8 tooth + column` belongs to one of eight
//! blocks, and a block's four teeth pick one point of the table for each column. So a product is 64
//! additions and 7 doublings. One scalar spreads its blocks over the lanes; a batch, its items.

use super::comb_table::{BLOCKS, ENTRIES, TABLE, TWO_D};
use super::field::{Field, P, Rows};
use super::radix51::Radix51;
use super::word::Word;
use super::{Bytes, GROUP, Ratio, Scalar};
use crate::kernel::wipe::keep_writes;

const COLUMNS: u32 = 8;

/// The bits b of a number for which the digits 2 b - 1 add up to k modulo the group's order l:
/// k / 2 + 2^255 + (l - 1) / 2. A block is 32 of them.
#[inline(always)]
fn recode(k: &Bytes) -> [u64; BLOCKS] {
    // RFC 7748, section 4.1: l = 2^252 + this.
    const L_LOW: u128 = 0x14def9de_a2f79cd6_5812631a_5cf5d3ed;
    let [k0, k1, k2, k3] = Scalar::decode(k).0.map(u128::from);
    // Both halves are below 2^127, so their sum does not overflow.
    let low = ((k0 | k1 << 64) >> 1) + (L_LOW >> 1);
    let top = (k2 & 1) + (low >> 127);
    let high = ((k2 | k3 << 64) >> 1) + (1 << 127) + (1 << 123) + (top >> 1);
    let halves = [low & u128::MAX >> 1 | top << 127, high];
    table!(block => (halves[block / 4] >> (32 * (block % 4))) as u32 as u64)
}

/// For each lane, the signed point that its teeth pick: from the lane's own block, or all from
/// `shared`. Every entry is read.
#[inline(always)]
fn look_up(bits: &[u64; GROUP], column: u32, shared: Option<usize>) -> [Rows; 3] {
    // A mask for each entry, and last for the sign. The top tooth of an entry is +1, so a top tooth
    // of -1 takes the negative of the entry with the opposite teeth.
    let mut masks = [[0; GROUP]; ENTRIES + 1];
    for (lane, bits) in bits.iter().enumerate() {
        let negate = (bits >> (column + 24) & 1).wrapping_sub(1);
        let teeth = (bits >> column ^ negate) & 0x01_0101;
        unroll!(entry in 8 {
            let different = teeth ^ (entry & 1 | (entry & 2) << 7 | (entry & 4) << 14) as u64;
            masks[entry][lane] = (different.wrapping_sub(1) as i64 >> 63) as u64;
        });
        masks[ENTRIES][lane] = negate;
    }
    // The optimiser must not know that these are masks.
    keep_writes(masks.as_mut_ptr().cast());

    let mut point = [Rows::ZERO; 3];
    for (limb, p) in P.into_iter().enumerate() {
        for (lane, &negate) in masks[ENTRIES].iter().enumerate() {
            let mut found = [0; 3];
            unroll!(entry in 8 {
                unroll!(i in 3 {
                    found[i] |= TABLE[entry][i].0[limb][shared.unwrap_or(lane)] & masks[entry][lane];
                });
            });
            let [sum, difference, product] = found;
            point[0].0[limb][lane] = negate.select(difference, sum);
            point[1].0[limb][lane] = negate.select(sum, difference);
            point[2].0[limb][lane] = negate.select(p.wrapping_sub(product), product);
        }
    }
    point
}

/// Extended coordinates, after Hisil, Wong, Carter and Dawson. Each is an uncarried product.
#[derive(Clone, Copy)]
struct Point<F> {
    x: F,
    y: F,
    z: F,
    t: F,
}

impl<F: Field> Point<F> {
    #[inline(always)]
    fn identity() -> Self {
        let (x, y) = (F::splat(&Radix51::ZERO), F::splat(&Radix51::ONE));
        Self { x, y, z: y, t: x }
    }

    /// The end of every formula.
    #[inline(always)]
    fn finish(&mut self, e: F, f: F, g: F, h: F) {
        let (e, f, g, h) = (e.carry(), f.carry(), g.carry(), h.carry());
        self.x = e.mul(&f);
        self.y = g.mul(&h);
        self.z = f.mul(&g);
        self.t = e.mul(&h);
    }

    #[inline(always)]
    fn double(&mut self) {
        F::Word::out_of_line(
            #[inline(always)]
            || {
                let (a, b) = (self.x.carry().square(), self.y.carry().square());
                let (zz, h) = (self.z.carry().square(), a.add(&b));
                let (e, g) = (h.sub(&self.x.add(&self.y).carry().square()), a.sub(&b));
                self.finish(e, zz.add(&zz).add(&g), g, h);
            },
        );
    }

    /// Adds word number `index` of points from the table.
    #[inline(always)]
    fn add_entry(&mut self, [sum, difference, product]: &[Rows; 3], index: usize) {
        F::Word::out_of_line(
            #[inline(always)]
            || {
                let a = self.y.sub(&self.x).carry().mul(&F::load(difference, index));
                let b = self.y.add(&self.x).carry().mul(&F::load(sum, index));
                let c = self.t.carry().mul(&F::load(product, index));
                self.finish(b.sub(&a), self.z.sub(&c), self.z.add(&c), b.add(&a));
            },
        );
    }

    /// Adds to each lane the one that is `distance` lanes away.
    #[inline(always)]
    fn add_lanes(&mut self, distance: usize) {
        F::Word::out_of_line(
            #[inline(always)]
            || {
                let (sum, difference) = (self.y.add(&self.x).carry(), self.y.sub(&self.x).carry());
                let (z, t) = (self.z.carry(), self.t.carry());
                let a = difference.mul(&difference.swap_lanes(distance));
                let b = sum.mul(&sum.swap_lanes(distance));
                let c = t
                    .mul(&F::splat(&TWO_D))
                    .carry()
                    .mul(&t.swap_lanes(distance));
                let zz = z.mul(&z.swap_lanes(distance));
                let d = zz.add(&zz);
                self.finish(b.sub(&a), d.sub(&c), d.add(&c), b.add(&a));
            },
        );
    }

    /// u = (1 + y) / (1 - y).
    #[inline(always)]
    fn write_u(&self, out: &mut [Ratio]) {
        Ratio::from_lanes(out, &self.z.add(&self.y), &self.z.sub(&self.y));
    }
}

#[inline(always)]
pub fn base<F: Field>(k: &Bytes) -> Ratio {
    F::Word::out_of_line(
        #[inline(always)]
        || {
            let (blocks, mut sum) = (recode(k), Point::<F>::identity());
            for column in (0..COLUMNS).rev() {
                let entries = look_up(&blocks, column, None);
                for index in 0..BLOCKS / F::Word::LANES {
                    sum.add_entry(&entries, index);
                }
                if column > 0 {
                    sum.double();
                }
            }
            for level in 0..F::Word::LANES.ilog2() {
                sum.add_lanes(1 << level);
            }
            let mut out = [Ratio::ZERO];
            sum.write_u(&mut out);
            out[0]
        },
    )
}

/// For at most [`GROUP`] scalars, which fill `WORDS` words.
#[cfg(has_sse)]
#[inline(always)]
pub fn bases<F: Field, const WORDS: usize>(out: &mut [Ratio], ks: &[Bytes]) {
    let mut blocks = [[0; GROUP]; BLOCKS];
    for (lane, k) in ks.iter().enumerate() {
        for (block, bits) in blocks.iter_mut().zip(recode(k)) {
            block[lane] = bits;
        }
    }
    let sums = &mut [Point::<F>::identity(); WORDS][..ks.len().div_ceil(F::Word::LANES)];
    for column in (0..COLUMNS).rev() {
        for (block, bits) in blocks.iter().enumerate() {
            let entries = look_up(bits, column, Some(block));
            for (index, sum) in sums.iter_mut().enumerate() {
                sum.add_entry(&entries, index);
            }
        }
        if column > 0 {
            for sum in &mut *sums {
                sum.double();
            }
        }
    }
    for (sum, out) in sums.iter().zip(out.chunks_mut(F::Word::LANES)) {
        sum.write_u(out);
    }
}
