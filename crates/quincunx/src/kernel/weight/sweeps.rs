//! Reaching a secret position by visiting every word, whether a word is a `u64` or a vector.

use crate::kernel::ct::opaque;

/// A run of a string's bits, in 32-bit lanes.
pub trait Word: Copy {
    const SIZE: usize;

    fn read(bytes: &[u8], index: usize) -> Self;
    fn write(self, bytes: &mut [u8], index: usize);
    fn repeat(lane: u32) -> Self;
    fn both(self, other: Self) -> Self;
    fn either(self, other: Self) -> Self;
    fn differ(self, other: Self) -> Self;
    /// Adds the weight of `bits` to these running counts.
    fn count(self, bits: Self) -> Self;
    /// The sum of running counts.
    fn total(self) -> usize;

    /// A secret position, in the form that [`Self::bit_at`] takes.
    fn locate(position: u16) -> (Self, Self);
    /// Word number `index` of the string that has only that position set.
    fn bit_at(location: (Self, Self), index: usize) -> Self;
}

#[inline(always)]
pub fn set_bits<W: Word>(bits: &mut [u8], positions: &[u16]) -> usize {
    let words = bits.len() / W::SIZE;
    for group in positions.chunks(4) {
        // A short group repeats its first position.
        let mut locations = [W::locate(group[0]); 4];
        unroll!(k in 4 {
            if let Some(&position) = group.get(k) {
                locations[k] = W::locate(position);
            }
        });
        for i in 0..words {
            let mut word = W::read(bits, i);
            unroll!(k in 4 { word = word.either(W::bit_at(locations[k], i)) });
            word.write(bits, i);
        }
    }
    let mut counts = W::repeat(0);
    for i in 0..words {
        counts = counts.count(W::read(bits, i));
    }
    counts.total()
}

#[inline(always)]
pub fn shuffle_in<W: Word>(bits: &mut [u8], first: usize, positions: &[u16]) {
    for (step, &position) in (first..).zip(positions) {
        let (location, last) = (W::locate(position), step / 8 / W::SIZE);
        let (swept, mut found) = (&mut bits[..(last + 1) * W::SIZE], W::repeat(0));
        for i in 0..last + 1 {
            let (word, bit) = (W::read(swept, i), W::bit_at(location, i));
            found = found.either(word.both(bit));
            word.either(bit).write(swept, i);
        }
        // A whole word, since the next sweep would stall on a narrower write.
        let moved = W::repeat((opaque(W::repeat(0).count(found).total()) as u32).wrapping_neg());
        let moved = moved.both(W::bit_at(W::locate(step as u16), last));
        W::read(swept, last).either(moved).write(swept, last);
    }
}
