//! `gpv-1024`: Gentry, Peikert and Vaikuntanathan's signatures, on a gadget trapdoor.
//!
//! **This is no standard, and its parameters have had no outside review.** `docs/formats.md`
//! specifies it.

mod keys;
mod rice;
mod sign;
#[cfg(test)]
mod tests;

pub use sign::Scheme;

use super::trapdoor_set::{A_SEED_LEN, Public, Set};

const N: usize = 1024;
const K: usize = 5;
const Q_BITS: usize = 20;
const NORM_BOUND: u64 = 428_400;
/// The coefficients that a signature holds: those of x_1 to x_(k+1).
const TAIL_LEN: usize = (K + 1) * N;
/// The width of a stored coefficient of T.
const T_BITS: usize = 4;
const SALT_LEN: usize = 40;

static SET: Set<Q_BITS> = Set {
    name: "quincunx gpv-1024",
    n: N,
    q: 1_038_337,
    base: 16,
    k: K,
    eta: 4,
    sigma: 4600.0,
    norm_bound: NORM_BOUND,
    ring: crate::support::once::Once::new(),
};

/// Hashed into the streams of keys and signatures. Unlike IBE's version, nothing stored depends on it.
const STREAMS: u8 = 1;

const SIGNING_KEY_LEN: usize = A_SEED_LEN + 2 * K * N * T_BITS / 8;
const VERIFYING_KEY_LEN: usize = Public::<Q_BITS>::encoded_len(N, K);
