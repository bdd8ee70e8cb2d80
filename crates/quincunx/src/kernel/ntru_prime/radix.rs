//! The spec's Encode and Decode, a level of the recursion at a time.
//!
//! A level joins its digits in pairs, and writes each pair's low bytes until the radix is below 2^14.
//! All digits of a level but the last have one radix, so it is a plain loop over equal pairs.

use super::field::{Divisor, third};
use super::{Aligned, MAX_LEN};
use crate::kernel::lanes16::{Lanes16, each_vector};

const LEVELS: usize = MAX_LEN.ilog2() as usize + 1;
/// Levels round their loops up to a multiple of this many pairs.
const STRIDE: usize = 16;

#[derive(Clone, Copy)]
struct Level {
    digits: usize,
    radix: Divisor,
    last_radix: Divisor,
    /// Where its bytes start.
    start: usize,
    /// The bytes of each pair that does not hold the last digit, and of the one that may.
    bytes: usize,
    last_bytes: usize,
}

/// The encoding of `p` elements of Z/q, or of `p` multiples of 3.
pub struct Encoding {
    /// The number of bytes.
    pub len: usize,
    is_rounded: bool,
    /// What makes the least digit zero.
    offset: i16,
    levels: [Level; LEVELS],
    level_count: usize,
    /// The one digit that is left, and where its bytes start.
    root: Divisor,
    root_start: usize,
}

/// The radix that is left once it is below `limit`, and the bytes that were written.
const fn shed(mut radix: u32, limit: u32) -> (u32, usize) {
    let mut bytes = 0;
    while radix >= limit {
        (radix, bytes) = (radix.div_ceil(256), bytes + 1);
    }
    (radix, bytes)
}

impl Encoding {
    pub const fn new(p: usize, q: u32, is_rounded: bool) -> Self {
        let mut radix = if is_rounded { q.div_ceil(3) } else { q };
        let offset = (radix / 2) as i16;
        let unit = Divisor::new(1);
        let mut levels = [Level {
            digits: 0,
            radix: unit,
            last_radix: unit,
            start: 0,
            bytes: 0,
            last_bytes: 0,
        }; LEVELS];
        let (mut digits, mut last, mut start, mut level_count) = (p, radix, 0, 0);
        while digits > 1 {
            let (next, bytes) = shed(radix * radix, 1 << 14);
            let (next_last, last_bytes) = if digits % 2 == 0 {
                shed(radix * last, 1 << 14)
            } else {
                (last, 0)
            };
            // `split_pairs` reduces the high digit with one subtraction.
            assert!(digits == 2 || next << (8 * bytes) <= 2 * radix * radix);
            levels[level_count] = Level {
                digits,
                radix: Divisor::new(radix),
                last_radix: Divisor::new(last),
                start,
                bytes,
                last_bytes,
            };
            start += (digits - 1) / 2 * bytes + last_bytes;
            (digits, radix, last, level_count) =
                (digits.div_ceil(2), next, next_last, level_count + 1);
        }
        Self {
            len: start + shed(last, 2).1,
            is_rounded,
            offset,
            levels,
            level_count,
            root: Divisor::new(last),
            root_start: start,
        }
    }
}

/// Digits, with room for a loop that was rounded up.
type Digits = Aligned<[i16; MAX_LEN + 2 * STRIDE]>;
/// Bytes, likewise.
type Bytes = Aligned<[u8; 2 * MAX_LEN]>;

#[inline(always)]
pub fn encode<L: Lanes16>(out: &mut [u8], values: &[i16], encoding: &Encoding) {
    let (mut one, mut other): (Digits, Digits) = (Aligned([0; _]), Aligned([0; _]));
    let (mut digits, mut joined) = (&mut one.0, &mut other.0);
    let mut bytes: Bytes = Aligned([0; _]);
    let values = &values[..values.len().min(MAX_LEN)];
    each_vector!(j in values.len(), L => {
        let x = L::read(values, j);
        let x = if encoding.is_rounded { third(x) } else { x };
        x.plus(L::all(encoding.offset)).write(digits, j);
    });
    for level in &encoding.levels[..encoding.level_count] {
        let (pairs, bytes) = ((level.digits - 1) / 2, &mut bytes.0[level.start..]);
        match level.bytes {
            0 => join_pairs::<0, 1>(joined, bytes, digits, pairs, level.radix.value),
            1 => join_pairs::<8, 1>(joined, bytes, digits, pairs, level.radix.value),
            _ => join_pairs::<16, 2>(joined, bytes, digits, pairs, level.radix.value),
        }
        let high = if level.digits & 1 == 0 {
            digits[2 * pairs + 1]
        } else {
            0
        };
        let last =
            (digits[2 * pairs] as u32).wrapping_add((high as u32).wrapping_mul(level.radix.value));
        // Bytes past its own are overwritten by the next level.
        bytes[pairs * level.bytes..][..2].copy_from_slice(&(last as u16).to_le_bytes());
        joined[pairs] = (last >> (8 * level.last_bytes)) as i16;
        (digits, joined) = (joined, digits);
    }
    bytes.0[encoding.root_start..][..2].copy_from_slice(&digits[0].to_le_bytes());
    out.copy_from_slice(&bytes.0[..encoding.len]);
}

/// Each pair sheds `BITS` bits into `BYTES` bytes, which is at least one.
#[inline(always)]
fn join_pairs<const BITS: u32, const BYTES: usize>(
    out: &mut [i16],
    bytes: &mut [u8],
    digits: &[i16],
    pairs: usize,
    radix: u32,
) {
    let count = pairs.next_multiple_of(STRIDE);
    let (out, bytes) = (
        &mut out[..count],
        &mut bytes.as_chunks_mut::<BYTES>().0[..count],
    );
    for ((out, bytes), &[low, high]) in out.iter_mut().zip(bytes).zip(digits.as_chunks().0) {
        let pair = u32::from(low as u16)
            .wrapping_add(u32::from(high as u16).wrapping_mul(radix as u16 as u32));
        bytes.copy_from_slice(&pair.to_le_bytes()[..BYTES]);
        *out = (pair >> BITS) as i16;
    }
}

#[inline(always)]
pub fn decode<L: Lanes16>(out: &mut [i16], encoded: &[u8], encoding: &Encoding) {
    let (mut one, mut other): (Digits, Digits) = (Aligned([0; _]), Aligned([0; _]));
    let (mut digits, mut joined) = (&mut one.0, &mut other.0);
    let mut bytes: Bytes = Aligned([0; _]);
    bytes.0[..encoding.len].copy_from_slice(encoded);
    let word = |start: usize| u32::from(u16::from_le_bytes([bytes.0[start], bytes.0[start + 1]]));
    joined[0] = encoding.root.divide(word(encoding.root_start)).1 as i16;
    for level in encoding.levels[..encoding.level_count].iter().rev() {
        let (pairs, own) = ((level.digits - 1) / 2, &bytes.0[level.start..]);
        match level.bytes {
            0 => split_pairs::<0, 1>(digits, own, joined, pairs, level.radix),
            1 => split_pairs::<8, 1>(digits, own, joined, pairs, level.radix),
            _ => split_pairs::<16, 2>(digits, own, joined, pairs, level.radix),
        }
        if level.digits & 1 == 0 {
            let bits = 8 * level.last_bytes;
            let low_bits = word(level.start + pairs * level.bytes) & ((1 << bits) - 1);
            let (high, low) = level
                .radix
                .divide((joined[pairs] as u32) << bits | low_bits);
            digits[2 * pairs] = low as i16;
            digits[2 * pairs + 1] = level.last_radix.divide(high).1 as i16;
        } else {
            digits[2 * pairs] = joined[pairs];
        }
        (digits, joined) = (joined, digits);
    }
    let (step, p) = (
        if encoding.is_rounded { 3 } else { 1 },
        encoding.levels[0].digits,
    );
    let len = out.len().min(MAX_LEN);
    each_vector!(j in len, L => {
        L::read(joined, j).minus(L::all(encoding.offset)).low(L::all(step)).write(out, j);
    });
    out[p..].fill(0);
}

#[inline(always)]
fn split_pairs<const BITS: u32, const BYTES: usize>(
    out: &mut [i16],
    bytes: &[u8],
    joined: &[i16],
    pairs: usize,
    radix: Divisor,
) {
    let count = pairs.next_multiple_of(STRIDE);
    let (out, bytes) = (
        &mut out.as_chunks_mut().0[..count],
        &bytes.as_chunks::<BYTES>().0[..count],
    );
    for ((out, bytes), &top) in out.iter_mut().zip(bytes).zip(joined) {
        let mut low_bytes = [0; 2];
        low_bytes[..BYTES].copy_from_slice(bytes);
        let low_bits = u32::from(u16::from_le_bytes(low_bytes)) & ((1 << BITS) - 1);
        let (high, low) = radix.divide(u32::from(top as u16) << BITS | low_bits);
        // Only bytes that Encode never writes make the high digit too large.
        let less = (high as i16).wrapping_sub(radix.value as i16);
        *out = [
            low as i16,
            less.wrapping_add(less >> 15 & radix.value as i16),
        ];
    }
}
