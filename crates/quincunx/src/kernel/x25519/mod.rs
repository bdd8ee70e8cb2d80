//! X25519 (RFC 7748). Callers provide the `wipe::scope`.
//!
//! A kernel leaves its result as a [`Ratio`], so that several results can share one inversion.

mod comb;
mod comb_table;
mod divide;
mod field;
#[cfg(has_sse)]
mod ifma;
mod ladder;
#[cfg(all(test, has_sse))]
mod model;
mod products;
#[cfg(has_sse)]
mod quad_ladder;
#[cfg(any(has_sse, test, not(target_pointer_width = "64")))]
mod radix25;
mod radix51;
#[cfg(test)]
mod tests;
mod word;

use divide::{Ratio, divide};

/// The bytes in a scalar, and in a point.
pub const LEN: usize = 32;
/// The most items that the functions on slices take.
pub const GROUP: usize = 8;

/// The stack that one item uses in an optimised build.
pub const STACK: usize = 12 << 10;

/// A scalar, or a point's u-coordinate.
pub type Bytes = [u8; LEN];

/// (486662 - 2) / 4.
const A24: u64 = 121665;

/// A clamped scalar, least word first.
#[derive(Clone, Copy)]
pub struct Scalar([u64; 4]);

impl Scalar {
    /// decodeScalar25519.
    #[inline(always)]
    fn decode(k: &Bytes) -> Self {
        let [k0, k1, k2, k3] = radix51::words(k);
        Self([k0 & !7, k1, k2, k3 & u64::MAX >> 1 | 1 << 62])
    }
}

family! {
    /// k times the base point.
    fn base(k: &Bytes) -> Ratio = products<u64>;

    /// k times the point u.
    fn ladder(k: &Bytes, u: &Bytes) -> Ratio = products<u64>;

    /// `[base(k), ladder(k, u)]`.
    fn both(k: &Bytes, u: &Bytes) -> [Ratio; 2] = products<u64>;

    /// `base` for each of at most [`GROUP`] scalars.
    fn bases(out: &mut [Ratio], ks: &[Bytes]) = products<u64>;

    /// `ladder` for each of at most [`GROUP`] pairs.
    fn ladders(out: &mut [Ratio], ks: &[Bytes], us: &[Bytes]) = products<u64>;
}

/// X25519(k, 9).
pub fn public_key(k: &Bytes) -> Bytes {
    Kernels::selected().base(k).encode()
}

/// X25519(k, u). It is zero if `u` has small order.
pub fn shared_secret(k: &Bytes, u: &Bytes) -> Bytes {
    Kernels::selected().ladder(k, u).encode()
}

/// [`public_key`] and [`shared_secret`], for less than the cost of both.
pub fn public_key_and_secret(k: &Bytes, u: &Bytes) -> [Bytes; 2] {
    divide(&Kernels::selected().both(k, u))
}

/// [`public_key`] for each scalar. The results fill the front of the array.
pub fn public_keys(ks: &[Bytes]) -> [Bytes; GROUP] {
    let ratios = &mut [Ratio::ZERO; GROUP][..ks.len()];
    Kernels::selected().bases(ratios, ks);
    divide(ratios)
}

/// [`shared_secret`] for each scalar and its point. The results fill the front of the array.
pub fn shared_secrets(ks: &[Bytes], us: &[Bytes]) -> [Bytes; GROUP] {
    assert_eq!(ks.len(), us.len());
    let ratios = &mut [Ratio::ZERO; GROUP][..ks.len()];
    Kernels::selected().ladders(ratios, ks, us);
    divide(ratios)
}
