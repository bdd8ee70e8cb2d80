//! SHA-512 (FIPS 180-4) of a short message, in one call of the kernel.

use crate::kernel::sha512::{BLOCK_LEN, INITIAL, Kernels};

/// The first half of the digest of `parts`, which fit `BLOCKS` blocks with their padding.
#[inline(never)]
pub fn first_half<const BLOCKS: usize>(parts: &[&[u8]]) -> [u8; 32] {
    let (mut blocks, mut len) = ([[0; BLOCK_LEN]; BLOCKS], 0);
    for part in parts {
        blocks.as_flattened_mut()[len..][..part.len()].copy_from_slice(part);
        len += part.len();
    }
    // Section 5.1.2.
    let count = (len + 17).div_ceil(BLOCK_LEN);
    blocks.as_flattened_mut()[len] = 0x80;
    blocks[count - 1][BLOCK_LEN - 8..].copy_from_slice(&(8 * len as u64).to_be_bytes());
    let mut state = INITIAL;
    Kernels::selected().compress(&mut state, &blocks[..count]);
    let mut digest = [0; 32];
    for (bytes, word) in digest.as_chunks_mut().0.iter_mut().zip(state) {
        *bytes = word.to_be_bytes();
    }
    digest
}
