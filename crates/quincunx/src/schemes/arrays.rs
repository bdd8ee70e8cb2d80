//! Arrays whose length generic code does not know.

use super::Shareable;
use crate::Secret;
use core::fmt::Debug;

/// An array that the library can start at zero and then fill.
pub trait Blank: AsRef<[u8]> + Clone + Debug + Eq + Shareable {
    const BLANK: Self;
    fn bytes_mut(&mut self) -> &mut [u8];
}

/// An array of public bytes, or of bytes that their user wipes.
pub trait Flat: Blank {
    fn flatten(arrays: &mut [Self]) -> &mut [u8];
}

impl<const N: usize> Flat for [u8; N] {
    fn flatten(arrays: &mut [Self]) -> &mut [u8] {
        arrays.as_flattened_mut()
    }
}

/// `[u8; N]`, for the `N` of a parameter set.
pub trait ByteArray: Flat + AsMut<[u8]> + Copy {
    /// All zeros.
    const ZERO: Self = Self::BLANK;

    /// `bytes` as an array, if they have its length.
    fn from_slice(bytes: &[u8]) -> Option<&Self>;
}

impl<const N: usize> Blank for [u8; N] {
    const BLANK: Self = [0; N];

    fn bytes_mut(&mut self) -> &mut [u8] {
        self
    }
}

impl<const N: usize> ByteArray for [u8; N] {
    fn from_slice(bytes: &[u8]) -> Option<&Self> {
        bytes.try_into().ok()
    }
}

impl<const N: usize> Blank for Secret<N> {
    const BLANK: Self = Self::ZERO;

    fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

/// Fresh bytes from the system. Inside a scope.
#[cfg(feature = "getrandom")]
#[inline(always)]
pub fn random<A: ByteArray>() -> Result<A, crate::Error> {
    let mut bytes = A::ZERO;
    crate::support::secret::fill_random(bytes.as_mut())?;
    Ok(bytes)
}

/// Calls `work` on `count` fresh arrays from the system, and then wipes them.
#[cfg(all(feature = "alloc", feature = "getrandom"))]
pub fn with_random<A: ByteArray, R>(
    count: usize,
    work: impl FnOnce(&[A]) -> R,
) -> Result<R, crate::Error> {
    let mut arrays = alloc::vec![A::ZERO; count];
    let result =
        crate::support::secret::fill_random(A::flatten(&mut arrays)).map(|()| work(&arrays));
    crate::kernel::wipe::wipe(A::flatten(&mut arrays));
    result
}

/// The array of a slice whose length generic code has fixed.
#[inline(always)]
pub fn array<const N: usize>(bytes: &[u8]) -> &[u8; N] {
    bytes.try_into().expect("the set's own length")
}
