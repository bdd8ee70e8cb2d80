//! One state in Arm's general registers, where a logical instruction rotates an operand for free.
//!
//! ρ is never carried out. Each lane keeps the rotation that it is owed, and whichever instruction
//! reads it next makes up the difference (Becker and Kannwischer's lazy rotations).

use super::rounds::{OFFSETS, ROUND_CONSTANTS};
use super::{source, target};

/// The lane that π moves to (x, y).
const fn origin(x: usize, y: usize) -> usize {
    (x + 3 * y) % 5 + 5 * x
}

/// How far left each lane has yet to be rotated, between rounds.
const OWED: [u32; 25] = table!(i => OFFSETS[origin(i % 5, i / 5)]);

/// `word`, which is owed what lane `from` is, as if it were owed what lane `to` is.
#[inline(always)]
fn align(word: u64, from: usize, to: usize) -> u64 {
    word.rotate_left(OWED[from].wrapping_sub(OWED[to]))
}

#[inline(never)]
pub fn permute(window: &mut [u8]) {
    let (mut a, words) = ([0; 25], source(window).as_chunks().0);
    each_index!(i in 25 => {
        a[i % 25] = u64::from_le_bytes(words[i]).rotate_right(OWED[i % 25]);
    });
    for &constant in &ROUND_CONSTANTS {
        a = round(&a, constant);
    }
    let words = target(window).as_chunks_mut().0;
    each_index!(i in 25 => {
        words[i] = a[i % 25].rotate_left(OWED[i % 25]).to_le_bytes();
    });
}

#[inline(always)]
fn round(a: &[u64; 25], constant: u64) -> [u64; 25] {
    let (mut parity, mut theta, mut out) = ([0; 5], [0; 5], [0; 25]);
    unroll!(x in 5 {
        unroll!(y in 5 {
            parity[x] ^= align(a[x + 5 * y], x + 5 * y, x);
        });
    });
    unroll!(x in 5 {
        let (left, right) = ((x + 4) % 5, (x + 1) % 5);
        let sum = parity[left] ^ align(parity[right], right, left).rotate_left(1);
        theta[x] = sum.rotate_left(OWED[left]);
    });
    unroll!(y in 5 {
        let mut b = [0; 5];
        unroll!(x in 5 {
            let lane = origin(x, y);
            b[x] = theta[lane % 5] ^ a[lane].rotate_left(OWED[lane]);
        });
        unroll!(x in 5 {
            let (row, next, last) = (5 * y, (x + 1) % 5, (x + 2) % 5);
            let product = b[last] & !align(b[next], row + next, row + last); // χ
            out[row + x] = b[x] ^ align(product, row + last, row + x);
        });
    });
    out[0] ^= constant; // ι: this lane is owed nothing
    out
}
