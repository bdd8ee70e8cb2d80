//! Moving a key leaves copies on the stack, above the part that the library wipes.

use std::sync::Arc;

use pyo3::PyResult;
use quincunx::Error;

use crate::errors::OrRaise;

/// Runs `work`, and then wipes `DEPTH` bytes of the stack that it used.
pub fn wiping<const DEPTH: usize, R>(work: impl FnOnce() -> R) -> R {
    #[inline(never)]
    fn in_own_frame<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
    let result = in_own_frame(work);
    zeroize::zeroize_stack::<DEPTH>();
    result
}

/// Makes a private key, and leaves it only on the heap.
pub fn to_heap<const DEPTH: usize, K>(make: impl FnOnce() -> Result<K, Error>) -> PyResult<Arc<K>> {
    wiping::<DEPTH, _>(|| make().map(Arc::new)).or_raise()
}
