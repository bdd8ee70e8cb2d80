//! The sweeps over bit strings that fixed-weight sampling is made of.
//!
//! A string is little-endian, and is padded with zeros to a multiple of [`PADDING`] bytes.

mod portable;
mod repeated_and;
mod supply;
mod sweeps;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod vector;

pub use supply::Supply;

/// The size of the widest register.
pub const PADDING: usize = 64;

family! {
    /// Clears `count` of the set bits of `free`, at most half of them, by RepeatedAND. Its bits lie
    /// in the first `len` bytes. `pool` is scratch of the same size.
    fn clear_random(free: &mut [u8], pool: &mut [u8], len: usize, count: usize, supply: &mut Supply<'_>);

    /// Sets the bit at each secret position, and returns the string's weight, which is secret.
    fn set_bits(bits: &mut [u8], positions: &[u16]) -> usize;

    /// Steps `first`, `first + 1` and so on of an inside-out shuffle. Step `i` moves the bit at its
    /// secret position, at most `i`, to position `i`, which was clear, and sets it.
    fn shuffle_in(bits: &mut [u8], first: usize, positions: &[u16]);

    /// Writes 0 outside `support`; inside it, -1 where `negative` is set, and 1 elsewhere.
    fn expand(out: &mut [i8], support: &[u8], negative: &[u8]);

    /// Moves each nonzero value down by as many places as it says, at most `longest`, leaving zero
    /// behind. The moves must keep the values' order. The last [`PADDING`] bytes are zero.
    fn compact(moves: &mut [u32], longest: usize);
}
