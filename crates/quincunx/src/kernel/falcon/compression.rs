//! Reading a signature's coefficients. Each is a sign, seven low bits, and the rest in unary.

/// The largest size that the submission's code writes or reads.
pub const MAX_COEFFICIENT: i16 = 2047;

/// The bits that a `window` is sure to hold.
const WINDOW: usize = 57;

/// The bits from `position` on, first bit highest, with zeros past the end.
#[inline(always)]
fn window(bytes: &[u8], position: usize) -> u64 {
    let rest = bytes.get(position / 8..).unwrap_or_default();
    let mut word = [0; 8];
    match rest.first_chunk() {
        Some(whole) => word = *whole,
        None => word[..rest.len()].copy_from_slice(rest),
    }
    u64::from_be_bytes(word) << (position % 8)
}

#[inline(always)]
#[allow(unused_assignments)] // in the last of the unrolled steps
pub fn decompress(out: &mut [i16], bytes: &[u8]) -> Result<usize, &'static str> {
    // Only finding where each coefficient starts is serial. This leaves its zeros above its first byte.
    let mut position = 0;
    for group in out.as_chunks_mut::<4>().0 {
        let (mut bits, mut end) = (window(bytes, position), position + WINDOW);
        unroll!(i in 4 {
            let mut zeros = (bits << 8).leading_zeros();
            if position + 9 + zeros as usize > end {
                (bits, end) = (window(bytes, position), position + WINDOW);
                zeros = (bits << 8).leading_zeros();
            }
            group[i] = (zeros << 8 | (bits >> 56) as u32) as i16;
            bits = (bits << 9).wrapping_shl(zeros);
            position += 9 + zeros as usize;
        });
    }
    let (mut sizes, mut has_minus_zero) = (0, false);
    for value in out {
        let (size, sign) = (*value >> 8 << 7 | *value & 127, *value << 8 >> 15);
        sizes |= size;
        has_minus_zero |= *value == 128;
        *value = (size ^ sign) - sign;
    }
    if position > 8 * bytes.len() {
        Err("it ends before its last coefficient")
    } else if sizes > MAX_COEFFICIENT {
        Err("a coefficient is overlong: each must be at most 2047 in size")
    } else if has_minus_zero {
        Err("it is not canonical: a zero must have no minus sign")
    } else {
        Ok(position)
    }
}
