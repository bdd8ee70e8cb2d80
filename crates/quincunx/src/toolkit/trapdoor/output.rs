//! Where a preimage goes. Its coefficients are written while they are still in the cache.

use crate::kernel::reals::Kernels;
use crate::ring::rows::runs;
use crate::ring::values::Values;
use crate::ring::window::Window;
use crate::toolkit::buffers::Wiped;
use crate::{Poly, Ring};

/// Room for whole polynomials, which is filled from the front.
pub trait Output: Send + Sized {
    /// Gives away the room for its first `count` polynomials of degree `n`.
    fn split_off(&mut self, count: usize, n: usize) -> Self;

    /// Writes coefficients that are at most `bound` in size. Inside a scope.
    fn append(&mut self, ring: &Ring, small: &[i64], bound: u64);

    /// The same, from doubles that are within a rounding error of integers.
    fn append_rounded(&mut self, ring: &Ring, reals: &[f64], bound: u64) {
        #[cfg(all(test, feature = "ibe"))]
        super::frozen_tests::record(reals);
        let mut integers = Wiped::zeros(ring.degree().max(512));
        for run in runs(0..reals.len(), integers.len()) {
            let integers = &mut integers[..run.len()];
            Kernels::selected().round(integers, &reals[run], 1.0);
            self.append(ring, integers, bound);
        }
    }
}

const HAS_ROOM: &str = "the output has room for the preimage";

/// A column of a matrix.
impl Output for Window<'_> {
    fn split_off(&mut self, count: usize, n: usize) -> Self {
        self.split_off(count * n)
    }

    fn append(&mut self, ring: &Ring, small: &[i64], bound: u64) {
        self.append(&Values::from_small(ring, small, bound));
    }
}

impl Output for &mut [Option<Poly>] {
    fn split_off(&mut self, count: usize, _: usize) -> Self {
        self.split_off_mut(..count).expect(HAS_ROOM)
    }

    fn append(&mut self, ring: &Ring, small: &[i64], bound: u64) {
        for run in runs(0..small.len(), ring.degree()) {
            *self.split_off_first_mut().expect(HAS_ROOM) =
                Some(ring.small_poly(&small[run], bound));
        }
    }
}

/// The integers themselves.
impl Output for &mut [i64] {
    fn split_off(&mut self, count: usize, n: usize) -> Self {
        self.split_off_mut(..count * n).expect(HAS_ROOM)
    }

    fn append(&mut self, _: &Ring, small: &[i64], _: u64) {
        self.split_off_mut(..small.len())
            .expect(HAS_ROOM)
            .copy_from_slice(small);
    }
}
