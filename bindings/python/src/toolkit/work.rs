//! Where work runs, and what memory it needs. Its cost is about the number of words that it makes.

use crate::memory;
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use quincunx::matrix::Shape;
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

/// The words in an element of `ring`, as it multiplies.
pub fn cost(ring: &quincunx::Ring) -> usize {
    let words = match ring.method() {
        quincunx::ring::Method::Residues { primes, .. } => primes,
        _ => ring.modulus().words().len(),
    };
    // Any other ring multiplies in a cyclotomic of twice its degree or more.
    words
        * if super::ring::is_cyclotomic(ring) {
            ring.degree()
        } else {
            4 * ring.degree()
        }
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

/// The most memory that an operation needs for a matrix of `shape`: for copies of two operands, its
/// result, and that result's integers.
pub fn matrix_bytes(ring: &quincunx::Ring, shape: Shape) -> PyResult<usize> {
    let [own, _] = shape.bytes(ring);
    if own >= quincunx::matrix::MAX_BYTES {
        let message = format!(
            "the matrix would be too large: {} MiB, expected under 4096",
            own >> 20
        );
        return Err(PyValueError::new_err(message));
    }
    let words = shape.entries().saturating_mul(cost(ring) + ring.degree());
    Ok(words
        .saturating_mul(8)
        .saturating_add(3 * own)
        .saturating_add(ELEMENT_BYTES * cost(ring)))
}

/// Runs an operation on each coefficient of a matrix of `shape`.
pub fn on_matrix<T: Send + 'static>(
    py: Python<'_>,
    ring: &quincunx::Ring,
    shape: Shape,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    in_bulk(
        py,
        shape.entries().saturating_mul(cost(ring)),
        matrix_bytes(ring, shape)?,
        work,
    )
}

/// Runs the product of `a` with a matrix of the shape `b`.
pub fn on_product<T: Send + 'static>(
    py: Python<'_>,
    a: &quincunx::Matrix,
    b: Shape,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    let (ring, rows) = (
        a.ring(),
        if let Shape::Matrix(rows, _) = a.shape() {
            rows
        } else {
            1
        },
    );
    let result = Shape::Matrix(
        rows,
        if let Shape::Matrix(_, columns) = b {
            columns
        } else {
            1
        },
    );
    // A transform past the library's limit is refused, and so is never made.
    let transform = |shape: Shape| {
        Some(shape.bytes(ring)[1])
            .filter(|&bytes| bytes < quincunx::matrix::MAX_BYTES)
            .unwrap_or(0)
    };
    let transforms = [a.shape(), b, Shape::Vector(result.entries().min(64))].map(transform);
    let steps = rows.saturating_mul(b.entries()).saturating_mul(cost(ring));
    in_bulk(
        py,
        steps,
        transforms
            .into_iter()
            .fold(matrix_bytes(ring, result)?, usize::saturating_add),
        work,
    )
}

/// Runs the product of `a` with an element.
pub fn on_scaling<T: Send + 'static>(
    py: Python<'_>,
    a: &quincunx::Matrix,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    let bytes = matrix_bytes(a.ring(), a.shape())?
        .saturating_add(a.shape().bytes(a.ring())[1].saturating_mul(2));
    in_bulk(
        py,
        a.shape().entries().saturating_mul(cost(a.ring())),
        bytes,
        work,
    )
}

/// These steps are quick, and a new thread would have to fault in all its memory, so only far longer
/// work gets one.
fn in_bulk<T: Send + 'static>(
    py: Python<'_>,
    steps: usize,
    bytes: usize,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    interruptible(
        py,
        if steps < 16 * LONG {
            steps.min(LONG - 1)
        } else {
            steps
        },
        bytes,
        work,
    )
}
