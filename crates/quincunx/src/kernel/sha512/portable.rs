//! The `sha2` crate, which uses the CPU's SHA-512 instructions if any.

use super::BLOCK_LEN;

pub use sha2::block_api::compress512 as compress;

pub fn compress_both(states: &mut [[u64; 8]; 2], messages: [&[[u8; BLOCK_LEN]]; 2]) {
    for (state, blocks) in states.iter_mut().zip(messages) {
        compress(state, blocks);
    }
}
