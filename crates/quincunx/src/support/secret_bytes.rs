//! A secret whose length is known only at run time.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Deref;

use crate::kernel::ct::Mask;
use crate::kernel::wipe::{scope, wipe};

/// Copying or comparing leaves bytes in the vector registers, and in this much stack.
const STACK: usize = 1024;

/// A [`Secret`](crate::Secret) of any length, on the heap: wiped when dropped, compared in constant
/// time, and never printed.
///
/// It dereferences to `[u8]`. The buffer never grows, so no reallocation leaves a copy behind.
pub struct SecretBytes(Vec<u8>);

impl SecretBytes {
    /// `write` fills all `len` bytes, and opens its own scope.
    pub(crate) fn written(len: usize, write: impl FnOnce(&mut [u8])) -> Self {
        let mut bytes = Self(vec![0; len]);
        write(&mut bytes.0);
        bytes
    }

    /// Lets `write` fill a zeroed buffer of `capacity` bytes and say how many of them to keep.
    pub(crate) fn fill<E>(
        capacity: usize,
        write: impl FnOnce(&mut [u8]) -> Result<usize, E>,
    ) -> Result<Self, E> {
        let mut bytes = Self(vec![0; capacity]);
        let len = scope::<STACK, _>(|| write(&mut bytes.0))?;
        wipe(&mut bytes.0[len..]);
        bytes.0.truncate(len);
        Ok(bytes)
    }

    pub(crate) fn concat(parts: &[&[u8]]) -> Self {
        // `concat` allocates once, for the total length.
        scope::<STACK, _>(|| Self(parts.concat()))
    }
}

impl Clone for SecretBytes {
    fn clone(&self) -> Self {
        Self::from(&self[..])
    }
}

impl Drop for SecretBytes {
    fn drop(&mut self) {
        wipe(&mut self.0);
    }
}

impl From<&[u8]> for SecretBytes {
    fn from(bytes: &[u8]) -> Self {
        Self::concat(&[bytes])
    }
}

impl Deref for SecretBytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl AsRef<[u8]> for SecretBytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl PartialEq for SecretBytes {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && scope::<STACK, _>(|| Mask::equal(self, other).declassify())
    }
}

impl Eq for SecretBytes {}

impl fmt::Debug for SecretBytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SecretBytes({} bytes)", self.len())
    }
}
