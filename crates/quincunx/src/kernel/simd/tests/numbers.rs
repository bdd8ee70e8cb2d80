//! The model on known numbers, and registers to try it on.

use super::super::model::{Model, Number};
use super::super::{Plain, Vector};
use core::ops::Range;
use std::vec::Vec;
use testdata::{Random, effort};

pub type Known<const BYTES: usize> = Model<i128, BYTES>;

impl Number for i128 {
    fn exact(value: i128) -> Self {
        value
    }

    fn known(self) -> Option<i128> {
        Some(self)
    }

    fn plus(self, other: Self) -> Self {
        self + other
    }

    fn times(self, other: Self) -> Self {
        self * other
    }

    fn floor(self, bits: u32) -> Self {
        self >> bits
    }

    fn and(self, other: Self) -> Self {
        self & other
    }

    fn or(self, other: Self) -> Self {
        self | other
    }

    fn xor(self, other: Self) -> Self {
        self ^ other
    }

    fn expect_in(self, range: Range<i128>) {
        assert!(range.contains(&self), "{self} is outside {range:?}");
    }

    /// The back ends must wrap as the model does.
    fn check_sum(self, _: u32) {}

    fn width<T: Plain>() -> u32 {
        8 * size_of::<T>() as u32
    }

    fn read<T: Plain>(element: &T) -> Self {
        let mut bytes = [0; 16];
        // SAFETY: a `Plain` type has at most eight bytes, and no padding.
        unsafe { bytes.as_mut_ptr().cast::<T>().write_unaligned(*element) };
        Self::from_le_bytes(bytes)
    }

    fn write<T: Plain>(self, element: &mut T) {
        let bytes = self.to_le_bytes();
        // SAFETY: likewise, and any bits are a value.
        *element = unsafe { bytes.as_ptr().cast::<T>().read_unaligned() };
    }

    fn field(bytes: &[u8], bits: usize, index: usize) -> Self {
        let bit = |at: usize| Self::from(bytes[at / 8] >> (at % 8) & 1);
        (0..bits).map(|i| bit(bits * index + i) << i).sum()
    }

    fn write_field(self, bytes: &mut [u8], bits: usize, index: usize) {
        for (i, at) in (bits * index..).take(bits).enumerate() {
            bytes[at / 8] &= !(1 << (at % 8));
            bytes[at / 8] |= ((self >> i & 1) as u8) << (at % 8);
        }
    }
}

/// The contents of the widest register.
pub type Bits = [u64; 8];

/// Operands whose lanes of each width are at an edge, beside one, or anywhere.
pub fn operands() -> Vec<[Bits; 3]> {
    let mut random = Random::new(23);
    let mut register = |bits: usize| {
        let mut words = [0; 8];
        for at in (0..512).step_by(bits) {
            let edge = [0u64, 1 << (bits - 1), 1 << random.below(bits)][random.below(3usize)];
            let near = edge.wrapping_add(random.below(3u64)).wrapping_sub(1);
            let lane = [near, random.word()][random.below(2usize)];
            words[at / 64] |= (lane & u64::MAX >> (64 - bits)) << (at % 64);
        }
        words
    };
    let cases = 0..effort().pick(6, 600, 60_000);
    Vec::from_iter(cases.map(|case| [16 << (case % 3); 3].map(&mut register)))
}

pub fn bits_of<V: Vector>(vector: V) -> Bits {
    let mut bits = [0; 8];
    vector.store(&mut bits, 0);
    bits
}
