//! Scalar rounds, fed by the schedules of a vector of blocks. Those are made beside the first
//! block's rounds, which leave the vector units idle.

use super::BLOCK_LEN;
use crate::kernel::modular::root_fraction;
use crate::kernel::simd::Vector;
use core::mem::MaybeUninit;

const ROUNDS: usize = 80;
/// The most lanes in a vector.
const WIDEST: usize = 8;

/// Section 4.2.3.
static K: [u64; ROUNDS] = table!(t => root_fraction(t, 3));

static BIG_ENDIAN: [u8; 64] = table!(i => (i % 16) as u8 ^ 7);

#[inline(always)]
pub fn compress<V: Vector>(state: &mut [u64; 8], mut blocks: &[[u8; BLOCK_LEN]]) {
    // Most Arm cores have SHA-512 instructions, and the rest rotate operands for free.
    if cfg!(has_neon) {
        return super::portable::compress(state, blocks);
    }
    // `W + K` for each round. Zeroing it would cost a tenth of a short hash.
    let mut inputs = [MaybeUninit::<V>::uninit(); ROUNDS];
    while !blocks.is_empty() {
        let (group, rest) = blocks.split_at(blocks.len().min(V::LANES64));
        let mut w = [V::splat64(0); 16];
        for (t, w) in w.iter_mut().enumerate() {
            let mut words = [0; WIDEST];
            for (lane, word) in words[..V::LANES64].iter_mut().enumerate() {
                *word = u64::from_le_bytes(group[lane.min(group.len() - 1)].as_chunks().0[t]);
            }
            *w = V::load(&words, 0).pick_bytes(V::load(&BIG_ENDIAN, 0));
            inputs[t].write(w.add64(V::splat64(K[t])));
        }
        for lane in 0..group.len() {
            let mut v = *state;
            for sixteenth in 0..ROUNDS / 16 {
                let first = 16 * sixteenth;
                // SAFETY: the first 16 inputs were written above, and the first block writes each
                // later one 16 rounds ahead. A vector is `LANES64` words.
                let read = |inputs: &[MaybeUninit<V>; ROUNDS], t: usize| unsafe {
                    inputs[first + t]
                        .as_ptr()
                        .cast::<u64>()
                        .add(lane)
                        .read_volatile()
                };
                if lane == 0 && first + 16 < ROUNDS {
                    each_index!(t in 16 => {
                        round(&mut v, t, read(&inputs, t));
                        inputs[first + 16 + t].write(next_word(&mut w, t).add64(V::splat64(K[first + 16 + t])));
                    });
                } else {
                    each_index!(t in 16 => { round(&mut v, t, read(&inputs, t)) });
                }
            }
            for (word, sum) in state.iter_mut().zip(v) {
                *word = word.wrapping_add(sum);
            }
        }
        blocks = rest;
    }
}

/// Step 1, where `w` holds the last 16 words.
#[inline(always)]
fn next_word<V: Vector>(w: &mut [V; 16], t: usize) -> V {
    let (x, y) = (w[(t + 1) % 16], w[(t + 14) % 16]);
    let sigma0 = x
        .rotate_left64(63)
        .xor3(x.rotate_left64(56), x.shift_right_unsigned64(7));
    let sigma1 = y
        .rotate_left64(45)
        .xor3(y.rotate_left64(3), y.shift_right_unsigned64(6));
    w[t % 16] = w[t % 16].add64(sigma0).add64(w[(t + 9) % 16]).add64(sigma1);
    w[t % 16]
}

/// Step 3. The names move along `v`, and the values stay.
#[inline(always)]
fn round(v: &mut [u64; 8], t: usize, input: u64) {
    let at = |name: usize| (name + 8 - t % 8) % 8;
    let (a, b, c, e, f, g) = (v[at(0)], v[at(1)], v[at(2)], v[at(4)], v[at(5)], v[at(6)]);
    let sum1 = e.rotate_right(14) ^ e.rotate_right(18) ^ e.rotate_right(41);
    let sum0 = a.rotate_right(28) ^ a.rotate_right(34) ^ a.rotate_right(39);
    let t1 = v[at(7)]
        .wrapping_add(input)
        .wrapping_add(g ^ (e & (f ^ g)))
        .wrapping_add(sum1);
    v[at(3)] = v[at(3)].wrapping_add(t1);
    v[at(7)] = t1.wrapping_add(b ^ ((a ^ b) & (b ^ c))).wrapping_add(sum0);
}
