//! RepeatedAND: Algorithm 6 of Drucker and Gueron, "Generating a random string with a fixed weight".
//!
//! The weights that steer it are declassified. Renumbering the positions changes none of them, so
//! they are independent of the result. They do identify the seed.

use super::Supply;
use super::sweeps::Word;
use crate::kernel::ct::declassify;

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
    while missing > 0 {
        // Steps 8 and 9.
        let block = &supply.take(len)[..size];
        for i in 0..words {
            W::read(free, i).both(W::read(block, i)).write(pool, i);
        }
        let mut weight = common_weight::<W>(pool, pool);
        loop {
            let block = &supply.take(len)[..size];
            let inside = common_weight::<W>(pool, block);
            // Only a check that replays declassified values can make this wrap.
            let outside = weight.wrapping_sub(inside);
            if inside.min(outside) <= missing {
                // Steps 13 to 22: the heavier part that fits, and the inside on a tie.
                let take_outside = (outside <= missing) & ((inside > missing) | (outside > inside));
                let flip = W::repeat(u32::from(take_outside).wrapping_neg());
                for i in 0..words {
                    let part = W::read(pool, i).both(W::read(block, i).differ(flip));
                    W::read(free, i).differ(part).write(free, i);
                }
                missing -= if take_outside { outside } else { inside };
                break;
            }
            for i in 0..words {
                let rest = W::read(block, i).differ(W::repeat(!0));
                W::read(pool, i).both(rest).write(pool, i);
            }
            weight = outside;
        }
    }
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
