//! Runs an operation's tasks on one thread or on many, with the same result.

use crate::Error;
use crate::kernel::wipe::scope;
use alloc::vec::Vec;

/// The stack that one task uses in an optimised build, and so wipes.
pub const TASK_STACK: usize = crate::sample::GAUSSIAN_STACK + (4 << 10);

#[derive(Clone, Copy, Debug)]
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
