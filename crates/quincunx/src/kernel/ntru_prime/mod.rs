//! Arithmetic in NTRU Prime's rings, Z_q\[x\]/(x^p - x - 1) and the same modulo 3, and their encodings.
//!
//! Neither ring has an NTT. A product is taken over the integers, modulo two auxiliary primes: each
//! factor is evaluated at three to five values of x^512, and each such [`Block`] is split down to
//! residues of eight coefficients.

mod conversions;
mod field;
mod invert_mod_3;
mod invert_mod_q;
mod outer;
mod pairs;
mod portable;
mod primes;
mod product;
mod radix;
#[cfg(test)]
mod tests;
#[cfg(has_vectors)]
mod vector;

pub use conversions::{INPUT_BITS, Tau};
pub use field::Field;
pub use product::{Operand, Scratch, Transform};
pub use radix::Encoding;

use primes::{Prime, Twiddles};

/// The coefficients in a block.
const BLOCK: usize = 512;
/// The coefficients in one of a block's residues.
const RESIDUE: usize = 8;
const MAX_BLOCKS: usize = 5;
/// The most coefficients that a polynomial has room for.
pub const MAX_LEN: usize = MAX_BLOCKS * BLOCK / 2;

type Block = [i16; BLOCK];

/// A polynomial of degree `p - 1 < 256 K`, with centred coefficients and zeros after them.
#[derive(Clone)]
#[repr(align(64))]
pub struct Poly<const K: usize>([[i16; BLOCK / 2]; K]);

impl<const K: usize> Poly<K> {
    pub const ZERO: Self = Self([[0; BLOCK / 2]; K]);
}

impl<const K: usize> core::ops::Deref for Poly<K> {
    type Target = [i16];

    #[inline]
    fn deref(&self) -> &[i16] {
        self.0.as_flattened()
    }
}

impl<const K: usize> core::ops::DerefMut for Poly<K> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [i16] {
        self.0.as_flattened_mut()
    }
}

family! {
    /// Evaluates at one value of x^512 for each block. Results are at most 1.05 times the prime.
    fn evaluate(out: &mut [Block], input: &[i16], prime: &Prime) = outer<i16>;

    /// Splits a block into its residues.
    fn split(block: &mut Block, twiddles: &Twiddles, prime: &Prime);

    /// Multiplies residues, and joins the products into a block of reduced values times 64 / 2^16.
    fn multiply_and_join(a: &mut Block, b: &Block, twiddles: &Twiddles, prime: &Prime);

    /// Undoes `evaluate`, times 4, and reduces modulo x^p - x - 1. It overwrites `blocks`.
    fn interpolate(out: &mut [i16], blocks: &mut [Block], p: usize, prime: &Prime) = outer<i16>;

    /// From what `interpolate` gave for each prime, to R/q.
    fn lift_to_field(first: &mut [i16], second: &[i16], field: &Field) = outer<i16>;

    /// From what `interpolate` gave for the first prime, to R/3.
    fn lift_to_trits(values: &mut [i16]) = outer<i16>;

    /// Multiplies by 3 in R/q, and maps the result to R/3.
    fn triple_mod_3(values: &mut [i16], field: &Field) = outer<i16>;

    /// `1 / (3 f)` in R/q, for a small `f` that is not zero.
    fn invert_triple(out: &mut [i16], f: &[i16], field: &Field) = invert_mod_q<i16>;

    /// `1 / g` in R/3, and whether it exists. That answer is secret.
    fn invert_small(out: &mut [i16], g: &[i16]) -> bool = invert_mod_3;

    /// The spec's Encode. For a rounded encoding it applies Round first. It overwrites `values`.
    fn encode(out: &mut [u8], values: &mut [i16], encoding: &Encoding) = radix<i16>;

    /// The spec's Decode, which takes any bytes.
    fn decode(out: &mut [i16], bytes: &[u8], encoding: &Encoding) = radix<i16>;

    /// Four small coefficients to a byte, for `p = 1 mod 4`.
    fn encode_small(out: &mut [u8], values: &[i16]) = conversions;

    /// The inverse of `encode_small`. The code 3, which no valid key has, reads as zero.
    fn decode_small(out: &mut [i16], bytes: &[u8]);

    /// The number of small coefficients that are not zero.
    fn weight(values: &[i16]) -> u16 = conversions;

    /// The spec's Small_random: one small coefficient from each word.
    fn small_from_words(out: &mut [i16], words: &[[u8; 4]]) = conversions;

    /// The spec's Generator: each word modulo q, less `(q - 1) / 2`.
    fn field_from_words(out: &mut [i16], words: &[[u8; 4]], field: &Field) = conversions;

    /// Marks the first `weight` words as ±1 and the others as 0, in their two low bits.
    fn mark_words(out: &mut [u32], words: &[[u8; 4]], weight: usize) = conversions;

    /// Reads those marks.
    fn read_marks(out: &mut [i16], words: &[u32]) = conversions;

    /// Top(`values` + `bits` (q - 1) / 2), two to a byte.
    fn top(out: &mut [u8; INPUT_BITS / 2], values: &[i16], bits: &[u8; INPUT_BITS / 8], field: &Field, tau: &Tau) = conversions;

    /// The sign bits of Right(`top`) - `values` + `offset`.
    fn right(out: &mut [u8; INPUT_BITS / 8], top: &[u8; INPUT_BITS / 2], values: &[i16], offset: i16, field: &Field, tau: &Tau) = conversions;
}

/// Scratch numbers that start on a cache line.
#[repr(align(64))]
struct Aligned<T>(T);
