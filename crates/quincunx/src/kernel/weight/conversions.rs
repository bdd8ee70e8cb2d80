//! Between bit strings and lists, in plain loops that each back end compiles for its own vectors.
//!
//! Masks come from shifts by a hidden amount, which the optimiser cannot turn into branches.

use super::PADDING;
use crate::kernel::ct::opaque;

/// The values in the widest register.
const RUN: usize = PADDING / 4;

/// Spreads the top bit of a word over all of it.
#[derive(Clone, Copy)]
struct TopBit(u32);

impl TopBit {
    #[inline(always)]
    fn new() -> Self {
        Self(opaque(31) as u32 & 31)
    }

    #[inline(always)]
    fn mask(self, word: u32) -> u32 {
        (word as i32 >> self.0) as u32
    }
}

#[inline(always)]
pub fn collect_bits32(bits: &mut [u8], keys: &[u32], bit: u32) {
    collect_bits(bits, keys, bit);
}

#[inline(always)]
pub fn collect_bits64(bits: &mut [u8], keys: &[i64], bit: u32) {
    collect_bits(bits, keys, bit);
}

#[inline(always)]
fn collect_bits<K: Copy + Into<i64>>(bits: &mut [u8], keys: &[K], bit: u32) {
    let (words, (whole, tail)) = (bits.as_chunks_mut().0, keys.as_chunks::<32>());
    for (word, keys) in words.iter_mut().zip(whole) {
        *word = collect_word(keys, bit);
    }
    if !tail.is_empty() {
        words[whole.len()] = collect_word(tail, bit);
    }
}

#[inline(always)]
fn collect_word<K: Copy + Into<i64>>(keys: &[K], bit: u32) -> [u8; 4] {
    let mut word = 0;
    for (i, &key) in keys.iter().enumerate() {
        word |= (key.into() as u32 >> bit & 1) << i;
    }
    word.to_le_bytes()
}

/// Each set bit moves down by the number of zeros before it. Round `k` makes the moves of 2^k
/// places: taken from the lowest bit up, no two collide.
#[inline(always)]
pub fn list_bits(out: &mut [u32], bits: &[u8], length: usize, moves: &mut [u32]) {
    let (top, mut zeros) = (TopBit::new(), 0u32);
    for (moves, &word) in moves
        .as_chunks_mut::<32>()
        .0
        .iter_mut()
        .zip(bits.as_chunks().0)
    {
        let word = u32::from_le_bytes(word);
        for (i, distance) in moves.iter_mut().enumerate() {
            let set = top.mask(word << (31 - i));
            *distance = zeros & set;
            zeros = zeros.wrapping_add(1).wrapping_add(set);
        }
    }
    for round in 0..usize::BITS - (length - out.len()).leading_zeros() {
        for run in 0..moves.len() / RUN {
            let ahead = moves.get(run * RUN + (1 << round)..).unwrap_or(&[]);
            let ahead: [u32; RUN] = ahead.first_chunk().copied().unwrap_or([0; RUN]);
            for (here, ahead) in moves[run * RUN..][..RUN].iter_mut().zip(ahead) {
                let stays = *here & !top.mask(*here << (31 - round));
                *here = stays | ahead & top.mask(ahead << (31 - round));
            }
        }
    }
    for (i, (index, distance)) in out.iter_mut().zip(moves).enumerate() {
        *index = distance.wrapping_add(i as u32);
    }
}

/// Set bit number `rank` lies in the last word that has at most `rank` set bits before it.
#[inline(always)]
pub fn find_bits(out: &mut [u32], bits: &[u8], scratch: &mut [u32]) {
    let (top, words) = (TopBit::new(), bits.as_chunks::<4>().0);
    // For each word: how it differs from the next, its weight, and the weight up to its end.
    let (changes, rest) = scratch.split_at_mut(words.len());
    let (weights, counts) = rest.split_at_mut(words.len());
    let (mut count, mut first) = (0u32, 0);
    for ((total, weight), &word) in counts.iter_mut().zip(&mut *weights).zip(words) {
        *weight = u32::from_le_bytes(word).count_ones();
        count = count.wrapping_add(*weight);
        *total = count;
    }
    for (change, &word) in changes.iter_mut().zip(words).rev() {
        *change = first ^ u32::from_le_bytes(word);
        first = u32::from_le_bytes(word);
    }
    for (rank, index) in out.iter_mut().enumerate() {
        let (mut word, mut passed, mut before) = (first, 0u32, 0u32);
        for ((&change, &count), &weight) in changes.iter().zip(&*counts).zip(&*weights) {
            let earlier = top.mask(count.wrapping_sub(rank as u32 + 1));
            word ^= change & earlier;
            passed = passed.wrapping_sub(earlier);
            before = before.wrapping_add(weight & earlier);
        }
        *index = passed << 5 | find_in_word(word, (rank as u32).wrapping_sub(before), top);
    }
}

#[inline(always)]
fn find_in_word(mut word: u32, mut rank: u32, top: TopBit) -> u32 {
    let mut position = 0;
    for width in [16, 8, 4, 2, 1] {
        let below = (word & ((1 << width) - 1)).count_ones();
        let upper = !top.mask(rank.wrapping_sub(below));
        word ^= (word ^ word >> width) & upper;
        rank = rank.wrapping_sub(below & upper);
        position |= width & upper;
    }
    position
}
