//! What the methods of [`Vector`](super::Vector) mean, in arithmetic on integers of any size.
//!
//! The tests compare each back end with this model on numbers. `crates/bounds` runs the kernels on
//! it with unknowns, so what it proves of the model holds for the back ends.

mod methods;

use super::Plain;
use core::ops::Range;
use std::vec::Vec;

/// An integer, which may be unknown. Nothing here wraps.
pub trait Number: Copy + PartialEq {
    fn exact(value: i128) -> Self;
    fn known(self) -> Option<i128>;

    fn plus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    /// `self / 2^bits`, rounded down.
    fn floor(self, bits: u32) -> Self;
    // In two's complement.
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;

    /// Panics unless it is in `range`, which an instruction requires.
    #[track_caller]
    fn expect_in(self, range: Range<i128>);
    /// Sees each sum that goes into a lane.
    #[track_caller]
    fn check_sum(self, bits: u32);

    /// The bits in an element of memory.
    fn width<T: Plain>() -> u32;
    fn read<T: Plain>(element: &T) -> Self;
    fn write<T: Plain>(self, element: &mut T);
    /// Field number `index` of a string of fields of `bits` bits.
    fn field(bytes: &[u8], bits: usize, index: usize) -> Self;
    fn write_field(self, bytes: &mut [u8], bits: usize, index: usize);

    fn minus(self, other: Self) -> Self {
        self.plus(other.times(Self::exact(-1)))
    }

    fn shifted(self, bits: u32) -> Self {
        self.times(Self::exact(1 << bits))
    }

    /// Its low `bits` bits.
    fn unsigned(self, bits: u32) -> Self {
        self.minus(self.floor(bits).shifted(bits))
    }

    /// The same, in two's complement.
    fn signed(self, bits: u32) -> Self {
        let raised = self.plus(Self::exact(1 << (bits - 1)));
        self.minus(raised.floor(bits).shifted(bits))
    }
}

/// Sixteen bits of a number, from bit `16 * index`.
#[derive(Clone, Copy, PartialEq)]
struct Part<N> {
    number: N,
    index: u32,
}

/// A register. A shuffle moves its parts, so a lane that stays whole keeps its number.
#[derive(Clone, Copy)]
pub struct Model<N, const BYTES: usize>([Part<N>; 32]);

impl<N: Number, const BYTES: usize> Model<N, BYTES> {
    /// The register whose lane `i` holds the low `bits` bits of `lane(i)`.
    pub fn build(bits: u32, lane: impl FnMut(usize) -> N) -> Self {
        let parts = bits as usize / 16;
        let lanes = Vec::from_iter((0..BYTES / 2 / parts).map(lane));
        Self(core::array::from_fn(|i| Part {
            number: lanes[i / parts % lanes.len()],
            index: (i % parts) as u32,
        }))
    }

    /// A number whose low `bits` bits are those of lane `i`.
    pub fn lane(&self, bits: u32, i: usize) -> N {
        let count = bits as usize / 16;
        let parts = &self.0[..BYTES / 2][i * count..][..count];
        let from = |part: &Part<N>| part.number.floor(16 * part.index);
        let Part { number, index } = parts[0];
        let mut expected = (index..).map(|index| Part { number, index });
        let lane = match parts.iter().all(|&part| Some(part) == expected.next()) {
            true => from(&parts[0]),
            false => parts.iter().rfold(N::exact(0), |high, part| {
                high.shifted(16).plus(from(part).unsigned(16))
            }),
        };
        lane.known().map_or(lane, |_| lane.signed(bits))
    }

    /// Block `i` of `bytes` bytes is block `source(i)` of `self` followed by `other`.
    pub fn shuffle(self, other: Self, bytes: usize, source: impl Fn(usize) -> usize) -> Self {
        let (both, parts) = ([self.0, other.0], bytes / 2);
        let mut result = self;
        for i in 0..BYTES / 2 {
            let from = source(i / parts) * parts + i % parts;
            result.0[i] = both[from / (BYTES / 2)][from % (BYTES / 2)];
        }
        result
    }

    fn each(self, other: Self, bits: u32, rule: impl Fn(N, N) -> N) -> Self {
        Self::build(bits, |i| rule(self.lane(bits, i), other.lane(bits, i)))
    }

    /// Any width gives the same bits. That of the unknown lanes keeps them whole.
    fn bitwise(self, other: Self, rule: fn(N, N) -> N) -> Self {
        let parts = self.0[..BYTES / 2].iter().chain(&other.0[..BYTES / 2]);
        let unknown = parts.filter(|part| part.number.known().is_none());
        let last = unknown.map(|part| part.index).max().unwrap_or(0);
        self.each(other, 16 * (last + 1).next_power_of_two(), rule)
    }

    /// A register of sums, each of which is checked.
    #[track_caller]
    pub fn sums(bits: u32, sum: impl FnMut(usize) -> N) -> Self {
        let sums = Vec::from_iter((0..8 * BYTES / bits as usize).map(sum));
        for sum in &sums {
            sum.check_sum(bits);
        }
        Self::build(bits, |i| sums[i])
    }

    #[track_caller]
    fn expect_lanes_in(self, bits: u32, range: Range<i128>) {
        for i in 0..8 * BYTES / bits as usize {
            self.lane(bits, i).expect_in(range.clone());
        }
    }
}
