//! SHA-512's compression function (FIPS 180-4), on which NTRU Prime spends much of its time.

mod portable;
#[cfg(test)]
mod tests;
#[cfg(has_vectors)]
mod vector;
#[cfg(has_sse)]
mod x86;

use super::modular::root_fraction;

pub const BLOCK_LEN: usize = 128;

/// Section 5.3.5.
pub const INITIAL: [u64; 8] = table!(i => root_fraction(i, 2));

family! {
    /// Section 6.4.2, for each block in turn.
    fn compress(state: &mut [u64; 8], blocks: &[[u8; BLOCK_LEN]]);

    /// The same, for two messages with as many blocks.
    fn compress_both(states: &mut [[u64; 8]; 2], messages: [&[[u8; BLOCK_LEN]]; 2]);
}
