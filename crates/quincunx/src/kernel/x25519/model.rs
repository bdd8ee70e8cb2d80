//! What the instructions that only X25519 uses mean, on [the model](Model) of a register.

use super::ifma::Multiply52;
use super::quad_ladder::Quads;
use super::word::Compiled;
use crate::kernel::simd::model::{Model, Number};

impl<N: Number, const BYTES: usize> Compiled for Model<N, BYTES> {
    fn call<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
}

fn product<N: Number, const BYTES: usize>(a: Model<N, BYTES>, b: Model<N, BYTES>, i: usize) -> N {
    a.lane(64, i).unsigned(52).times(b.lane(64, i).unsigned(52))
}

impl<N: Number, const BYTES: usize> Multiply52 for Model<N, BYTES> {
    #[track_caller]
    fn add_low(self, a: Self, b: Self) -> Self {
        Self::sums(64, |i| self.lane(64, i).plus(product(a, b, i).unsigned(52)))
    }

    #[track_caller]
    fn add_high(self, a: Self, b: Self) -> Self {
        Self::sums(64, |i| self.lane(64, i).plus(product(a, b, i).floor(52)))
    }
}

impl<N: Number, const BYTES: usize> Quads for Model<N, BYTES> {
    fn permute(self, sources: Self) -> Self {
        let source = |i| sources.lane(32, i).known().expect("the sources are known");
        self.shuffle(self, 4, |i| source(i) as usize % (BYTES / 4))
    }

    fn swap_pairs(self) -> Self {
        self.shuffle(self, 8, |i| i ^ 1)
    }

    fn repeat_even(self) -> Self {
        self.shuffle(self, 8, |i| i & !1)
    }

    fn with_last(self, other: Self) -> Self {
        self.shuffle(other, 8, |i| if i % 4 == 3 { BYTES / 8 + i } else { i })
    }
}
