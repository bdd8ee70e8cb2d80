//! Arithmetic and reconciliation in NewHope's ring, Z_12289\[X\]/(X^1024 + 1).
//!
//! Entry `i` of a transform is the polynomial's value at `7^(2i + 1)`, on every back end.

mod constants;
mod portable;
mod reconciliation;
#[cfg(test)]
mod tests;
#[cfg(has_vectors)]
mod vector;
#[cfg(has_vectors)]
mod vector_ntt;

/// The modulus.
pub const Q: i16 = 12289;

/// The degree.
pub const N: usize = 1024;

/// The bytes of `N` fields of 14 bits.
pub const ENCODED_LEN: usize = 14 * N / 8;

/// The bytes of `N` hints of 2 bits.
pub const HINTS_LEN: usize = 2 * N / 8;

/// The random bytes behind one noise polynomial.
pub const NOISE_LEN: usize = 4 * N;

/// A polynomial. Each kernel states its bounds.
#[repr(align(64))]
pub struct Poly([i16; N]);

/// Transformed noise, with coefficients below `NTT_BOUND` in size.
#[repr(align(64))]
pub struct NttPoly([i16; N]);

/// A transformed polynomial that both sides know. Coefficients are below 2^14, but may reach `Q`.
#[repr(align(64))]
pub struct PublicPoly(pub [u16; N]);

family! {
    /// ψ₁₆: each coefficient is the weight of two bytes less that of the next two.
    fn sample_noise(out: &mut Poly, bytes: &[u8; NOISE_LEN]);

    /// The transform of noise, whose coefficients are taken to stand in bit-reversed order.
    fn ntt(out: &mut NttPoly, noise: &Poly);

    /// Encodes `a s + e`, fully reduced.
    fn encode_sample(out: &mut [u8; ENCODED_LEN], a: &PublicPoly, s: &NttPoly, e: &NttPoly);

    /// Reads 14-bit fields.
    fn decode(out: &mut PublicPoly, bytes: &[u8; ENCODED_LEN]);

    /// Adds the inverse transform of `a s` to noise. The result lies in `[0, Q)`.
    fn add_product(sum: &mut Poly, a: &PublicPoly, s: &NttPoly);

    /// HelpRec, for coefficients in `[0, Q)` and one random bit for each group of four.
    fn help_rec(hints: &mut [u8; HINTS_LEN], v: &Poly, coins: &[u8; 32]);

    /// Rec, for coefficients in `[0, Q)`.
    fn rec(key: &mut [u8; 32], v: &Poly, hints: &[u8; HINTS_LEN]);
}

/// The size of noise.
const ETA: i32 = 16;

/// The size of a Montgomery product of `x` with a centred constant.
const fn product_bound(x: i32) -> i32 {
    x * (Q as i32 / 2) / 65536 + Q as i32 / 2 + 2
}

/// The size of any 16-bit value after `reduce`.
const REDUCED_BOUND: i32 = 9561;

/// Whether the forward layer of this length first reduces the inputs that it does not multiply.
const fn reduces(len: usize) -> bool {
    matches!(len, 16 | 64 | 256)
}

const NTT_BOUND: i32 = {
    let (mut bound, mut len) = (ETA, 1);
    while len < N {
        bound = product_bound(bound) + if reduces(len) { REDUCED_BOUND } else { bound };
        assert!(bound <= i16::MAX as i32);
        len *= 2;
    }
    bound
};

const _: () = {
    // The inverse transform reduces every sum, and `encode_sample` adds two such values.
    assert!(product_bound(i16::MAX as i32) <= REDUCED_BOUND);
    assert!(2 * REDUCED_BOUND <= i16::MAX as i32);
    // One conditional addition then reaches `[0, Q)`.
    assert!(REDUCED_BOUND + ETA < Q as i32);
    assert!((NTT_BOUND << 14) / 65536 + Q as i32 <= i16::MAX as i32);
};

impl Poly {
    /// The zero polynomial.
    pub const ZERO: Self = Self([0; N]);
}

impl NttPoly {
    /// The zero polynomial.
    pub const ZERO: Self = Self([0; N]);
}

impl PublicPoly {
    /// The zero polynomial.
    pub const ZERO: Self = Self([0; N]);
}
