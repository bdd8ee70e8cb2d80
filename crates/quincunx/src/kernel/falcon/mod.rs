//! Falcon's three kinds of arithmetic: modulo 12289, modulo sixteen 31-bit primes, and on doubles.
//!
//! A polynomial modulo 12289 has 512 or 1024 coefficients, and its transform is in an order of the
//! back end's own. A spectrum is as `reals` gives it in bit-reversed order.

mod compression;
mod modular;
mod portable;
mod primes;
mod residues;
pub mod spectra;
#[cfg(test)]
mod tests;
#[cfg(has_vectors)]
mod vector;

pub use compression::MAX_COEFFICIENT;
pub use primes::{PRIMES, Recombination, Row, TO_MONTGOMERY, Twiddles, WORD_SHIFT};
pub use spectra::{Turn, Turns};

/// The modulus.
pub const Q: i16 = 12289;

/// The largest degree.
pub const MAX_N: usize = 1024;

family! {
    /// In place, for coefficients below 2^14 in size.
    fn ntt(f: &mut [i16]);

    /// In place, for a result of `multiply` or `centre`. It gives centred coefficients.
    fn inverse_ntt(f: &mut [i16]);

    /// `a *= b`, slot by slot.
    fn multiply(a: &mut [i16], b: &[i16]) = modular<i16>;

    /// The inverse of each slot, or zero.
    fn invert(out: &mut [i16], a: &[i16]) = modular<i16>;

    /// The representatives nearest to zero.
    fn centre(a: &mut [i16]) = modular<i16>;

    /// `a = b - a`, centred, for values below 2^14 in size.
    fn subtract_from(a: &mut [i16], b: &[i16]) = modular<i16>;

    fn squared_norm(a: &[i16]) -> u64 = modular;

    /// Decompress (Algorithm 18), of public bytes. It returns how many bits it read, or the fault.
    fn decompress(out: &mut [i16], bytes: &[u8]) -> Result<usize, &'static str> = compression;

    /// The transform of a polynomial whose coefficients are [`Row`]s, in bit-reversed order.
    fn residue_ntt(rows: &mut [u32], twiddles: &Twiddles) = residues<u32>;

    /// Its inverse, times the degree.
    fn residue_inverse_ntt(rows: &mut [u32], twiddles: &Twiddles) = residues<u32>;

    /// `row = (row + term) factor / 2^32`, for terms below 2^30 in size.
    fn residue_add_scale(rows: &mut [u32], terms: &[i32], factor: &Row) = residues<u32>;

    /// From the transform of f, that of its field norm. All are in Montgomery form.
    fn residue_norm(out: &mut [u32], f: &[u32]) = residues<u32>;

    /// From the transforms of t, f and g, that of `t(x²) f(-x) g(-x)`.
    fn residue_lift(out: &mut [u32], t: &[u32], f: &[u32], g: &[u32]) = residues<u32>;

    fn to_reals(out: &mut [f64], integers: &[i16], scale: f64) = spectra;

    /// The low 16 bits of the nearest integers.
    fn round(out: &mut [i16], values: &[f64]) = spectra;

    fn divide(values: &mut [f64], divisors: &[f64]) = spectra;

    /// splitfft (Algorithm 1).
    fn split(even: &mut [f64], odd: &mut [f64], t: &[f64], turn: Turn<'_>) = spectra;

    /// mergefft (Algorithm 2), of `even - shift` and `odd`.
    fn merge(t: &mut [f64], even: &[f64], shift: &[f64], odd: &[f64], turn: Turn<'_>) = spectra;

    /// `shift = odd l`, and `even += shift`. `l` is real parts, and imaginary parts.
    fn shift(even: &mut [f64], shift: &mut [f64], odd: &[f64], l: [&[f64]; 2]) = spectra;

    /// A whole level of ffLDL* (Algorithm 9): splits each of the `diagonals`, and factors the Gram
    /// matrix of its halves. `below` gets every D00, and then every D11.
    fn branch(l: &mut [f64], below: &mut [f64], diagonals: &[f64], turn: Turn<'_>) = spectra;

    /// `-ln(x scale) / 2`.
    fn half_logarithms(out: &mut [f64], x: &[f64], scale: f64) = spectra;

    /// What a trial of SamplerZ (Algorithm 15) knows before its centre: the candidate z, from z0 and
    /// the top bit of `signs`, and `z0² decay - ln u`, for the uniform u in `words`.
    fn trials(candidates: &mut [f64], limits: &mut [f64], z0: &[u64], signs: &[u64], words: &[u64], decay: f64) = spectra;
}
