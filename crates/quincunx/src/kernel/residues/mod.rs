//! Rows of residues modulo a run-time word `q < 2^62`: sums, products and the negacyclic NTT.
//!
//! A row is a whole number of [`Line`]s, so no kernel has a tail. Every residue, the padding's too,
//! lies in `[0, q)` between kernels. The order of a transformed row is the back end's own.

#[cfg(has_vectors)]
mod arithmetic;
#[cfg(has_sse)]
mod avx2;
#[cfg(has_sse)]
mod avx512;
#[cfg(has_vectors)]
mod dot;
mod modulus;
mod plan;
mod portable;
#[cfg(has_neon)]
mod sve;
#[cfg(test)]
mod tests;
#[cfg(has_vectors)]
mod vector;
#[cfg(has_vectors)]
mod vector_ntt;

pub use modulus::{Factor, Modulus};
pub use plan::Plan;
pub use portable::Lane;

/// One cache line of a row.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Line([u64; 8]);

// SAFETY: a line is 64 bytes of integers, with no padding.
unsafe impl bytemuck::Zeroable for Line {}
// SAFETY: likewise.
unsafe impl bytemuck::Pod for Line {}

/// The arithmetic of a row. Butterflies let values grow to `4 q`, so `q` has two bits fewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Width {
    Bits16 = 16,
    Bits32 = 32,
    /// In 64-bit lanes.
    Bits52 = 52,
    Bits64 = 64,
}

impl Width {
    /// The narrowest that serves `q`.
    pub fn of(q: u64) -> Option<Self> {
        let widths = [Self::Bits16, Self::Bits32, Self::Bits52, Self::Bits64];
        widths
            .into_iter()
            .find(|&width| q >> (width as u32 - 2) == 0)
    }

    /// The bytes in a lane.
    pub const fn bytes(self) -> usize {
        match self {
            Self::Bits16 => 2,
            Self::Bits32 => 4,
            Self::Bits52 | Self::Bits64 => 8,
        }
    }
}

/// How a back end works at one width.
#[derive(Clone, Copy)]
pub struct Shape {
    /// The residues in a vector.
    lanes: usize,
    /// The product of two rows comes out divided by 2 to this power, until it is corrected.
    radix_bits: u32,
    /// Makes a transform's whole table, if it is not one of wide and narrow layers.
    own_layout: Option<Layout>,
}

/// From the twiddles by node, and whether they are the inverse's.
type Layout = fn(&[Factor], bool) -> alloc::vec::Vec<Line>;

/// The stack that a transform may use as a buffer. Only SVE's has one.
pub const SCRATCH_STACK: usize = if cfg!(has_neon) { 4096 } else { 0 };

/// The factors on one side of a sum of products. Term `t` is the row that starts at line `t * stride`.
pub struct Terms<'a> {
    pub lines: &'a [Line],
    pub stride: usize,
}

/// The vectors that go through the NTT's last layers together.
const BLOCK: usize = 8;

family! {
    #![doubles]

    sve { shape, multiply, add_product, forward, inverse }

    fn shape(width: Width) -> Shape;

    /// The two words that this back end multiplies by `factor` with, each repeated to fill 64 bits.
    fn encode(width: Width, factor: Factor) -> [u64; 2];

    /// `a += b`.
    fn add(q: &Modulus, a: &mut [Line], b: &[Line]);

    /// `a -= b`.
    fn subtract(q: &Modulus, a: &mut [Line], b: &[Line]);

    /// `out = a + b`.
    fn add_into(q: &Modulus, out: &mut [Line], a: &[Line], b: &[Line]);

    /// `out = a - b`.
    fn subtract_into(q: &Modulus, out: &mut [Line], a: &[Line], b: &[Line]);

    /// `out = (a + offset - b) * factor`, where what is scaled may be anything that fits the width.
    fn scale_difference(q: &Modulus, out: &mut [Line], rows: [&[Line]; 2], offset: u64, factor: Factor);

    /// `sum += a[0] * b[0] + ...`, with `count` terms, for any `q`.
    fn dot(q: &Modulus, sum: &mut [Line], a: &Terms, b: &Terms, count: usize);

    /// `a = a * factor + constant`.
    fn scale(q: &Modulus, a: &mut [Line], factor: Factor, constant: u64);

    /// `sum += a * factor`, where `a` may hold anything that fits the width.
    fn add_scaled(q: &Modulus, sum: &mut [Line], a: &[Line], factor: Factor);

    /// `a *= b`, for an odd `q`.
    fn multiply(q: &Modulus, a: &mut [Line], b: &[Line]);

    /// `sum += a * b`, for an odd `q`.
    fn add_product(q: &Modulus, sum: &mut [Line], a: &[Line], b: &[Line]);

    /// The residues of integers that are below `q` in size.
    fn lift(q: &Modulus, out: &mut [Line], small: &[i64]) = portable;

    /// Transforms `input` into `out`, or `out` in place. The plan must be this back end's.
    fn forward(plan: &Plan, out: &mut [Line], input: Option<&[Line]>);

    /// The inverse of `forward`, with its `1 / n`.
    fn inverse(plan: &Plan, out: &mut [Line], input: Option<&[Line]>);
}
