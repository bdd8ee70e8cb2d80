//! Strings in 64-bit words.

use super::sweeps::{self, Word};
use super::{Supply, repeated_and};
use crate::kernel::ct::opaque_word;

impl Word for u64 {
    const SIZE: usize = 8;

    #[inline(always)]
    fn read(bytes: &[u8], index: usize) -> Self {
        Self::from_le_bytes(bytes.as_chunks().0[index])
    }

    #[inline(always)]
    fn write(self, bytes: &mut [u8], index: usize) {
        bytes.as_chunks_mut().0[index] = self.to_le_bytes();
    }

    #[inline(always)]
    fn repeat(lane: u32) -> Self {
        Self::from(lane) << 32 | Self::from(lane)
    }

    #[inline(always)]
    fn both(self, other: Self) -> Self {
        self & other
    }

    #[inline(always)]
    fn either(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    fn differ(self, other: Self) -> Self {
        self ^ other
    }

    #[inline(always)]
    fn count(self, bits: Self) -> Self {
        self + Self::from(bits.count_ones())
    }

    #[inline(always)]
    fn total(self) -> usize {
        self as usize
    }

    #[inline(always)]
    fn locate(position: u16) -> (Self, Self) {
        // In halves, as a 32-bit CPU may branch to shift 64 bits.
        let upper = opaque_word((position >> 5 & 1).into()).wrapping_neg();
        let bit = Self::repeat(1 << (position % 32)) & (upper ^ Self::from(u32::MAX));
        ((position / 64).into(), bit)
    }

    #[inline(always)]
    fn bit_at((word, bit): (Self, Self), index: usize) -> Self {
        bit & (opaque_word(word ^ index as Self).wrapping_sub(1) as i64 >> opaque_word(63)) as Self
    }
}

pub fn clear_random(
    free: &mut [u8],
    pool: &mut [u8],
    len: usize,
    count: usize,
    supply: &mut Supply<'_>,
) {
    repeated_and::clear_random::<u64>(free, pool, len, count, supply);
}

pub fn set_bits(bits: &mut [u8], positions: &[u16]) -> usize {
    sweeps::set_bits::<u64>(bits, positions)
}

pub fn shuffle_in(bits: &mut [u8], first: usize, positions: &[u16]) {
    sweeps::shuffle_in::<u64>(bits, first, positions);
}

pub fn expand(out: &mut [i8], support: &[u8], negative: &[u8]) {
    const ONES: u64 = u64::MAX / 255;
    // Byte `i` is bit `i`.
    let spread = |bits: u8| {
        let own_bits = (u64::from(bits) * ONES) & 0x8040_2010_0804_0201;
        opaque_word((own_bits + 127 * ONES) >> 7 & ONES)
    };
    for ((out, &support), &negative) in out.chunks_mut(8).zip(support).zip(negative) {
        let values = spread(support) | (spread(support & negative) * 255);
        for (out, value) in out.iter_mut().zip(values.to_le_bytes()) {
            *out = value as i8;
        }
    }
}
