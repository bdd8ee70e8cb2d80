//! Lists of uniform, binomial and ternary integers.

use super::{Rng, draw};
use crate::Error;
use crate::kernel::wipe::scope;
use alloc::{vec, vec::Vec};

/// The longest list that a sampler allocates.
pub const MAX_SAMPLES: usize = 1 << 28;

impl Rng {
    /// `len` uniform integers in `[0, q)`. For a larger `q`, see [`Ring::uniform`](crate::Ring::uniform).
    ///
    /// ```
    /// let dice = quincunx::Rng::from_seed(&[7; 32]).uniform(100, 6)?;
    /// assert!(dice.iter().all(|&die| die < 6));
    /// # Ok::<(), quincunx::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `q` is below 2, or `len` is over [`MAX_SAMPLES`].
    pub fn uniform(&mut self, len: usize, q: u64) -> Result<Vec<u64>, Error> {
        check_modulus(q)?;
        new_list(len, |out| self.fill_uniform(out, q))
    }

    /// `len` centred binomial integers in `[-eta, eta]`, of variance `eta / 2`.
    ///
    /// # Errors
    ///
    /// If `eta` is not from 1 to 32, or `len` is over [`MAX_SAMPLES`].
    pub fn binomial(&mut self, len: usize, eta: u32) -> Result<Vec<i64>, Error> {
        draw::check_eta(eta)?;
        new_list(len, |out| self.fill_binomial(out, eta))
    }

    /// `len` integers that are -1, 0 and 1 with equal probability.
    ///
    /// # Errors
    ///
    /// If `len` is over [`MAX_SAMPLES`].
    pub fn ternary(&mut self, len: usize) -> Result<Vec<i64>, Error> {
        new_list(len, |out| {
            self.fill_ternary(out);
            Ok(())
        })
    }

    /// [`uniform`](Self::uniform), into `out`.
    ///
    /// # Errors
    ///
    /// If `q` is below 2.
    pub fn fill_uniform(&mut self, out: &mut [u64], q: u64) -> Result<(), Error> {
        check_modulus(q)?;
        scope::<{ draw::STACK }, _>(|| draw::uniform(self.stream(), out, q, |residue| residue));
        Ok(())
    }

    /// [`binomial`](Self::binomial), into `out`.
    ///
    /// # Errors
    ///
    /// If `eta` is not from 1 to 32.
    pub fn fill_binomial(&mut self, out: &mut [i64], eta: u32) -> Result<(), Error> {
        draw::check_eta(eta)?;
        scope::<{ draw::STACK }, _>(|| draw::binomial(self.stream(), out, eta));
        Ok(())
    }

    /// [`ternary`](Self::ternary), into `out`.
    pub fn fill_ternary(&mut self, out: &mut [i64]) {
        scope::<{ draw::STACK }, _>(|| draw::bounded(self.stream(), out, 1));
    }
}

fn check_modulus(q: u64) -> Result<(), Error> {
    if q < 2 {
        return Err(Error::Parameter {
            cause: "the modulus must be at least 2",
        });
    }
    Ok(())
}

/// The list of `len` values that `fill` writes.
pub(super) fn new_list<T: Clone + Default>(
    len: usize,
    fill: impl FnOnce(&mut [T]) -> Result<(), Error>,
) -> Result<Vec<T>, Error> {
    Error::check_limit("number of samples", len, MAX_SAMPLES)?;
    let mut values = vec![T::default(); len];
    fill(&mut values)?;
    Ok(values)
}
