//! Strings in vectors.

use super::sweeps::{self, Word};
use super::{PADDING, Supply, repeated_and};
use crate::kernel::simd::Vector;

impl<V: Vector> Word for V {
    const SIZE: usize = V::BYTES;

    #[inline(always)]
    fn read(bytes: &[u8], index: usize) -> Self {
        V::load(bytes, index)
    }

    #[inline(always)]
    fn write(self, bytes: &mut [u8], index: usize) {
        self.store(bytes, index);
    }

    #[inline(always)]
    fn repeat(lane: u32) -> Self {
        V::splat32(lane as i32)
    }

    #[inline(always)]
    fn both(self, other: Self) -> Self {
        self.and(other)
    }

    #[inline(always)]
    fn either(self, other: Self) -> Self {
        self.or(other)
    }

    #[inline(always)]
    fn differ(self, other: Self) -> Self {
        self.xor(other)
    }

    #[inline(always)]
    fn count(self, bits: Self) -> Self {
        self.add64(bits.count_bits64())
    }

    #[inline(always)]
    fn total(self) -> usize {
        self.total64() as usize
    }

    /// The first half equals the number of a word's first lane only in the position's own lane.
    #[inline(always)]
    fn locate(position: u16) -> (Self, Self) {
        const LANES: [u32; PADDING / 4] = table!(i => i as u32);
        let lane = V::splat32((position / 32).into());
        (
            lane.sub32(V::load(&LANES, 0)),
            V::repeat(1 << (position % 32)),
        )
    }

    #[inline(always)]
    fn bit_at((lane, bit): (Self, Self), index: usize) -> Self {
        bit.where_equal32(lane, V::splat32((index * V::LANES32) as i32))
    }
}

#[inline(always)]
pub fn clear_random<V: Vector>(
    free: &mut [u8],
    pool: &mut [u8],
    len: usize,
    count: usize,
    supply: &mut Supply<'_>,
) {
    repeated_and::clear_random::<V>(free, pool, len, count, supply);
}

#[inline(always)]
pub fn set_bits<V: Vector>(bits: &mut [u8], positions: &[u16]) -> usize {
    sweeps::set_bits::<V>(bits, positions)
}

#[inline(always)]
pub fn shuffle_in<V: Vector>(bits: &mut [u8], first: usize, positions: &[u16]) {
    sweeps::shuffle_in::<V>(bits, first, positions);
}

#[inline(always)]
pub fn expand<V: Vector>(out: &mut [i8], support: &[u8], negative: &[u8]) {
    let (whole, mut last) = (out.len() / V::BYTES, [0; PADDING]);
    for i in 0..whole {
        values::<V>(support, negative, i).store(out, i);
    }
    let tail = &mut out[whole * V::BYTES..];
    if !tail.is_empty() {
        values::<V>(support, negative, whole).store(&mut last, 0);
        tail.copy_from_slice(&last[..tail.len()]);
    }
}

#[inline(always)]
fn values<V: Vector>(support: &[u8], negative: &[u8], index: usize) -> V {
    let signs = spread::<V>(negative, index).or(V::splat16(0x0101));
    signs.and(spread(support, index))
}

#[inline(always)]
fn spread<V: Vector>(bits: &[u8], index: usize) -> V {
    let (mut word, size) = ([0; 8], V::BYTES / 8);
    word[..size].copy_from_slice(&bits[index * size..][..size]);
    V::spread_bits8(u64::from_le_bytes(word))
}
