//! The methods that draw one position at a time: rejection and the shuffle.

use super::Strings;
use crate::kernel::ct::{declassify, declassify_bit};
use crate::retries::Retries;

/// The positions that are drawn before the string is swept.
const BATCH: usize = 128;

impl Strings<'_> {
    /// The paper's Algorithm 2. The first `negatives` positions that it sets are negative.
    #[inline(never)]
    pub fn rejection(&mut self, weight: usize, negatives: usize) {
        self.set_until(0, negatives);
        self.negative.copy_from_slice(self.support);
        self.set_until(negatives, weight);
    }

    /// A batch is no longer than the weight that is missing, so it cannot overshoot.
    fn set_until(&mut self, mut weight: usize, target: usize) {
        let (mut batch, mut retries) = ([0; BATCH], Retries::for_each_of(self.length));
        while weight < target {
            retries.spend_or_panic();
            let positions = &mut batch[..BATCH.min(target - weight)];
            let last = self.length - 1;
            self.draw_positions(positions, |_| last);
            weight = self.kernels.set_bits(self.support, positions);
            // It counts the repeats, which are independent of the set that results.
            declassify(&mut weight);
        }
    }

    /// The paper's Algorithm 1, with step `i` drawing from `[0, i]`. The zeros come first and the
    /// negatives last. Steps among the zeros alone would change nothing, and are left out.
    #[inline(never)]
    pub fn shuffle(&mut self, weight: usize, negatives: usize) {
        let (mut batch, mut step) = ([0; BATCH], self.length - weight);
        let first_negative = self.length - negatives;
        while step < self.length {
            let end = if step < first_negative {
                first_negative
            } else {
                self.length
            };
            let positions = &mut batch[..BATCH.min(end - step)];
            self.draw_positions(positions, |i| step + i);
            self.kernels.shuffle_in(self.support, step, positions);
            if step >= first_negative {
                self.kernels.shuffle_in(self.negative, step, positions);
            }
            step += positions.len();
        }
    }

    /// Makes `out[i]` uniform in `[0, last(i)]`, from the low bits of 16-bit words.
    #[inline(always)]
    fn draw_positions(&mut self, out: &mut [u16], last: impl Fn(usize) -> usize) {
        let mut drawn = 0;
        let mut retries = Retries::NEW;
        while drawn < out.len() {
            retries.spend_or_panic();
            // As many words as cannot be too many, and as a padded string is sure to hold.
            let len = 2 * (out.len() - drawn).min(super::PADDING / 2);
            for &word in self.supply.take(len)[..len].as_chunks().0 {
                let last = last(drawn);
                let mask = (last + 1).next_power_of_two() - 1;
                let candidate = usize::from(u16::from_le_bytes(word)) & mask;
                // Writing every candidate avoids a branch that cannot be predicted.
                out[drawn] = candidate as u16;
                drawn += usize::from(declassify_bit(candidate <= last));
            }
        }
    }
}
