//! Uniform residues from random words, for any modulus (Gueron and Schlieker's method).
//!
//! A whole little-endian word is accepted if it lies below the largest multiple of `q`, and is then
//! reduced. Which words were accepted becomes public; it says nothing about the residues.
//!
//! Each kernel returns how many residues it wrote and how many bytes it used. It keeps the stream's
//! order, and stops at the word that fills `out` or at the last whole word. What `out` holds past
//! the residues written is unspecified.

mod portable;
#[cfg(test)]
mod tests;
#[cfg(has_vectors)]
mod vector;

/// What accepts and reduces words of the type `W`, for one public modulus.
#[derive(Clone, Copy, Debug)]
pub struct Sieve<W> {
    q: W,
    /// `floor(2^W::BITS / q)`. The quotient it gives is right or one short.
    ratio: W,
    /// `ratio q - 1`, the largest word accepted.
    largest: W,
}

macro_rules! sieves {
    ($($word:ty),*) => {$(
        impl Sieve<$word> {
            /// The sieve for `q >= 2`.
            pub const fn new(q: $word) -> Self {
                let ratio = power_of_two_over(<$word>::BITS, q as u64) as $word;
                Self { q, ratio, largest: ratio.wrapping_mul(q).wrapping_sub(1) }
            }
        }
    )*};
}

sieves!(u16, u32, u64);

/// `floor(2^bits / q)`, by long division: the library holds no division instruction.
const fn power_of_two_over(mut bits: u32, q: u64) -> u64 {
    assert!(q >= 2);
    let (mut quotient, mut remainder) = (0, 1u128);
    while bits > 0 {
        (quotient, remainder, bits) = (2 * quotient, 2 * remainder, bits - 1);
        if remainder >= q as u128 {
            (quotient, remainder) = (quotient + 1, remainder - q as u128);
        }
    }
    quotient
}

family! {
    /// Residues from 16-bit words.
    fn sample16(out: &mut [u16], bytes: &[u8], sieve: &Sieve<u16>) -> (usize, usize);

    /// Residues from 32-bit words.
    fn sample32(out: &mut [u32], bytes: &[u8], sieve: &Sieve<u32>) -> (usize, usize);

    /// Residues from 64-bit words.
    fn sample64(out: &mut [u64], bytes: &[u8], sieve: &Sieve<u64>) -> (usize, usize) = portable;
}
