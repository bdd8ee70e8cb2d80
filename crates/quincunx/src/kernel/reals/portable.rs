//! The kernels in plain Rust. The vector back ends compile most of the same loops.

use super::Tails;
use crate::kernel::ct::opaque_word;

pub use super::draws::{apply_signs, normals, trial};
pub use super::fft::{fft, inverse_fft};
pub use super::gadget::{gadget_centres, gadget_output, gadget_shift};
pub use super::lanewise::{add_product, add_scaled, round, to_reals};
pub use super::rounding::{round_at_eta, round_in_place};

/// The portable transform leaves that order.
pub fn reorder(_: &mut [f64], _: bool) {}

pub fn count_below(counts: &mut [u64], tails: &Tails, coarse: &[u64], fine: &[u64], flip: bool) {
    let (flip, (near, far)) = (u64::from(flip).wrapping_neg(), tails.parts());
    // Hidden, so that the optimiser cannot see comparisons, and branch on them.
    let sign_shift = opaque_word(63) & 63;
    let count = |entries: &[u64], u: u64| -> u64 {
        entries
            .iter()
            .map(|&entry| u.wrapping_sub(entry) >> sign_shift)
            .sum()
    };
    for ((out, coarse), fine) in counts.iter_mut().zip(coarse).zip(fine) {
        let (top, low) = ((coarse ^ flip) >> 52, (fine ^ flip) & (u64::MAX >> 1));
        // Unless the top bits are zero, the second number is above every far entry.
        *out = count(near, top << 51 | low >> 12) + count(far, top.wrapping_neg() >> 1 | low);
    }
}
