//! Moving a key leaves copies on the stack, above the part that the library wipes.

use std::sync::Arc;

use pyo3::PyResult;
use quincunx::Error;

use crate::errors::OrRaise;

#[inline(never)]
fn in_own_frame<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// An address just below the caller's frame.
#[inline(never)]
fn position() -> usize {
    let marker = 0_u8;
    std::hint::black_box(&raw const marker).addr()
}

/// Runs `work`, and then wipes `DEPTH` bytes of the stack that it used.
pub fn wiping<const DEPTH: usize, R>(work: impl FnOnce() -> R) -> R {
    let result = in_own_frame(work);
    zeroize::zeroize_stack::<DEPTH>();
    result
}

/// Makes a private key, and leaves it only on the heap.
pub fn to_heap<const DEPTH: usize, K>(make: impl FnOnce() -> Result<K, Error>) -> PyResult<Arc<K>> {
    wiping::<DEPTH, _>(|| make().map(Arc::new)).or_raise()
}

/// [`to_heap`] for a `generate` of the library, which wipes all but the key that it returns.
///
/// Copies and their wiping would be most of a fast call's overhead. So the key moves once, and only
/// `ONE_COPY` bytes are wiped if the frame that held it proves to be no larger.
pub fn generate_on_heap<const ONE_COPY: usize, const DEPTH: usize, K>(
    generate: impl FnOnce() -> Result<K, Error>,
) -> PyResult<Arc<K>> {
    let mut slot = Arc::new_uninit();
    let place = Arc::get_mut(&mut slot).expect("it has one owner");
    let (top, mut bottom) = (position(), 0);
    let written = in_own_frame(|| {
        bottom = position();
        match generate() {
            Ok(key) => {
                place.write(key);
                Ok(())
            }
            Err(error) => Err(error),
        }
    });
    if top.abs_diff(bottom) <= ONE_COPY {
        zeroize::zeroize_stack::<ONE_COPY>();
    } else {
        zeroize::zeroize_stack::<DEPTH>();
    }
    written.or_raise()?;
    #[allow(unsafe_code)]
    // SAFETY: `written` is `Ok` only if the key was written to the slot.
    Ok(unsafe { slot.assume_init() })
}
