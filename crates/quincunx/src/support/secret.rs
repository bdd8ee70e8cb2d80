//! Secret byte strings, and the system's randomness that fills them.

use crate::kernel::{
    ct::Mask,
    wipe::{scope, wipe},
};
use core::{fmt, ops::Deref};

/// `N` secret bytes: wiped when dropped, compared in constant time, and never printed.
///
/// It dereferences to `[u8]`.
#[derive(Clone)]
pub struct Secret<const N: usize>(pub(crate) [u8; N]);

impl<const N: usize> Secret<N> {
    pub(crate) const ZERO: Self = Self([0; N]);

    /// The bytes, as an array.
    pub fn as_bytes(&self) -> &[u8; N] {
        &self.0
    }

    /// Fresh bytes from the system.
    #[cfg(feature = "getrandom")]
    pub(crate) fn random() -> Result<Self, crate::Error> {
        let mut secret = Self::ZERO;
        fill_random(&mut secret.0)?;
        Ok(secret)
    }
}

/// Fills `bytes` from the system.
#[cfg(feature = "getrandom")]
pub(crate) fn fill_random(bytes: &mut [u8]) -> Result<(), crate::Error> {
    getrandom::fill(bytes).map_err(|error| crate::Error::Randomness {
        os_error: error.raw_os_error(),
    })
}

impl<const N: usize> Deref for Secret<N> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl<const N: usize> AsRef<[u8]> for Secret<N> {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl<const N: usize> PartialEq for Secret<N> {
    fn eq(&self, other: &Self) -> bool {
        scope::<512, _>(|| Mask::equal(&self.0, &other.0).declassify())
    }
}

impl<const N: usize> Eq for Secret<N> {}

impl<const N: usize> fmt::Debug for Secret<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Secret<{N}>(..)")
    }
}

impl<const N: usize> Drop for Secret<N> {
    fn drop(&mut self) {
        wipe(&mut self.0);
    }
}
