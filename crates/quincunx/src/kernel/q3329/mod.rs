//! Arithmetic in ML-KEM's ring, Z_3329\[X\]/(X^256 + 1). Algorithm numbers are FIPS 203's.
//!
//! Coefficients stand in the standard's order in both domains, on every back end.

mod constants;
mod portable;
#[cfg(has_neon)]
mod sve;
#[cfg(test)]
mod tests;
#[cfg(has_vectors)]
mod vector;
#[cfg(has_vectors)]
mod vector_ntt;

use core::ops::{AddAssign, SubAssign};

/// The modulus.
pub const Q: i16 = 3329;

/// The bytes of ByteEncode₁₂.
pub const ENCODED_LEN: usize = 384;

/// Three SHAKE-128 blocks, which complete 99.2% of uniform polynomials.
pub const UNIFORM_STREAM_LEN: usize = 504;

/// A polynomial with signed, unreduced coefficients. Each kernel states its bounds.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Poly([i16; 256]);

/// A transformed polynomial, with coefficients in `[0, Q)`.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct NttPoly([i16; 256]);

/// A transformed polynomial made ready to multiply many others.
///
/// Algorithm 12 multiplies pairs: `c0 = a0 b0 + a1 (b1 γ)` and `c1 = a0 b1 + a1 b0`. Storing both
/// right-hand sides makes each a plain sum of two products. They are scaled by `2^16 / 128`, which
/// pays in advance for the Montgomery reduction of the sum and for the inverse NTT's last step.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Factor {
    /// `b0, b1 γ` for each pair.
    straight: [i16; 256],
    /// `b1, b0` for each pair.
    crossed: [i16; 256],
}

/// The toolkit's matrices keep these in their own lines.
#[cfg(feature = "ring")]
macro_rules! plain_data {
    ($($type:ty),*) => {$(
        // SAFETY: it is whole lines of integers, with no padding.
        unsafe impl bytemuck::Zeroable for $type {}
        // SAFETY: likewise. A value past its bound gives a wrong result, and nothing worse.
        unsafe impl bytemuck::Pod for $type {}
    )*};
}

#[cfg(feature = "ring")]
plain_data!(Poly, NttPoly, Factor);

family! {
    sve { sample_uniform, ntt, ntt_factor, add_inner_product, inverse_inner_product }

    /// Algorithm 7 on the start of a public stream. Returns how many coefficients it found; if
    /// fewer than 256, [`NttPoly::continue_uniform`] does the rest.
    fn sample_uniform(out: &mut NttPoly, stream: &[u8; UNIFORM_STREAM_LEN]) -> usize;

    /// Algorithm 8 on `64 η` bytes, for η = 2 or 3.
    fn sample_cbd(out: &mut Poly, bytes: &[u8]);

    /// Adds what `sample_cbd` would give.
    fn add_cbd(sum: &mut Poly, bytes: &[u8]);

    /// Algorithm 9, for coefficients below `Q` in size.
    fn ntt(out: &mut NttPoly, input: &Poly);

    /// Prepares a transformed polynomial.
    fn factor(out: &mut Factor, input: &NttPoly);

    /// `ntt`, then `factor`.
    fn ntt_factor(out: &mut Factor, input: &Poly);

    /// Adds the inner product of two vectors of at most four polynomials.
    fn add_inner_product(sum: &mut NttPoly, row: &[NttPoly], column: &[Factor]);

    /// Algorithm 10 on the inner product of two vectors of at most four polynomials. The result is
    /// below `INVERSE_BOUND` in size.
    fn inverse_inner_product(out: &mut Poly, row: &[NttPoly], column: &[Factor]);

    /// ByteEncode_d(Compress_d) into `32 d` bytes, for any coefficients and d = 1, 4, 5, 10 or 11.
    fn compress(out: &mut [u8], input: &Poly);

    /// Decompress_d(ByteDecode_d) from `32 d` bytes. The result lies in `[0, Q)`.
    fn decompress(out: &mut Poly, bytes: &[u8]);

    /// ByteEncode₁₂.
    fn encode(out: &mut [u8; ENCODED_LEN], input: &NttPoly);

    /// ByteDecode₁₂. If a coefficient is `Q` or more this returns false, and `out` must not be used.
    fn decode(out: &mut NttPoly, bytes: &[u8; ENCODED_LEN]) -> bool;
}

/// The size of a Montgomery product of `x` with a centred constant.
const fn product_bound(x: i32) -> i32 {
    x * (Q as i32 / 2) / 65536 + Q as i32 / 2 + 2
}

/// Each of the seven layers adds one product.
const NTT_BOUND: i32 = Q as i32 + 7 * product_bound(i16::MAX as i32);
const FACTOR_BOUND: i32 = product_bound(NTT_BOUND);
const INNER_PRODUCT_BOUND: i32 = 8 * Q as i32 * FACTOR_BOUND / 65536 + Q as i32 / 2 + 2;
/// The inverse NTT doubles its sums in each layer, and reduces them in the third and the sixth.
const REDUCED_BOUND: i32 = product_bound(i16::MAX as i32);
/// The most that a coefficient of an inverse NTT can be in size.
pub const INVERSE_BOUND: i32 = 8 * REDUCED_BOUND;

const _: () = {
    let limit = i16::MAX as i32;
    assert!(NTT_BOUND <= limit);
    assert!(8 * INNER_PRODUCT_BOUND <= limit);
    // Encryption adds noise and the message; decryption subtracts from a decompressed value.
    assert!(INVERSE_BOUND + 3 + Q as i32 <= limit);
};

impl Poly {
    /// The zero polynomial.
    pub const ZERO: Self = Self([0; 256]);
}

impl AddAssign<&Self> for Poly {
    fn add_assign(&mut self, other: &Self) {
        for (a, b) in self.0.iter_mut().zip(&other.0) {
            *a += b;
        }
    }
}

impl SubAssign<&Self> for Poly {
    fn sub_assign(&mut self, other: &Self) {
        for (a, b) in self.0.iter_mut().zip(&other.0) {
            *a -= b;
        }
    }
}

impl NttPoly {
    /// The zero polynomial.
    pub const ZERO: Self = Self([0; 256]);

    /// Algorithm 7, lines 4-15, from coefficient `found` on. Returns the new count.
    pub fn continue_uniform(&mut self, mut found: usize, stream: &[u8]) -> usize {
        for &[c0, c1, c2] in stream.as_chunks().0 {
            let both = u32::from_le_bytes([c0, c1, c2, 0]);
            for candidate in [(both & 0xfff) as i16, (both >> 12) as i16] {
                let Some(slot) = self.0.get_mut(found) else {
                    return found;
                };
                // Writing every candidate avoids a branch that is mispredicted one time in five.
                *slot = candidate;
                found += usize::from(candidate < Q);
            }
        }
        found
    }
}

impl Factor {
    /// The zero polynomial.
    pub const ZERO: Self = Self {
        straight: [0; 256],
        crossed: [0; 256],
    };
}

impl Default for NttPoly {
    fn default() -> Self {
        Self::ZERO
    }
}
