//! rustls wants `'static` references, so what is built on a provider's part is built once and kept.

use std::ptr;
use std::sync::{Mutex, PoisonError};

/// Pairs of a provider's part and our extension of it.
pub struct Extensions<T: ?Sized + 'static>(Mutex<Vec<(&'static T, &'static T)>>);

impl<T: ?Sized> Extensions<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    /// The extension of `part`, or `part` itself if it is one.
    pub fn of(&self, part: &'static T, extend: impl FnOnce() -> Box<T>) -> &'static T {
        let mut pairs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // Two providers' parts of size zero may share an address, so vtables are compared too. One
        // type may have several vtables, but no more than the program holds.
        let known = pairs
            .iter()
            .find(|(original, extension)| ptr::eq(*original, part) || ptr::eq(*extension, part));
        if let Some((_, extension)) = known {
            return extension;
        }
        let extension = Box::leak(extend());
        pairs.push((part, extension));
        extension
    }
}
