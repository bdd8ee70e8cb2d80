//! Picks the code for an instruction set.
//!
//! Most Arm cores have SHA-512 instructions, and the rest rotate operands for free.

#![allow(clippy::extra_unused_type_parameters)]

use super::BLOCK_LEN;

#[inline(always)]
pub fn compress<V>(state: &mut [u64; 8], blocks: &[[u8; BLOCK_LEN]]) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: only the entry points of `avx2` and `avx512` call this.
    unsafe {
        super::x86::compress(state, blocks);
    }
    #[cfg(has_neon)]
    super::portable::compress(state, blocks);
}

#[inline(always)]
pub fn compress_both<V>(states: &mut [[u64; 8]; 2], messages: [&[[u8; BLOCK_LEN]]; 2]) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: as above.
    unsafe {
        super::x86::compress_both(states, messages);
    }
    #[cfg(has_neon)]
    super::portable::compress_both(states, messages);
}
