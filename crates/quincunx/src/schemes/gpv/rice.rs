//! The Golomb-Rice code of a signature's coefficients, which are public.
//!
//! From the least significant bit up, each is the low 11 bits of its size, its sign, as many zeros
//! as the rest of its size, and a one. A vector has exactly one encoding.

use super::{NORM_BOUND, TAIL_LEN};
use crate::Error;
use alloc::{vec, vec::Vec};

const LOW_BITS: usize = 11;
/// The low bits and the sign.
const HEAD_BITS: usize = LOW_BITS + 1;

/// By Cauchy-Schwarz, the sizes in a short vector sum to at most `sqrt(TAIL_LEN) NORM_BOUND`.
const MAX_ZEROS: usize = (TAIL_LEN as u64 * NORM_BOUND * NORM_BOUND).isqrt() as usize >> LOW_BITS;
/// The most bytes that a vector within the norm bound takes.
pub const MAX_LEN: usize = (TAIL_LEN * (HEAD_BITS + 1) + MAX_ZEROS).div_ceil(8);

/// Appends the code of `values` to `bytes`.
pub fn encode(bytes: &mut Vec<u8>, values: &[i64]) {
    let (mut pending, mut count) = (0u64, 0);
    let mut put = |bits: u64, width: usize| {
        (pending, count) = (pending | bits << count, count + width);
        while count >= 32 {
            bytes.extend_from_slice(&(pending as u32).to_le_bytes());
            (pending, count) = (pending >> 32, count - 32);
        }
    };
    for &value in values {
        let size = value.unsigned_abs();
        let head = size & ((1 << LOW_BITS) - 1) | u64::from(value < 0) << LOW_BITS;
        put(head, HEAD_BITS + (size >> LOW_BITS) as usize);
        put(1, 1);
    }
    bytes.extend_from_slice(&pending.to_le_bytes()[..count.div_ceil(8)]);
}

pub fn check_len(bytes: &[u8]) -> Result<(), Error> {
    if bytes.len() > MAX_LEN {
        let cause = "it is too long: a gpv-1024 signature has at most 12074 bytes";
        return Err(Error::InvalidSignature { cause });
    }
    Ok(())
}

/// The `TAIL_LEN` values that `bytes` encodes, each at most `NORM_BOUND` in size.
pub fn decode(bytes: &[u8]) -> Result<Vec<i64>, Error> {
    let refuse = |cause: &'static str| Err(Error::InvalidSignature { cause });
    check_len(bytes)?;
    let (mut values, mut position) = (vec![0; TAIL_LEN], 0);
    for value in &mut values {
        let head = bits_from(bytes, position);
        let start = position + HEAD_BITS;
        let mut rest = head >> HEAD_BITS;
        position = start;
        while rest == 0 {
            if position >= 8 * bytes.len() {
                return refuse("it ends before its last coefficient");
            }
            position += 32;
            rest = bits_from(bytes, position);
        }
        position += rest.trailing_zeros() as usize;
        let size = ((position - start) as u64) << LOW_BITS | head & ((1 << LOW_BITS) - 1);
        let sign = (head >> LOW_BITS & 1) as i64;
        position += 1;
        if size > NORM_BOUND {
            return refuse("a coefficient is over the norm bound, 428400");
        }
        if (size, sign) == (0, 1) {
            return refuse("it is not canonical: a zero must have no minus sign");
        }
        *value = (size as i64 ^ -sign) + sign;
    }
    if position.div_ceil(8) != bytes.len() || bits_from(bytes, position) != 0 {
        return refuse("it is not canonical: only zero bits may follow it, to the end of the byte");
    }
    Ok(values)
}

/// At least 57 bits from bit `position` on, with zeros past the end.
#[inline]
fn bits_from(bytes: &[u8], position: usize) -> u64 {
    let rest = bytes.get(position / 8..).unwrap_or_default();
    let word = match rest.first_chunk() {
        Some(&word) => u64::from_le_bytes(word),
        None => rest
            .iter()
            .rev()
            .fold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    word >> (position % 8)
}
