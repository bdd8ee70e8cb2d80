//! How an operation is cut into tasks.
//!
//! Tasks are cut by the parameters alone, each reads a stream of its own, and their results are
//! combined in order.
//!
//! Version 1 of IBE's sampler depends on the bands and the streams' nonces; see `schemes/ibe/sampler.rs`.

use crate::hash::stream::{Cipher, Stream};
pub use crate::toolkit::workers::{TASK_STACK, Workers};

/// How many of `k` columns of T make one task: there are at most 16 such bands.
fn band_len(k: usize) -> usize {
    k.div_ceil(16).max(4)
}

/// The columns of each band.
pub fn bands(k: usize) -> impl Iterator<Item = core::ops::Range<usize>> {
    let all = (0..).map(move |band| band * band_len(k)..k.min((band + 1) * band_len(k)));
    all.take_while(|band| !band.is_empty())
}

/// The coefficients that one draw fills, out of `len`: a polynomial's, or at degree 1 all.
pub fn draw_len(n: usize, len: usize) -> usize {
    if n == 1 { len } else { n }
}

/// What a stream is for.
#[derive(Clone, Copy)]
pub enum Purpose {
    Secret = 1,
    LowPerturbation = 2,
    TopPerturbation = 3,
    Gadget = 4,
    Extension = 5,
}

/// The stream of one task, from its operation's key.
pub fn stream(key: &[u8; 32], purpose: Purpose, task: usize) -> Stream {
    Stream::with_nonce(Cipher::Aes256Ctr, key, (purpose as u64) << 56 | task as u64)
}
