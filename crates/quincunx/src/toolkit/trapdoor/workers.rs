//! Runs an operation's tasks on one thread or on many, with the same result.
//!
//! Tasks are cut by the parameters alone, each reads a stream of its own, and their results are
//! combined in order.
//!
//! Version 1 of IBE's sampler depends on the bands and the streams' nonces; see `schemes/ibe/sampler.rs`.

use crate::Error;
use crate::hash::stream::{Cipher, Stream};
use crate::kernel::wipe::scope;
use alloc::vec::Vec;

/// The stack that one task uses in an optimised build, and so wipes.
pub const TASK_STACK: usize = crate::sample::GAUSSIAN_STACK + (4 << 10);

#[derive(Clone, Copy)]
pub enum Workers {
    One,
    /// The current rayon pool.
    #[cfg(feature = "rayon")]
    Pool,
}

impl Workers {
    /// `task(i, item)` for each item, each in a scope.
    pub fn map<T: Send, R: Send>(
        self,
        items: impl Iterator<Item = T>,
        task: impl Fn(usize, T) -> Result<R, Error> + Sync,
    ) -> Result<Vec<R>, Error> {
        match self {
            Self::One => in_turn(items, task),
            #[cfg(feature = "rayon")]
            Self::Pool => {
                use super::pool::{Threads, threads};
                use rayon::prelude::*;
                let share = |items: Vec<T>| {
                    let run = |(i, item)| scope::<TASK_STACK, _>(|| task(i, item));
                    let results: Vec<_> = items.into_par_iter().enumerate().map(run).collect();
                    results.into_iter().collect()
                };
                let items = Vec::from_iter(items);
                match threads() {
                    Threads::Current => share(items),
                    Threads::Own(pool) => pool.install(|| share(items)),
                    Threads::None => in_turn(items.into_iter(), task),
                }
            }
        }
    }
}

fn in_turn<T, R>(
    items: impl Iterator<Item = T>,
    task: impl Fn(usize, T) -> Result<R, Error>,
) -> Result<Vec<R>, Error> {
    scope::<TASK_STACK, _>(|| items.enumerate().map(|(i, item)| task(i, item)).collect())
}

/// How many of the `k` columns of T make one task: there are at most 16 such bands.
fn band_len(k: usize) -> usize {
    k.div_ceil(16).max(4)
}

/// The columns of each band.
pub fn bands(k: usize) -> impl Iterator<Item = core::ops::Range<usize>> {
    let all = (0..).map(move |band| band * band_len(k)..k.min((band + 1) * band_len(k)));
    all.take_while(|band| !band.is_empty())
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
