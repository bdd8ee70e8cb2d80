//! Reading a timed call's result, after the clock has stopped.

use std::fmt::Display;

use anyhow::{Result, anyhow, ensure};

/// The byte strings of a result: the public key, then the private key; the ciphertext, then the
/// shared secret; or one string alone, which is empty for a signature that verifies. A batch gives
/// its items' strings in a row.
pub type Parts = Vec<Vec<u8>>;

/// What a timed call returns. Calls keep their own types, so that no conversion is timed.
///
/// To time a call that returns another crate's type, declare an empty type such as `enum Local {}`,
/// and write `impl Output<Local> for TheirType`. The orphan rule allows that, `M` is inferred at
/// each use, and no wrapper moves the result on the clock.
pub trait Output<M = ()> {
    fn parts(&self) -> Result<Parts>;
}

/// Copies `strings`, for an implementation of [`Output`].
pub fn parts(strings: &[&[u8]]) -> Result<Parts> {
    Ok(strings.iter().map(|string| string.to_vec()).collect())
}

/// The parts of `output`, of which there must be `count`.
pub fn counted<M>(output: &impl Output<M>, count: usize) -> Result<Parts> {
    let parts = output.parts()?;
    let found = parts.len();
    ensure!(
        found == count,
        "expected {count} byte strings, found {found}"
    );
    Ok(parts)
}

/// A copy of `parts`, of which there must be `N`.
pub fn exactly<const N: usize>(parts: &[Vec<u8>]) -> Result<[Vec<u8>; N]> {
    let wrong_count = |_| anyhow!("expected {N} byte strings, found {}", parts.len());
    parts.to_vec().try_into().map_err(wrong_count)
}

impl Output for () {
    fn parts(&self) -> Result<Parts> {
        parts(&[b""])
    }
}

#[cfg(test)]
impl Output for [Vec<u8>; 1] {
    fn parts(&self) -> Result<Parts> {
        Ok(self.to_vec())
    }
}

impl<M, T: Output<M>, E: Display> Output<M> for Result<T, E> {
    fn parts(&self) -> Result<Parts> {
        self.as_ref().map_err(|error| anyhow!("{error}"))?.parts()
    }
}

impl<M, T: Output<M>> Output<M> for Vec<T> {
    fn parts(&self) -> Result<Parts> {
        let items: Result<Vec<Parts>> = self.iter().map(T::parts).collect();
        Ok(items?.concat())
    }
}
