//! Centred binomial noise of any width.
//!
//! Version 1 of IBE's sampler depends on the order of the bits; see `schemes/ibe/sampler.rs`.

mod portable;
#[cfg(test)]
mod tests;
#[cfg(has_vectors)]
mod vector;

/// The largest η.
pub const MAX_ETA: u32 = 32;

family! {
    /// Gives each value the weight of the next η bits less that of the η after them, as FIPS 203's
    /// Algorithm 8 does. `bytes` has at least `2 η out.len()` bits, and `1 <= η <= MAX_ETA`.
    fn binomial(out: &mut [i64], bytes: &[u8], eta: u32);
}

/// Masks for a value's `2 η` bits, and for the η of them that count against it.
///
/// With those flipped, the weight of the whole field is the value plus η.
#[inline(always)]
fn masks(eta: u32) -> (u64, u64) {
    debug_assert!((1..=MAX_ETA).contains(&eta));
    let field = u64::MAX >> (64 - 2 * eta);
    (field, field >> eta << eta)
}
