//! Where work runs, and what memory it needs. Its cost is about the number of words that it makes.

use crate::memory;
use pyo3::exceptions::{PyMemoryError, PyRuntimeError};
use pyo3::prelude::*;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// Below this, handing the GIL over would cost about as much as the work.
pub const BULK: usize = 1 << 11;
/// From this, work can take long enough for a person to press Ctrl-C.
pub const LONG: usize = 1 << 22;
const WORKER_STACK: usize = 2 << 20;

/// The most bytes that an operation on elements needs, for each word of one. A product over
/// auxiliary primes, which needs the most, takes about 72.
pub const ELEMENT_BYTES: usize = 96;
/// The most bytes in a ring's tables, for each word of an element. A 63-bit q takes about 192.
pub const RING_BYTES: usize = 256;

/// The words in an element of `ring`.
pub fn cost(ring: &quincunx::Ring) -> usize {
    ring.degree() * ring.modulus().words().len()
}

/// The most memory that making or using `count` elements of `ring` needs, as a trapdoor does: each
/// as coefficients, as a transform, and as three arrays of small numbers.
pub fn list_bytes(ring: &quincunx::Ring, count: usize) -> usize {
    let words = ring.modulus().words().len() + ring.primes().len() + 3;
    let each = 8 * ring.degree() * words;
    each.saturating_mul(count)
        .saturating_add(ELEMENT_BYTES * cost(ring))
}

/// Runs an operation on elements of `cost` words, without the GIL if it is bulk.
pub fn run<T: Send>(py: Python<'_>, cost: usize, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    ask_for_elements(cost)?;
    Ok(if cost < BULK { work() } else { py.detach(work) })
}

pub fn ask_for_elements(cost: usize) -> PyResult<()> {
    memory::ask("the ring operation", ELEMENT_BYTES * cost)
}

/// Runs work that needs up to `bytes`, and that can be long but cannot be cut into pieces.
///
/// Long work gets a thread, which Ctrl-C leaves behind to finish and to wipe its result.
pub fn interruptible<T: Send + 'static>(
    py: Python<'_>,
    cost: usize,
    bytes: usize,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    if cost < LONG {
        memory::ask("the operation", bytes)?;
        return Ok(if cost < BULK { work() } else { py.detach(work) });
    }
    memory::ask("a thread", WORKER_STACK)?;
    let (sender, mut receiver) = mpsc::channel();
    // A new thread's stack and heap take room of their own, so it asks once it has them.
    let task = move || drop(sender.send(memory::ask("the operation", bytes).map(|()| work())));
    let started = std::thread::Builder::new()
        .stack_size(WORKER_STACK)
        .spawn(task);
    started.map_err(|error| PyMemoryError::new_err(format!("cannot start a thread: {error}")))?;
    loop {
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(Duration::from_millis(20))) {
            Ok(result) => return result,
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("the worker thread ended early"));
            }
        }
    }
}
