//! Arithmetic in ML-DSA's ring, Z_8380417\[X\]/(X^256 + 1). Algorithm numbers are FIPS 204's.
//!
//! Coefficients stand in the standard's order in both domains, on every back end.

mod constants;
mod lanewise;
mod portable;
#[cfg(has_neon)]
mod sve;
#[cfg(test)]
mod tests;
#[cfg(has_vectors)]
mod vector;
#[cfg(has_vectors)]
mod vector_ntt;

pub use lanewise::Rounding;

/// The modulus.
pub const Q: i32 = 8380417;

/// The bits dropped from t.
pub const D: usize = 13;

/// The 256 candidates that `sample_uniform` tests.
pub const UNIFORM_STREAM_LEN: usize = 768;

/// Two SHAKE-256 blocks, which complete all but one in 100,000 bounded polynomials.
pub const BOUNDED_STREAM_LEN: usize = 272;

/// A polynomial with signed coefficients. Each kernel states their range.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Poly([i32; 256]);

/// A transformed polynomial, with coefficients below `NTT_BOUND` in size.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct NttPoly([i32; 256]);

/// A sum of products of transformed polynomials, over 2^32, and below `PRODUCT_BOUND` in size.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Product([i32; 256]);

family! {
    sve { sample_uniform, ntt, inverse_ntt }

    /// Algorithm 30 on the start of a public stream. Returns how many coefficients it found; if
    /// fewer than 256, [`NttPoly::continue_uniform`] does the rest.
    fn sample_uniform(out: &mut NttPoly, stream: &[u8; UNIFORM_STREAM_LEN]) -> usize;

    /// Algorithm 31 from coefficient `found` on, for η = 2 or 4. Returns the new count. Which
    /// candidates were rejected is declassified.
    fn sample_bounded(out: &mut Poly, found: usize, eta: i32, stream: &[u8; BOUNDED_STREAM_LEN]) -> usize;

    /// Algorithm 29, given the accepted values of j and the sign bits.
    fn place_ball(out: &mut Poly, choices: &[u8], signs: u64) = lanewise;

    /// Algorithm 41, for coefficients below `Q` in size.
    fn ntt(out: &mut NttPoly, input: &Poly);

    /// Algorithm 45.
    fn multiply(out: &mut Product, a: &NttPoly, b: &NttPoly);

    /// The inner product of at most seven sampled entries with a vector, plus one more product.
    fn inner_product(out: &mut Product, row: &[NttPoly], column: &[NttPoly], extra: Option<[&NttPoly; 2]>);

    /// Algorithm 42. The result lies in `[0, Q)`.
    fn inverse_ntt(out: &mut Poly, input: &Product);

    /// Algorithm 35 on `t1 + t0`, in place, for `t1` in `[0, Q)` and a small `t0`.
    fn power2round_sum(t1: &mut Poly, t0: &mut Poly) = lanewise;

    /// Algorithm 37, for coefficients in `[0, Q)`.
    fn high_bits(out: &mut Poly, w: &Poly, rounding: &Rounding) = lanewise;

    /// Whether every coefficient is below `bound` in size. The answer is as secret as the input.
    fn is_within(poly: &Poly, bound: i32) -> bool = lanewise;

    /// Adds c s₁ to `y`, from c times [`Poly::pair_with`]. Returns whether the sum is within `bound`.
    fn add_first(y: &mut Poly, pair: &Poly, bound: i32) -> bool = lanewise;

    /// Subtracts c s₂ from `w` modulo `Q`. Returns whether its low bits are then within `bound`.
    fn subtract_second(w: &mut Poly, pair: &Poly, rounding: &Rounding, bound: i32) -> bool = lanewise;

    /// Replaces `r` by MakeHint(-z, r + z) (Algorithm 39), for both in `[0, Q)`. Returns whether
    /// `z`, centred, is within γ₂.
    fn make_hint(r: &mut Poly, z: &Poly, rounding: &Rounding) -> bool = lanewise;

    /// Algorithm 16, or Algorithm 17 if its `b` is given. The length of `out` sets the width.
    fn pack(out: &mut [u8], input: &Poly, b: Option<i32>);

    /// Algorithm 18, or Algorithm 19 if its `b` is given.
    fn unpack(out: &mut Poly, bytes: &[u8], b: Option<i32>);
}

/// The size of any 32-bit value times a twiddle.
const TWIDDLED_BOUND: i64 = Q as i64 * 5 / 4 + 1;
/// Each of the eight layers adds one such product.
const NTT_BOUND: i64 = Q as i64 + 8 * TWIDDLED_BOUND;
const PRODUCT_BOUND: i64 = (((7 * Q as i64 + NTT_BOUND) * NTT_BOUND) >> 32) + Q as i64 / 2 + 2;

// The inverse NTT doubles its sums in each layer, and never reduces them.
const _: () = assert!(256 * PRODUCT_BOUND <= i32::MAX as i64);
const _: () = assert!(128 * TWIDDLED_BOUND <= i32::MAX as i64);

impl Poly {
    /// The zero polynomial.
    pub const ZERO: Self = Self([0; 256]);

    /// Makes zero into `unit` times what `place_ball` gives. It indexes by the choices, which must be public.
    pub fn place_public_ball(&mut self, choices: &[u8], signs: u64, unit: i32) {
        for (t, &j) in choices.iter().enumerate() {
            self.0[256 - choices.len() + t] = self.0[usize::from(j)]; // Algorithm 29, line 11
            self.0[usize::from(j)] = unit - 2 * unit * (signs >> t & 1) as i32; // line 12
        }
    }

    /// Turns HighBits(r) into UseHint(h, r) (Algorithm 40), given the public positions of h's ones.
    pub fn use_hints(&mut self, r: &Self, ones: &[u8], rounding: &Rounding) {
        for i in ones.iter().copied().map(usize::from) {
            self.0[i] = rounding.use_hint(r.0[i]);
        }
    }

    /// Turns s₂ into `s₁ + 2^9 s₂`. Each coefficient of c s₁ or c s₂ is below 2^8 in size, so one
    /// multiplication by c, and one inverse NTT, gives both.
    pub fn pair_with(&mut self, s1: &Self) {
        for (s2, s1) in self.0.iter_mut().zip(&s1.0) {
            *s2 = s1 + (*s2 << lanewise::PAIR_SHIFT);
        }
    }
}

impl NttPoly {
    /// The zero polynomial.
    pub const ZERO: Self = Self([0; 256]);

    /// Algorithm 30, lines 4-10, from coefficient `found` on. Returns the new count.
    pub fn continue_uniform(&mut self, mut found: usize, stream: &[u8]) -> usize {
        for &[b0, b1, b2] in stream.as_chunks().0 {
            let Some(slot) = self.0.get_mut(found) else {
                break;
            };
            *slot = i32::from_le_bytes([b0, b1, b2 & 0x7f, 0]); // Algorithm 14
            found += usize::from(*slot < Q);
        }
        found
    }
}

impl Default for NttPoly {
    fn default() -> Self {
        Self::ZERO
    }
}

impl Product {
    /// The zero polynomial.
    pub const ZERO: Self = Self([0; 256]);
}
