//! Small polynomials, random words and LPRime's top bits, as plain loops.

use super::field::Field;
use crate::kernel::lanes16::Lanes16;

/// The bits in an input of NTRU LPRime.
pub const INPUT_BITS: usize = 256;

/// The constants τ₀ to τ₃ of Top and Right.
pub struct Tau(pub [i16; 4]);

#[inline(always)]
pub fn encode_small(out: &mut [u8], values: &[i16]) {
    for (byte, four) in out.iter_mut().zip(values.as_chunks::<4>().0) {
        let [a, b, c, d] = *four;
        // 0x55 adds 1 to each field.
        *byte = a
            .wrapping_add(b << 2)
            .wrapping_add(c << 4)
            .wrapping_add(d << 6)
            .wrapping_add(0x55) as u8;
    }
    out[out.len() - 1] &= 3;
}

#[inline(always)]
pub fn weight(values: &[i16]) -> u16 {
    let mut weight = 0u16;
    for &x in values {
        weight = weight.wrapping_add(x as u16 & 1);
    }
    weight
}

#[inline(always)]
pub fn small_from_words(out: &mut [i16], words: &[[u8; 4]]) {
    for (out, &word) in out.iter_mut().zip(words) {
        let scaled = (u32::from_le_bytes(word) & 0x3fff_ffff).wrapping_mul(3);
        *out = ((scaled >> 30) as i16).wrapping_sub(1);
    }
}

#[inline(always)]
pub fn field_from_words(out: &mut [i16], words: &[[u8; 4]], field: &Field) {
    let (divisor, half_word, half) = (field.divisor, field.half_word, field.half);
    for (out, &word) in out.iter_mut().zip(words) {
        let word = u32::from_le_bytes(word);
        let folded = (word >> 16)
            .wrapping_mul(half_word.into())
            .wrapping_add(word & 0xffff);
        *out = (divisor.divide(folded).1 as i16).wrapping_sub(half);
    }
}

#[inline(always)]
pub fn mark_words(out: &mut [u32], words: &[[u8; 4]], weight: usize) {
    let (signs, zeros) = out.split_at_mut(weight);
    for (out, &word) in signs.iter_mut().zip(words) {
        *out = u32::from_le_bytes(word) & !1;
    }
    for (out, &word) in zeros.iter_mut().zip(&words[weight..]) {
        *out = u32::from_le_bytes(word) & !3 | 1;
    }
}

#[inline(always)]
pub fn read_marks(out: &mut [i16], words: &[u32]) {
    for (out, &word) in out.iter_mut().zip(words) {
        *out = (word as i16 & 3).wrapping_sub(1);
    }
}

#[inline(always)]
pub fn top(
    out: &mut [u8; INPUT_BITS / 2],
    values: &[i16],
    bits: &[u8; INPUT_BITS / 8],
    field: &Field,
    tau: &Tau,
) {
    let (modulus, [tau0, tau1, ..]) = (field.modulus, tau.0);
    let mut sums = [[0i16; 16]; INPUT_BITS / 16];
    for ((sums, values), &bits) in sums
        .iter_mut()
        .zip(values[..INPUT_BITS].as_chunks::<16>().0)
        .zip(bits.as_chunks().0)
    {
        for j in 0..16 {
            let mask = i16::from_le_bytes(bits).wrapping_mul((0x8000u16 >> j) as i16) >> 15;
            sums[j] = values[j].wrapping_add(mask & field.half);
        }
    }
    for sum in sums.as_flattened_mut() {
        *sum = modulus.freeze(*sum).wrapping_add(tau0).rounded(tau1);
    }
    for (byte, &[low, high]) in out.iter_mut().zip(sums.as_flattened().as_chunks().0) {
        *byte = (low | high << 4) as u8;
    }
}

#[inline(always)]
pub fn right(
    out: &mut [u8; INPUT_BITS / 8],
    top: &[u8; INPUT_BITS / 2],
    values: &[i16],
    offset: i16,
    field: &Field,
    tau: &Tau,
) {
    let (modulus, [.., tau2, tau3]) = (field.modulus, tau.0);
    let mut digits = [[0i16; 2]; INPUT_BITS / 2];
    for (digits, &byte) in digits.iter_mut().zip(top) {
        *digits = [(byte & 15).into(), (byte >> 4).into()];
    }
    let mut signs = [[0u8; 8]; INPUT_BITS / 8];
    for ((sign, &digit), &x) in signs
        .as_flattened_mut()
        .iter_mut()
        .zip(digits.as_flattened())
        .zip(&values[..INPUT_BITS])
    {
        let sum = digit
            .wrapping_mul(tau3)
            .wrapping_sub(tau2)
            .wrapping_sub(x)
            .wrapping_add(offset);
        *sign = (modulus.freeze(sum) as u16 >> 15) as u8;
    }
    for (byte, &signs) in out.iter_mut().zip(&signs) {
        // The product moves the low bit of byte j to bit 56 + j.
        *byte = (u64::from_le_bytes(signs).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    }
}
