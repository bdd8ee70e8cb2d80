//! Asking for memory before work, since the library aborts if an allocation fails.

use std::cell::Cell;

use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;

/// The most memory that one batch, or one list of elements or of ints, may need.
const MAX_BYTES: usize = 1 << 31;

/// Small requests share one trial for each this many bytes, so that they stay cheap.
const BETWEEN_TRIALS: usize = 2 << 20;

/// Covers the requests until the next trial, and the steps in which allocators and stacks grow.
const SPARE: usize = 2 * BETWEEN_TRIALS;

/// Raises `ValueError` if `bytes` is past the limit.
pub fn check_limit(what: &str, bytes: usize) -> PyResult<()> {
    if bytes > MAX_BYTES {
        return Err(PyValueError::new_err(format!(
            "{what} would be too large: {} MiB, expected at most {}",
            bytes.div_ceil(1 << 20),
            MAX_BYTES >> 20
        )));
    }
    Ok(())
}

/// Raises `MemoryError` if `bytes` cannot be had.
pub fn ask(what: &str, bytes: usize) -> PyResult<()> {
    thread_local!(static UNTRIED: Cell<usize> = const { Cell::new(0) });
    let untried = UNTRIED.get().saturating_add(bytes);
    UNTRIED.set(untried);
    if untried >= BETWEEN_TRIALS {
        let mut trial = Vec::<u8>::new();
        let reserved = trial.try_reserve_exact(bytes.saturating_add(SPARE));
        // An unused allocation may be optimised away, and then succeeds.
        std::hint::black_box(&mut trial);
        reserved.map_err(|_| lacking(what, bytes))?;
        UNTRIED.set(0);
    }
    Ok(())
}

/// `Vec::push`, which raises where that aborts.
pub fn push<T>(what: &str, items: &mut Vec<T>, item: T) -> PyResult<()> {
    let reserved = items.try_reserve(1);
    reserved.map_err(|_| lacking(what, 2 * size_of_val(&items[..])))?;
    items.push(item);
    Ok(())
}

pub fn lacking(what: &str, bytes: usize) -> PyErr {
    let mebibytes = bytes.div_ceil(1 << 20);
    PyMemoryError::new_err(format!("no memory for {what}: {mebibytes} MiB"))
}
