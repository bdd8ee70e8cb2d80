//! Where keys and large scratch space live.

use super::wipe::{keep_writes, scope};
use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};

/// A value that stays in one place on the heap, so that a move leaves no copy of it and no frame
/// needs room for it. All its bytes are wiped when it is dropped. Without `alloc` it is held inline.
pub struct Heap<T, const IS_WIPED: bool = true> {
    /// Initialised from `new` until `drop`.
    place: Place<T>,
}

#[cfg(feature = "alloc")]
type Place<T> = alloc::boxed::Box<MaybeUninit<T>>;
#[cfg(not(feature = "alloc"))]
type Place<T> = MaybeUninit<T>;

/// For a public value whose size would make the wipe show in an operation's time.
pub type Unwiped<T> = Heap<T, false>;

impl<T, const IS_WIPED: bool> Heap<T, IS_WIPED> {
    /// The optimiser writes a constant in place. Any other value may pass through the stack.
    #[cfg_attr(feature = "alloc", inline(never))]
    #[cfg_attr(not(feature = "alloc"), inline(always))]
    pub fn new(make: impl FnOnce() -> T) -> Self {
        let mut place = Self::place();
        place.write(make());
        Self { place }
    }

    #[inline(always)]
    fn place() -> Place<T> {
        #[cfg(feature = "alloc")]
        return alloc::boxed::Box::new_uninit();
        #[cfg(not(feature = "alloc"))]
        MaybeUninit::uninit()
    }
}

impl<T: Copy, const IS_WIPED: bool> Clone for Heap<T, IS_WIPED> {
    /// The bytes go from place to place, through registers only.
    fn clone(&self) -> Self {
        let mut place = Self::place();
        let (from, to) = (self.place.as_ptr(), place.as_mut_ptr());
        // SAFETY: both are valid for one `T`, which is `Copy`, and `place` is new.
        scope::<256, _>(|| unsafe { to.copy_from_nonoverlapping(from, 1) });
        Self { place }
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
