//! The spec's Encode and Decode, a level of the recursion at a time.
//!
//! A level joins its digits in pairs, and writes each pair's low bytes until the radix is below 2^14.
//! All digits of a level but the last have one radix, so `pairs` takes them a vector at a time.

use super::field::{Divisor, third};
use super::pairs::{Pairs, Radix};
use super::{Aligned, MAX_LEN};
use crate::kernel::lanes16::each_vector;

const LEVELS: usize = MAX_LEN.ilog2() as usize + 1;

#[derive(Clone, Copy)]
struct Level {
    digits: usize,
    radix: Radix,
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
            radix: Radix::new(2),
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
            // `Pairs::split` reduces the high digit with one subtraction.
            assert!(digits == 2 || next << (8 * bytes) <= 2 * radix * radix);
            levels[level_count] = Level {
                digits,
                radix: Radix::new(radix),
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

/// Room for the longest encoding, and for a vector past its end.
type Bytes = Aligned<[u8; 2 * MAX_LEN - 256]>;

#[inline(always)]
pub fn encode<L: Pairs>(out: &mut [u8], digits: &mut [i16], encoding: &Encoding) {
    let mut bytes: Bytes = Aligned([0; _]);
    each_vector!(j in digits.len(), L => {
        let x = L::read(digits, j);
        let x = if encoding.is_rounded { third(x) } else { x };
        x.plus(L::all(encoding.offset)).write(digits, j);
    });
    for level in &encoding.levels[..encoding.level_count] {
        let (pairs, bytes) = ((level.digits - 1) / 2, &mut bytes.0[level.start..]);
        let high = if level.digits & 1 == 0 {
            digits[2 * pairs + 1]
        } else {
            0
        };
        let last = (high as u32)
            .wrapping_mul(level.radix.divisor.value)
            .wrapping_add(digits[2 * pairs] as u32);
        match level.bytes {
            0 => L::join::<0>(digits, bytes, pairs, &level.radix),
            1 => L::join::<1>(digits, bytes, pairs, &level.radix),
            _ => L::join::<2>(digits, bytes, pairs, &level.radix),
        }
        // Bytes past its own are overwritten by the next level.
        bytes[pairs * level.bytes..][..2].copy_from_slice(&(last as u16).to_le_bytes());
        digits[pairs] = (last >> (8 * level.last_bytes)) as i16;
    }
    bytes.0[encoding.root_start..][..2].copy_from_slice(&digits[0].to_le_bytes());
    out.copy_from_slice(&bytes.0[..encoding.len]);
}

#[inline(always)]
pub fn decode<L: Pairs>(digits: &mut [i16], encoded: &[u8], encoding: &Encoding) {
    let mut bytes: Bytes = Aligned([0; _]);
    bytes.0[..encoding.len].copy_from_slice(encoded);
    let word = |start: usize| u32::from(u16::from_le_bytes([bytes.0[start], bytes.0[start + 1]]));
    digits[0] = encoding.root.divide(word(encoding.root_start)).1 as i16;
    for level in encoding.levels[..encoding.level_count].iter().rev() {
        let (pairs, own) = ((level.digits - 1) / 2, &bytes.0[level.start..]);
        let last = digits[pairs];
        match level.bytes {
            0 => L::split::<0>(digits, own, pairs, &level.radix),
            1 => L::split::<1>(digits, own, pairs, &level.radix),
            _ => L::split::<2>(digits, own, pairs, &level.radix),
        }
        if level.digits & 1 == 0 {
            let bits = 8 * level.last_bytes;
            let shed = word(level.start + pairs * level.bytes) & ((1 << bits) - 1);
            let (high, low) = level.radix.divisor.divide((last as u32) << bits | shed);
            digits[2 * pairs] = low as i16;
            digits[2 * pairs + 1] = level.last_radix.divide(high).1 as i16;
        } else {
            digits[2 * pairs] = last;
        }
    }
    let step = if encoding.is_rounded { 3 } else { 1 };
    each_vector!(j in digits.len(), L => {
        L::read(digits, j).minus(L::all(encoding.offset)).low(L::all(step)).write(digits, j);
    });
    digits[encoding.levels[0].digits..].fill(0);
}
