//! Where keys and large scratch space live.

use crate::kernel::wipe::scope_over;
use core::ops::{Deref, DerefMut};

/// A value that stays in one place on the heap, so that a move leaves no copy of it and no frame
/// needs room for it. Without `alloc` it is held inline.
#[derive(PartialEq, Eq)]
pub struct Heap<T> {
    #[cfg(feature = "alloc")]
    place: alloc::boxed::Box<T>,
    #[cfg(not(feature = "alloc"))]
    place: T,
}

impl<T> Heap<T> {
    /// `blank` must return a constant, which the optimiser writes in place. It holds no secret yet.
    #[cfg_attr(feature = "alloc", inline(never))]
    #[cfg_attr(not(feature = "alloc"), inline(always))]
    pub fn new(blank: impl FnOnce() -> T) -> Self {
        Self {
            #[cfg(feature = "alloc")]
            place: alloc::boxed::Box::new(blank()),
            #[cfg(not(feature = "alloc"))]
            place: blank(),
        }
    }
}

impl<T: Clone> Clone for Heap<T> {
    /// The copy may pass through the stack.
    fn clone(&self) -> Self {
        scope_over::<([T; 2], [u8; 1024]), _>(|| Self {
            place: self.place.clone(),
        })
    }
}

impl<T> Deref for Heap<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.place
    }
}

impl<T> DerefMut for Heap<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.place
    }
}
