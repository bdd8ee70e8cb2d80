//! Fixed-weight sampling in the caller's memory, for the toolkit and for NTRU Prime.
//!
//! Nothing here wipes itself: call it inside a `wipe::scope`.

#[cfg(feature = "ring")]
mod positions;

use crate::hash::stream::Stream;
use crate::kernel::weight::{Kernels, PADDING, Supply};

/// The longest string that is drawn on the stack.
pub const SHORT: usize = 1280;

/// The room for a string of up to [`SHORT`] positions.
#[repr(align(64))]
pub struct ShortRoom(pub [u8; Strings::room(SHORT)]);

impl ShortRoom {
    pub const ZEROS: Self = Self([0; _]);
}

/// Fills `out`, of at most [`SHORT`] values, by RepeatedAND: `weight` of them are 1 or -1.
#[cfg(feature = "ntru-prime")]
pub fn short(out: &mut [i8], weight: usize, stream: &mut Stream) {
    let (mut room, mut read) = (ShortRoom::ZEROS, |bytes: &mut [u8]| stream.fill(bytes));
    let mut strings = Strings::new(out.len(), &mut room.0, &mut read);
    strings.repeated_and(weight, 0);
    strings.random_signs();
    strings.expand(out);
}

/// A ternary string in the making, as two bit strings that start clear.
pub struct Strings<'a> {
    length: usize,
    /// The nonzero positions.
    pub support: &'a mut [u8],
    /// The negative positions. Bits outside the support mean nothing.
    pub negative: &'a mut [u8],
    pub supply: Supply<'a>,
    pool: &'a mut [u8],
    kernels: &'static Kernels,
}

impl<'a> Strings<'a> {
    /// The bytes that `length` positions need.
    pub const fn room(length: usize) -> usize {
        3 * padded(length) + Supply::buffer_len(padded(length))
    }

    /// `room` is zero, and `read` gives the stream.
    #[inline(always)]
    pub fn new(length: usize, room: &'a mut [u8], read: &'a mut dyn FnMut(&mut [u8])) -> Self {
        let size = padded(length);
        let (support, room) = room.split_at_mut(size);
        let (negative, room) = room.split_at_mut(size);
        let (pool, buffer) = room.split_at_mut(size);
        Self {
            length,
            support,
            negative,
            pool,
            supply: Supply::new(read, buffer, size),
            kernels: Kernels::selected(),
        }
    }

    /// Chooses `weight` of all positions, and then `negatives` of those, as the paper's section 5 does.
    #[inline]
    pub fn repeated_and(&mut self, weight: usize, negatives: usize) {
        let (kernels, length, len) = (self.kernels, self.length, self.length.div_ceil(8));
        // What is cleared is the smaller of the chosen set and its complement.
        flip_first(self.support, length);
        let cleared = weight.min(length - weight);
        kernels.clear_random(self.support, self.pool, len, cleared, &mut self.supply);
        if cleared == weight {
            flip_first(self.support, length);
        }
        if negatives > 0 {
            self.negative.copy_from_slice(self.support);
            let cleared = negatives.min(weight - negatives);
            kernels.clear_random(self.negative, self.pool, len, cleared, &mut self.supply);
            if cleared == negatives {
                flip_first(self.negative, length);
            }
        }
    }

    /// Gives each position a random sign (the paper's Algorithm 5).
    #[inline]
    pub fn random_signs(&mut self) {
        let len = self.length.div_ceil(8);
        self.negative[..len].copy_from_slice(&self.supply.take(len)[..len]);
    }

    /// Writes one value for each position.
    #[inline]
    pub fn expand(&self, out: &mut [i8]) {
        self.kernels.expand(out, self.support, self.negative);
    }
}

/// The bytes of a padded string.
const fn padded(length: usize) -> usize {
    length.div_ceil(8).next_multiple_of(PADDING)
}

#[inline(always)]
fn flip_first(bits: &mut [u8], count: usize) {
    let (whole, rest) = bits.as_chunks_mut::<8>().0.split_at_mut(count / 64);
    for word in whole {
        *word = (!u64::from_le_bytes(*word)).to_le_bytes();
    }
    if let Some(word) = rest.first_mut() {
        *word = (u64::from_le_bytes(*word) ^ ((1 << (count % 64)) - 1)).to_le_bytes();
    }
}
