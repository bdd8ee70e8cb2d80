//! Fields of a fixed, even width of at most 32 bits, as one little-endian string of bits.
//!
//! No branch or address depends on a value. Counts are multiples of four.
//!
//! Version 1 of IBE's sampler depends on every bit that this computes; see `schemes/ibe/sampler.rs`.

use crate::Poly;
use crate::toolkit::buffers::Wiped;

/// Writes the low `BITS` bits of each value.
pub fn pack<const BITS: usize>(bytes: &mut [u8], values: &[i64]) {
    for (i, four) in values.as_chunks::<4>().0.iter().enumerate() {
        let join = |word: u128, &value: &i64| word << BITS | (value as u128 & ((1 << BITS) - 1));
        let word = four.iter().rev().fold(0, join);
        bytes[i * (BITS / 2)..][..BITS / 2].copy_from_slice(&word.to_le_bytes()[..BITS / 2]);
    }
}

/// Writes the coefficients of `element`, in `[0, q)`.
pub fn pack_element<const BITS: usize>(bytes: &mut [u8], element: &Poly) {
    pack::<BITS>(bytes, &residues(element));
}

/// Fills `values` with unsigned fields.
pub fn unpack<const BITS: usize>(values: &mut [i64], bytes: &[u8]) {
    for (i, four) in values.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        let mut word = [0; 16];
        word[..BITS / 2].copy_from_slice(&bytes[i * (BITS / 2)..][..BITS / 2]);
        let word = u128::from_le_bytes(word);
        *four = core::array::from_fn(|j| (word >> (j * BITS)) as i64 & ((1 << BITS) - 1));
    }
}

/// Fills `values` with fields in two's complement.
pub fn unpack_signed<const BITS: usize>(values: &mut [i64], bytes: &[u8]) {
    unpack::<BITS>(values, bytes);
    values.iter_mut().for_each(|x| *x = sign_extend::<BITS>(*x));
}

/// The low `BITS` bits of `value`, read in two's complement.
pub fn sign_extend<const BITS: usize>(value: i64) -> i64 {
    value << (64 - BITS) >> (64 - BITS)
}

/// The coefficients in `[0, q)`, for a modulus of one word.
pub fn residues(element: &Poly) -> Wiped<i64> {
    let mut buffer = Wiped::zeros(element.ring().degree());
    let values = &mut buffer[..];
    element.0.for_each(|i, words| values[i] = words[0] as i64);
    buffer
}
