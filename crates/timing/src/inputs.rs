//! Which inputs a timed call gets.

use std::array::from_fn;

use super::{Coins, coins};

/// How many keys the calls from bytes take in turn, so that no branch predictor learns one.
pub const KEYS: usize = 128;
/// How many ciphertexts or signatures a loaded key takes in turn.
pub const PER_LOADED_KEY: usize = 16;
/// The items of a batch call.
pub const BATCH: usize = 64;

/// The `N` cases of call `number`.
pub fn pick<const N: usize, T>(cases: &[T], number: usize) -> [&T; N] {
    from_fn(|i| &cases[(number * N + i) % cases.len()])
}

/// The `N` coins of call `number`.
pub fn fresh<const N: usize>(number: usize) -> [Coins; N] {
    from_fn(|i| coins(number * N + i))
}
