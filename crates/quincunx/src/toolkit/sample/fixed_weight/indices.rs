//! The positions of a secret string's set bits, with no secret address.

use crate::kernel::weight::{Kernels, PADDING};
use crate::toolkit::buffers::Wiped;

/// `out` has one place for each of the set bits among the first `length`.
pub fn list(out: &mut [u32], bits: &[u8], length: usize) {
    let kernels = Kernels::selected();
    // A sweep of the words for each index, or of the positions for each bit of an index.
    if out.len() < 16 * (length | 1).ilog2() as usize && 8 * out.len() < length {
        let mut scratch = Wiped::<u32>::zeros(3 * (bits.len() / 4));
        return kernels.find_bits(out, bits, &mut scratch);
    }
    let mut moves = Wiped::<u32>::zeros(length.next_multiple_of(32) + PADDING / 4);
    kernels.list_bits(out, bits, length, &mut moves);
}
