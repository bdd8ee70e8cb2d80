//! Arithmetic on doubles: the complex FFT, and the pieces of the Gaussian samplers.
//!
//! Results are bit-exact on every back end. Only IEEE sums, products, quotients and square roots are
//! used, never fused, in the order written; the compiler may vectorise them but not reorder them.
//! Integers up to 2^51 travel as doubles.
//!
//! Version 1 of IBE's sampler depends on every bit of these results; see `schemes/ibe/sampler.rs`.

// The x87 keeps extra bits, which breaks `nearest` and so every sampler's law.
#[cfg(all(target_arch = "x86", not(target_feature = "sse2")))]
compile_error!("the Gaussian samplers need IEEE doubles: on 32-bit x86, enable SSE2");

mod draws;
mod fft;
pub mod functions;
mod gadget;
mod lanewise;
mod portable;
mod rounding;
#[cfg(test)]
mod tests;
#[cfg(has_vectors)]
mod vector;
#[cfg(has_vectors)]
mod vector_fft;

pub use draws::{Proposal, Tails, density};
pub use fft::{Fft, twiddle};
pub use gadget::{COLUMNS, Digit, Row};
pub use rounding::{ETA, plain_deviation};

/// Samplers draw a multiple of this many values at a time, whatever the register width.
pub const LANES: usize = 16;

family! {
    #![doubles]

    /// How many of the tail probabilities each 75-bit uniform number is below, or its complement if
    /// `flip`. A number is the top 12 bits of `coarse`, then the low 63 of `fine`.
    fn count_below(counts: &mut [u64], tails: &Tails, coarse: &[u64], fine: &[u64], flip: bool);

    /// Negates each count if the top bit of `fine` is set.
    fn apply_signs(out: &mut [i64], counts: &[u64], fine: &[u64]) = portable;

    /// One rejection trial around each centre. `words` are the coarse, fine and offset words, and
    /// `counts` comes from them. Each count is replaced by 1 for a rejection and 0 otherwise.
    fn trial(candidates: &mut [f64], counts: &mut [u64], proposal: &Proposal, centres: &[f64], words: [&[u64]; 3]) = portable;

    /// Normals of deviation `sigma`, one from each word. Their number is even.
    fn normals(out: &mut [f64], words: &[u64], sigma: f64) = portable;

    /// Replaces each centre by an integer Gaussian of deviation [`ETA`] around it, from a standard normal.
    fn round_at_eta(centres: &mut [f64], normals: &[f64]) = portable;

    /// The nearest integers, as doubles.
    fn round_in_place(values: &mut [f64]) = portable;

    /// From `n` real coefficients to `n / 2` values: their real parts, then their imaginary parts.
    fn fft(plan: &Fft, out: &mut [f64], input: &[f64]);

    /// The inverse of `fft`, in place.
    fn inverse_fft(plan: &Fft, values: &mut [f64]);

    /// From the order that `fft` leaves to the bit-reversed one, or back, for `n >= 128`.
    fn reorder(values: &mut [f64], to_bit_reversed: bool);

    /// `sum += a b` in each slot, or `a` times the conjugate of `b`.
    fn add_product(sum: &mut [f64], a: &[f64], b: &[f64], conjugate: bool) = portable;

    /// `sum += a * scale`.
    fn add_scaled(sum: &mut [f64], a: &[f64], scale: f64) = portable;

    /// The nearest integers, times `sign`.
    fn round(out: &mut [i64], values: &[f64], sign: f64) = portable;

    fn to_reals(out: &mut [f64], integers: &[i64]) = portable;

    /// SampleG, step 2: turns rows of normals into the centres c, from the digits `v`.
    fn gadget_centres(rows: &mut [Row], v: &[Row], digits: &[Digit], base: f64) = portable;

    /// SampleG, step 3: turns each c into the centre of its z, given w.
    fn gadget_shift(rows: &mut [Row], w: &Row, digits: &[Digit]) = portable;

    /// SampleG, step 4: turns the digits `v` into t.
    fn gadget_output(v: &mut [Row], z: &[Row], w: &Row, digits: &[Digit], base: f64) = portable;
}
