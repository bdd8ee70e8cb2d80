//! Picks the code for an instruction set.
//!
//! Most Arm cores have SHA-512 instructions, and the rest rotate operands for free.

#![allow(clippy::extra_unused_type_parameters)]

use super::BLOCK_LEN;
use crate::kernel::simd::Vector;

#[inline(always)]
pub fn compress<V: Vector>(state: &mut [u64; 8], blocks: &[[u8; BLOCK_LEN]]) {
    // AVX2 has no rotation, so there one message is faster in the general registers.
    #[cfg(has_sse)]
    if V::BYTES == 64 {
        // SAFETY: only the entry point of `avx512` gets here.
        return unsafe { super::x86::compress(state, blocks) };
    }
    super::portable::compress(state, blocks);
}

#[inline(always)]
pub fn compress_both<V>(states: &mut [[u64; 8]; 2], messages: [&[[u8; BLOCK_LEN]]; 2]) {
    #[cfg(has_sse)]
    // SAFETY: only the entry points of `avx2` and `avx512` call this.
    unsafe {
        super::x86::compress_both(states, messages);
    }
    #[cfg(has_neon)]
    super::portable::compress_both(states, messages);
}
