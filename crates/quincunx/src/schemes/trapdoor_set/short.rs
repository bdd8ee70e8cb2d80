//! What makes a preimage short, and drawing one that is.
//!
//! Version 1 of IBE's sampler depends on every bit that this computes; see `schemes/ibe/sampler.rs`.

use super::packing::sign_extend;
use crate::kernel::ct::declassify_bit;
use crate::toolkit::buffers::Wiped;
use crate::{Error, Poly, Trapdoor};

/// A short vector's coefficients fit this many bits, in two's complement. GPV's norm bound implies
/// it. IBE's does not, and its keys are stored at this width.
pub const X_BITS: usize = 20;
/// The largest size of such a coefficient.
pub const X_BOUND: u64 = 1 << (X_BITS - 1);

/// A preimage is too long with probability below 2^-99.
const MAX_ATTEMPTS: u8 = 8;

/// Whether all of `parts` fit [`X_BITS`], and have a joint norm of at most `norm_bound`. Only the
/// answer becomes public.
pub fn is_short(parts: &[&[i64]], norm_bound: u64) -> bool {
    let (mut excess, mut norm_squared) = (0, 0u64);
    for part in parts {
        for &x in *part {
            // Only what is in range is squared, so 2^25 terms could not overflow the sum.
            let in_range = sign_extend::<X_BITS>(x);
            excess |= x ^ in_range;
            norm_squared = norm_squared.wrapping_add(in_range.wrapping_mul(in_range) as u64);
        }
    }
    declassify_bit((excess == 0) & (norm_squared <= norm_bound * norm_bound))
}

/// The first short preimage of `u`. Attempt `i` has `i` XORed into the first byte of `coins`.
/// Inside a scope.
pub fn preimage(
    trapdoor: &Trapdoor,
    u: &Poly,
    streams: u8,
    coins: &[u8; 32],
    norm_bound: u64,
) -> Result<Wiped<i64>, Error> {
    for attempt in 0..MAX_ATTEMPTS {
        let mut coins = *coins;
        coins[0] ^= attempt;
        let x = trapdoor.preimage_coefficients(u, streams, &coins)?;
        if is_short(&[&x], norm_bound) {
            return Ok(x);
        }
    }
    Err(Error::InconsistentKey {
        cause: "its trapdoor gives no preimage within the norm bound",
    })
}
