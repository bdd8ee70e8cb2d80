//! SHA-256 (FIPS 180-4) of one-block messages that differ only in a counter.

mod portable;
#[cfg(has_vectors)]
mod vector;

use super::modular;

/// The digests made at a time: the 32-bit lanes of the widest register.
pub const BATCH: usize = 16;

/// The word of the block that holds the counter.
const COUNTER_WORD: usize = 8;

/// Section 5.3.3.
const INITIAL: [u32; 8] = table!(i => root_fraction(i, 2));

family! {
    /// Hashes the padded `block`, with `i` added to its bytes 32 to 35 for digest `i`. Those bytes
    /// are a little-endian multiple of [`BATCH`].
    fn digests(out: &mut [[u8; 32]; BATCH], block: &[u8; 64]);
}

/// The first 32 bits of [`modular::root_fraction`].
const fn root_fraction(index: usize, degree: usize) -> u32 {
    (modular::root_fraction(index, degree) >> 32) as u32
}
