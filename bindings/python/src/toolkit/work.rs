//! Where work runs, and how much is allowed. Its cost is about the number of words that it makes.

use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// Below this, handing the GIL over would cost about as much as the work.
pub const BULK: usize = 1 << 11;
/// From this, work can take long enough for a person to press Ctrl-C.
pub const LONG: usize = 1 << 22;
/// The most memory that one list of elements or of ints may need.
const MAX_BYTES: usize = 1 << 31;

/// The words in an element of `ring`.
pub fn cost(ring: &quincunx::Ring) -> usize {
    ring.degree() * ring.modulus().words().len()
}

/// Runs `work`, without the GIL if it is bulk.
pub fn run<T: Send>(py: Python<'_>, cost: usize, work: impl FnOnce() -> T + Send) -> T {
    if cost < BULK { work() } else { py.detach(work) }
}

/// [`run`], for work that can be long but cannot be cut into pieces.
///
/// Long work gets a thread, which Ctrl-C leaves behind to finish and to wipe its result.
pub fn interruptible<T: Send + 'static>(
    py: Python<'_>,
    cost: usize,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    if cost < LONG {
        return Ok(run(py, cost, work));
    }
    let (sender, mut receiver) = mpsc::channel();
    std::thread::Builder::new().spawn(move || drop(sender.send(work())))?;
    loop {
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(Duration::from_millis(20))) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("the worker thread ended early"));
            }
        }
    }
}

/// Refuses work that needs too much memory, since the library aborts if an allocation fails.
pub fn check_memory(what: &str, bytes: usize) -> PyResult<()> {
    let mebibytes = bytes >> 20;
    if bytes > MAX_BYTES {
        return Err(PyValueError::new_err(format!(
            "{what} would be too large: {mebibytes} MiB, expected at most {}",
            MAX_BYTES >> 20
        )));
    }
    try_memory(what, bytes)
}

/// Raises `MemoryError` if about `bytes` cannot be had.
pub fn try_memory(what: &str, bytes: usize) -> PyResult<()> {
    let mebibytes = bytes >> 20;
    if mebibytes >= 16 {
        let mut trial = Vec::<u8>::new();
        let refusal = |_| PyMemoryError::new_err(format!("no memory for {what}: {mebibytes} MiB"));
        trial.try_reserve_exact(bytes).map_err(refusal)?;
        std::hint::black_box(trial);
    }
    Ok(())
}
