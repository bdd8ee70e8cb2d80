//! A bound on the rounds of a loop that draws until it succeeds.

use crate::Error;

/// The hardest loop, Falcon's key generation, succeeds more than once in 60 rounds. So honest work
/// fails this many times in a row with probability below 2^-240.
const LIMIT: usize = 10_000;

pub struct Retries {
    left: usize,
}

impl Retries {
    /// For a loop that succeeds in at least one round of 60.
    pub const NEW: Self = Self { left: LIMIT };

    /// For a loop that needs up to `count` successes, each at least once in `count` rounds.
    pub const fn for_each_of(count: usize) -> Self {
        Self {
            left: LIMIT.saturating_mul(count),
        }
    }

    /// Counts one round. Once it has failed, it always does.
    #[inline(always)]
    pub fn spend(&mut self) -> Result<(), Error> {
        self.left = self.left.checked_sub(1).ok_or(Error::Fault)?;
        Ok(())
    }

    /// [`spend`](Self::spend), for a sieve on a hash's or a cipher's output. Its callers have no
    /// error to return, and no input can make it fail.
    #[inline(always)]
    pub fn spend_or_panic(&mut self) {
        if self.spend().is_err() {
            fault();
        }
    }

    /// Starts again after a round that made progress, for a loop that fills a list of any length.
    #[inline(always)]
    pub fn renew_if(&mut self, has_progressed: bool) {
        self.left = if has_progressed { LIMIT } else { self.left };
    }
}

/// Reports [`Error::Fault`] from a function that has no error to return.
#[cold]
#[inline(never)]
pub fn fault() -> ! {
    panic!("{}", Error::Fault)
}
