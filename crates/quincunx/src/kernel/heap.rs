//! Where keys and large scratch space live.

use super::wipe::{keep_writes, scope_over};
use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};

/// A value that stays in one place on the heap, so that a move leaves no copy of it and no frame
/// needs room for it. All its bytes are wiped when it is dropped. Without `alloc` it is held inline.
pub struct Heap<T, const IS_WIPED: bool = true> {
    /// Initialised from `new` until `drop`.
    #[cfg(feature = "alloc")]
    place: alloc::boxed::Box<MaybeUninit<T>>,
    #[cfg(not(feature = "alloc"))]
    place: MaybeUninit<T>,
}

/// For a public value whose size would make the wipe show in an operation's time.
pub type Unwiped<T> = Heap<T, false>;

impl<T, const IS_WIPED: bool> Heap<T, IS_WIPED> {
    /// The optimiser writes a constant in place. Any other value may pass through the stack.
    #[cfg_attr(feature = "alloc", inline(never))]
    #[cfg_attr(not(feature = "alloc"), inline(always))]
    pub fn new(make: impl FnOnce() -> T) -> Self {
        #[cfg(feature = "alloc")]
        let mut place = alloc::boxed::Box::<T>::new_uninit();
        #[cfg(not(feature = "alloc"))]
        let mut place = MaybeUninit::uninit();
        place.write(make());
        Self { place }
    }
}

impl<T: Clone> Clone for Heap<T> {
    fn clone(&self) -> Self {
        scope_over::<([T; 2], [u8; 1024]), _>(|| Self::new(|| T::clone(self)))
    }
}

impl<T, const IS_WIPED: bool> Deref for Heap<T, IS_WIPED> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: `new` has initialised it.
        unsafe { self.place.assume_init_ref() }
    }
}

impl<T, const IS_WIPED: bool> DerefMut for Heap<T, IS_WIPED> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: `new` has initialised it.
        unsafe { self.place.assume_init_mut() }
    }
}

impl<T, const IS_WIPED: bool> Drop for Heap<T, IS_WIPED> {
    fn drop(&mut self) {
        // SAFETY: `new` has initialised it, and nothing reads it after this.
        unsafe { self.place.assume_init_drop() };
        if IS_WIPED {
            // SAFETY: the write covers exactly `place`, which may hold any bytes.
            unsafe { self.place.as_mut_ptr().write_bytes(0, 1) };
            keep_writes(self.place.as_mut_ptr().cast());
        }
    }
}
