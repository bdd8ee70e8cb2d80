//! The sweeps over bit strings that fixed-weight sampling is made of.
//!
//! A string is little-endian, and is padded with zeros to a multiple of [`PADDING`] bytes.

mod conversions;
mod portable;
mod repeated_and;
mod supply;
mod sweeps;
#[cfg(test)]
mod tests;
#[cfg(has_vectors)]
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

    /// Writes the string of each key's bit number `bit`, which is below 32.
    fn collect_bits32(bits: &mut [u8], keys: &[u32], bit: u32) = conversions;
    fn collect_bits64(bits: &mut [u8], keys: &[i64], bit: u32) = conversions;

    /// Writes the positions of the `out.len()` set bits, in order. They lie below `length`. `moves`
    /// is zeros: `length` rounded up to 32, and [`PADDING`] bytes more.
    fn list_bits(out: &mut [u32], bits: &[u8], length: usize, moves: &mut [u32]) = conversions;

    /// The same, and faster for few set bits. `scratch` has three times the bytes of `bits`.
    fn find_bits(out: &mut [u32], bits: &[u8], scratch: &mut [u32]) = conversions;
}
