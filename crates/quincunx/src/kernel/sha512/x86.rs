//! Both halves of a round in one pair of lanes: `e` in the low lane, and `a` in the high one. A
//! register has two pairs, so a second message costs nothing.
//!
//! With `e[t]` and `a[t]` for their values before round `t`, step 3 of section 6.4.2 is
//!
//! ```text
//! e[t+1] = a[t-3] + e[t-3] + Σ1(e[t]) +  Ch(e[t], e[t-1], e[t-2]) + K[t] + W[t]
//! a[t+1] = e[t+1] - a[t-3] + Σ0(a[t]) + Maj(a[t], a[t-1], a[t-2])
//! ```
//!
//! Pair `t` is `(e[t], a[t-2])`. With that lag, what crosses between the lanes is two rounds old,
//! and no round waits for it. With AVX-512 the compiler makes single instructions of the rotations
//! and of each function of three values: a round then takes 13, and waits on a chain of three.
//!
//! # Safety
//!
//! Every unsafe function here needs AVX2.

use super::BLOCK_LEN;
use crate::kernel::modular::root_fraction;
use crate::kernel::simd::{Vector, Ymm};
use core::arch::x86_64::*;
use core::mem::{MaybeUninit, transmute};

const ROUNDS: usize = 80;
/// How many rounds `a` is behind `e`.
const LAG: usize = 2;

/// Section 4.2.3, less the 1 that `next_pair` adds.
static K: [u64; ROUNDS] = table!(t => root_fraction(t, 3) - 1);

/// For each round, and each of two blocks, the pair `(K + W, 0)`. Zeros follow, for the rounds in
/// which `a` catches up, and one more to be overread. Zeroing all would cost a tenth of a short hash.
#[repr(align(32))]
struct Inputs([MaybeUninit<[u64; 2]>; 2 * (ROUNDS + LAG) + 1]);

impl Inputs {
    const UNSET: Self = Self([MaybeUninit::uninit(); _]);
}

/// One round's, for two messages.
type Input = [MaybeUninit<[u64; 2]>; 2];

/// Pairs -3 to 2, of two messages.
type Pairs = [__m256i; 6];

#[inline(always)]
pub unsafe fn compress(state: &mut [u64; 8], blocks: &[[u8; BLOCK_LEN]]) {
    let (mut pairs, mut inputs) = (to_pairs([*state; 2]), Inputs::UNSET);
    for two in blocks.chunks(2) {
        // SAFETY: the caller has AVX2, and the schedule comes first.
        unsafe {
            schedule(&mut inputs, &two[0], &two[two.len() - 1]);
            for which in 0..two.len() {
                rounds(&mut pairs, &inputs, which);
            }
        }
    }
    *state = from_pairs(pairs, 0);
}

#[inline(always)]
pub unsafe fn compress_both(states: &mut [[u64; 8]; 2], [first, second]: [&[[u8; BLOCK_LEN]]; 2]) {
    assert_eq!(first.len(), second.len());
    let (mut pairs, mut inputs) = (to_pairs(*states), Inputs::UNSET);
    for (first, second) in first.iter().zip(second) {
        // SAFETY: the caller has AVX2, and the schedule comes first.
        unsafe {
            schedule(&mut inputs, first, second);
            rounds(&mut pairs, &inputs, 0);
        }
    }
    *states = [from_pairs(pairs, 0), from_pairs(pairs, 1)];
}

/// Nothing that is kept depends on the lanes that start as zero.
#[inline(always)]
fn to_pairs(states: [[u64; 8]; 2]) -> Pairs {
    let mut words = [[[0; 2]; 2]; 6];
    for (message, [a, b, c, d, e, f, g, h]) in states.into_iter().enumerate() {
        let pairs = [[h, 0], [g, 0], [f, d], [e, c], [0, b], [0, a]];
        for (words, pair) in words.iter_mut().zip(pairs) {
            words[message] = pair;
        }
    }
    // SAFETY: both types are plain words.
    unsafe { transmute(words) }
}

#[inline(always)]
fn from_pairs(pairs: Pairs, message: usize) -> [u64; 8] {
    // SAFETY: both types are plain words.
    let words = unsafe { transmute::<Pairs, [[[u64; 2]; 2]; 6]>(pairs) };
    let [[h, _], [g, _], [f, d], [e, c], [_, b], [_, a]] = words.map(|both| both[message]);
    [a, b, c, d, e, f, g, h]
}

/// Step 1, for two words of two blocks at a time. It sets all of `inputs`.
#[inline(always)]
unsafe fn schedule(inputs: &mut Inputs, first: &[u8; BLOCK_LEN], second: &[u8; BLOCK_LEN]) {
    const BIG_ENDIAN: [u8; 32] = table!(i => (i % 16) as u8 ^ 7);
    inputs.0[2 * ROUNDS..].fill(MaybeUninit::new([0; 2]));
    // SAFETY: the caller has AVX2, and each conversion is between plain bytes of one size.
    unsafe {
        let (zero, inputs) = (_mm256_setzero_si256(), inputs.0.as_chunks_mut().0);
        let mut w = [zero; 8];
        unroll!(i in 8 {
            let bytes = [first.as_chunks().0[i], second.as_chunks().0[i]];
            let words = transmute::<[[u8; 16]; 2], __m256i>(bytes);
            w[i] = _mm256_shuffle_epi8(words, transmute::<[u8; 32], __m256i>(BIG_ENDIAN));
        });
        for start in [0, 8, 16, 24, 32] {
            unroll!(i in 8 {
                let k = transmute::<[u64; 2], __m128i>(K.as_chunks().0[start + i]);
                let sums = _mm256_add_epi64(w[i], _mm256_broadcastsi128_si256(k));
                let apart = [_mm256_unpacklo_epi64(sums, zero), _mm256_unpackhi_epi64(sums, zero)];
                inputs[start + i] = transmute::<[__m256i; 2], [MaybeUninit<[u64; 2]>; 4]>(apart);
            });
            if 2 * start + 16 < ROUNDS {
                unroll!(i in 8 {
                    let back_15 = _mm256_alignr_epi8::<8>(w[(i + 1) % 8], w[i]);
                    let back_7 = _mm256_alignr_epi8::<8>(w[(i + 5) % 8], w[(i + 4) % 8]);
                    let older = _mm256_add_epi64(_mm256_add_epi64(w[i], back_7), sigma(back_15, [1, 8, 7]));
                    w[i] = _mm256_add_epi64(older, sigma(w[(i + 7) % 8], [19, 61, 6]));
                });
            }
        }
    }
}

/// σ0 or σ1 of section 4.1.3.
#[inline(always)]
unsafe fn sigma(x: __m256i, [first, second, shift]: [i64; 3]) -> __m256i {
    // SAFETY: the caller has AVX2.
    unsafe {
        let rotated = _mm256_xor_si256(rotate(x, first, first), rotate(x, second, second));
        _mm256_xor_si256(rotated, _mm256_srlv_epi64(x, pair(shift, shift)))
    }
}

/// Steps 2 to 4. The first message takes block `which` of `inputs`; if that is 0, the second
/// takes the other. `schedule` must have set them.
#[inline(always)]
unsafe fn rounds(state: &mut Pairs, inputs: &Inputs, which: usize) {
    let (first, rest) = inputs.0[which & 1..].as_chunks().0[..ROUNDS + LAG].split_at(LAG);
    // SAFETY: the caller has AVX2, and has set the inputs.
    unsafe {
        let mut x = *state;
        // The first rounds' values of `a` are already known.
        unroll!(t in 2 {
            let next = next_pair([x[t], x[t + 1], x[t + 2], x[t + 3]], first[t]);
            x[t + 4] = _mm256_blend_epi32::<0b1100_1100>(next, x[t + 4]);
        });
        for eight in rest.as_chunks::<8>().0 {
            unroll!(t in 8 {
                let next = next_pair([x[2], x[3], x[4], x[5]], eight[t]);
                x = [x[1], x[2], x[3], x[4], x[5], next];
            });
        }
        for (pair, last) in state.iter_mut().zip(x) {
            *pair = _mm256_add_epi64(*pair, last);
        }
    }
}

/// Pair `t + 1`, from pairs `t - 3` to `t`. What is hidden must not be regrouped, which would
/// lengthen the chain from `x`.
#[inline(always)]
unsafe fn next_pair([oldest, z, y, x]: [__m256i; 4], input: Input) -> __m256i {
    // SAFETY: the caller has AVX2, and the input is four words that have been set.
    unsafe {
        let (low_lane, input) = (hide(pair(-1, 0)), transmute::<Input, __m256i>(input));
        let crossed = _mm256_add_epi64(_mm256_shuffle_epi32::<0x4e>(y), input);
        // Subtracting the complement of `e` adds `e + 1`.
        let early = hide(_mm256_sub_epi64(
            crossed,
            _mm256_xor_si256(oldest, low_lane),
        ));
        // Ch and Maj both follow `x` where `y` and `z` differ.
        let if_clear = hide(_mm256_and_si256(z, _mm256_or_si256(y, low_lane)));
        let chosen = _mm256_xor_si256(if_clear, _mm256_and_si256(x, hide(_mm256_xor_si256(y, z))));
        let sum = _mm256_xor_si256(rotate(x, 14, 28), rotate(x, 18, 34));
        let sum = _mm256_xor_si256(sum, rotate(x, 41, 39));
        hide(_mm256_add_epi64(hide(_mm256_add_epi64(early, chosen)), sum))
    }
}

/// Rotates each lane of a pair to the right by its own count.
#[inline(always)]
unsafe fn rotate(x: __m256i, low: i64, high: i64) -> __m256i {
    // SAFETY: the caller has AVX2.
    unsafe {
        let (right, left) = (pair(low, high), pair(64 - low, 64 - high));
        _mm256_or_si256(_mm256_srlv_epi64(x, right), _mm256_sllv_epi64(x, left))
    }
}

#[inline(always)]
fn pair(low: i64, high: i64) -> __m256i {
    // SAFETY: both types are four plain words.
    unsafe { transmute([low, high, low, high]) }
}

#[inline(always)]
fn hide(value: __m256i) -> __m256i {
    Ymm::<false>(value).opaque().0
}
