//! RepeatedAND: Algorithm 6 of Drucker and Gueron, "Generating a random string with a fixed weight".
//!
//! The paper starts each round from all free positions. Here a round resumes from what the last one
//! left of its pool, which is as uniform a subset and always heavy enough. So the pool only ever
//! halves, and a whole draw reads about log₂ L strings.
//!
//! The weights that steer it are declassified. Renumbering the positions changes none of them, so
//! they are independent of the result. They do identify the seed.

use super::Supply;
use super::sweeps::Word;
use crate::kernel::ct::declassify;
use crate::retries::Retries;
use core::hint::select_unpredictable;

/// The longest string that stays in registers, in words and in bytes.
const HELD_WORDS: usize = 5;
const HELD_BYTES: usize = HELD_WORDS * super::PADDING;

#[inline(always)]
pub fn clear_random<W: Word>(
    free: &mut [u8],
    pool: &mut [u8],
    len: usize,
    count: usize,
    supply: &mut Supply<'_>,
) {
    let words = len.div_ceil(W::SIZE);
    unroll!(less_one in 5 {
        if words == less_one + 1 {
            let size = (less_one + 1) * W::SIZE;
            let (mut held, mut pool) = ([0; HELD_BYTES], [0; HELD_BYTES]);
            held[..size].copy_from_slice(&free[..size]);
            rounds::<W>(&mut held[..size], &mut pool[..size], len, count, supply);
            return free[..size].copy_from_slice(&held[..size]);
        }
    });
    let size = words * W::SIZE;
    rounds::<W>(&mut free[..size], &mut pool[..size], len, count, supply);
}

/// `free` is the complement of the paper's A, and `pool` is its Ā.
#[inline(always)]
fn rounds<W: Word>(
    free: &mut [u8],
    pool: &mut [u8],
    len: usize,
    mut missing: usize,
    supply: &mut Supply<'_>,
) {
    let (size, words) = (free.len(), free.len() / W::SIZE);
    pool.copy_from_slice(free);
    let mut weight = common_weight::<W>(pool, pool);
    let mut retries = Retries::NEW;
    while 0 < missing && missing < weight {
        retries.spend_or_panic();
        let block = &supply.take(len)[..size];
        let inside = common_weight::<W>(pool, block);
        // Only a check that replays declassified values can make this wrap.
        let outside = weight.wrapping_sub(inside);
        // Steps 13 to 22: the heavier part that fits is taken, and the inside on a tie. If neither
        // fits, the inside is dropped. These are coin flips, which a branch would mispredict.
        let is_outside = (outside <= missing) & ((inside > missing) | (outside > inside));
        let part_weight = select_unpredictable(is_outside, outside, inside);
        let fits = part_weight <= missing;
        let (flip, taken) = (mask::<W>(is_outside), mask::<W>(fits));
        for i in 0..words {
            let part = W::read(pool, i).both(W::read(block, i).differ(flip));
            W::read(pool, i).differ(part).write(pool, i);
            W::read(free, i).differ(part.both(taken)).write(free, i);
        }
        weight = weight.wrapping_sub(part_weight);
        missing -= select_unpredictable(fits, part_weight, 0);
    }
    // Either nothing is missing, or just what the pool holds.
    let taken = mask::<W>(missing > 0);
    for i in 0..words {
        let part = W::read(pool, i).both(taken);
        W::read(free, i).differ(part).write(free, i);
    }
}

#[inline(always)]
fn mask<W: Word>(is_set: bool) -> W {
    W::repeat(u32::from(is_set).wrapping_neg())
}

/// The weight of `a & b`, declassified.
#[inline(always)]
fn common_weight<W: Word>(a: &[u8], b: &[u8]) -> usize {
    let mut counts = W::repeat(0);
    for i in 0..a.len() / W::SIZE {
        counts = counts.count(W::read(a, i).both(W::read(b, i)));
    }
    let mut weight = counts.total();
    declassify(&mut weight);
    weight
}
