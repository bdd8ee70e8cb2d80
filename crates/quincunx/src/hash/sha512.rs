//! SHA-512 (FIPS 180-4) of short messages, in one call of the kernel.

use crate::kernel::sha512::{BLOCK_LEN, INITIAL, Kernels};

type Block = [u8; BLOCK_LEN];

/// The first half of the digest of `parts`, which fit `BLOCKS` blocks with their padding.
#[inline(never)]
pub fn first_half<const BLOCKS: usize>(parts: &[&[u8]]) -> [u8; 32] {
    let (mut room, mut state) = ([[0; BLOCK_LEN]; BLOCKS], INITIAL);
    Kernels::selected().compress(&mut state, pad(&mut room, parts));
    truncate(state)
}

/// The same, for two messages of one length side by side.
#[inline(never)]
pub fn first_halves<const BLOCKS: usize>([first, second]: [&[&[u8]]; 2]) -> [[u8; 32]; 2] {
    let ([a, b], mut states) = (&mut [[[0; BLOCK_LEN]; BLOCKS]; 2], [INITIAL; 2]);
    Kernels::selected().compress_both(&mut states, [pad(a, first), pad(b, second)]);
    states.map(truncate)
}

/// Section 5.1.2, into zeros.
#[inline(always)]
fn pad<'a>(room: &'a mut [Block], parts: &[&[u8]]) -> &'a [Block] {
    let mut len = 0;
    for part in parts {
        room.as_flattened_mut()[len..][..part.len()].copy_from_slice(part);
        len += part.len();
    }
    let count = (len + 17).div_ceil(BLOCK_LEN);
    room.as_flattened_mut()[len] = 0x80;
    room[count - 1][BLOCK_LEN - 8..].copy_from_slice(&(8 * len as u64).to_be_bytes());
    &room[..count]
}

#[inline(always)]
fn truncate(state: [u64; 8]) -> [u8; 32] {
    let mut digest = [0; 32];
    for (bytes, word) in digest.as_chunks_mut().0.iter_mut().zip(state) {
        *bytes = word.to_be_bytes();
    }
    digest
}
