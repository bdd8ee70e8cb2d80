//! Work on many items, with the GIL released.

use std::cell::Cell;
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple, PyType};
use quincunx::keyfile;

use crate::bytes::{self, Bytes, wrong_type};
use crate::memory;

/// Fills the Keccak lanes of every back end.
const GROUP_LEN: usize = 16;

/// An iterable may be endless, and is read before any work.
const MAX_ITEMS: usize = 1 << 20;

/// How long the GIL stays released between looks for Ctrl-C. Taking it back from a busy thread
/// costs 5 ms.
const STRETCH: Duration = Duration::from_millis(100);

/// At most what Python's objects and the allocator add to the bytes of one result.
const RESULT_OVERHEAD: usize = 384;

/// A public key in a batch: an object, which is already expanded, or the bytes of the spec.
pub enum Key {
    Object(keyfile::PublicKey),
    Raw(Bytes),
}

impl Key {
    pub fn new<'py>(
        class: &Bound<'py, PyType>,
        key: &Bound<'py, PyAny>,
        budget: &Budget,
        unwrap: impl FnOnce(&Bound<'py, PyAny>) -> PyResult<keyfile::PublicKey>,
    ) -> PyResult<Self> {
        if key.get_type().is(class) {
            return unwrap(key).map(Self::Object);
        }
        match budget.bytes(key) {
            Err(error) if error.is_instance_of::<PyTypeError>(key.py()) => Err(wrong_type(
                &format!("{} or its raw bytes", class.name()?),
                key,
            )),
            bytes => bytes.map(Self::Raw),
        }
    }

    pub fn object(&self) -> Option<&keyfile::PublicKey> {
        match self {
            Self::Object(key) => Some(key),
            Self::Raw(_) => None,
        }
    }

    pub fn raw(&self) -> Option<&[u8]> {
        match self {
            Self::Object(_) => None,
            Self::Raw(bytes) => Some(bytes),
        }
    }
}

/// The memory that a batch needs for its results, and for the inputs that it copies or keeps alive.
pub struct Budget {
    spent: Cell<usize>,
    /// A list or a tuple holds its `bytes` already. Those of a generator would pile up here.
    keeps_inputs_alive: bool,
}

impl Budget {
    fn spend(&self, bytes: usize) -> PyResult<()> {
        self.spent.set(self.spent.get().saturating_add(bytes));
        memory::check_limit("the batch", self.spent.get())
    }

    pub fn bytes(&self, object: &Bound<'_, PyAny>) -> PyResult<Bytes> {
        let bytes = Bytes::admitting(object, |len| {
            self.spend(len)?;
            memory::ask("a copy of an item", len)
        })?;
        if self.keeps_inputs_alive && matches!(bytes, Bytes::Shared(_)) {
            self.spend(bytes.len())?;
        }
        Ok(bytes)
    }
}

/// The items of a batch, which is within the limits.
pub struct Batch<'py, T> {
    py: Python<'py>,
    items: Vec<T>,
    /// The most memory that one result needs.
    result_size: usize,
}

impl<'py> Batch<'py, ()> {
    /// A batch that takes no input, and whose results have up to `result_len` bytes each.
    pub fn of_count(py: Python<'py>, count: usize, result_len: usize) -> PyResult<Self> {
        let (items, result_size) = (vec![(); count], result_len + RESULT_OVERHEAD);
        memory::check_limit("the batch", count.saturating_mul(result_size))?;
        Ok(Self {
            py,
            items,
            result_size,
        })
    }
}

impl<'py, T: Sync> Batch<'py, T> {
    /// Converts each item of an iterable. Each result will have up to `result_len` bytes.
    pub fn read(
        iterable: &Bound<'py, PyAny>,
        result_len: usize,
        convert: impl Fn(&Budget, &Bound<'py, PyAny>) -> PyResult<T>,
    ) -> PyResult<Self> {
        // Iterating over one message would make an item of each of its bytes.
        if iterable.is_instance_of::<PyString>()
            || crate::buffer::Buffer::new(iterable).is_ok_and(|buffer| buffer.is_flat_bytes())
        {
            return Err(wrong_type("an iterable of items", iterable));
        }
        let budget = Budget {
            spent: Cell::new(0),
            keeps_inputs_alive: !iterable.is_exact_instance_of::<PyList>()
                && !iterable.is_exact_instance_of::<PyTuple>(),
        };
        let (py, result_size) = (iterable.py(), result_len + RESULT_OVERHEAD);
        let mut items = Vec::new();
        for (index, item) in iterable.try_iter()?.enumerate() {
            if index == MAX_ITEMS {
                let message = format!("the batch is too long: expected at most {MAX_ITEMS} items");
                return Err(PyValueError::new_err(message));
            }
            py.check_signals()?;
            let item = item?;
            let converted = budget
                .spend(result_size)
                .and_then(|()| convert(&budget, &item));
            let converted = converted.map_err(|error| at(py, index, error))?;
            memory::push("the batch", &mut items, converted)?;
        }
        Ok(Self {
            py,
            items,
            result_size,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Runs `work`, which gives one result per item, on a few items at a time. The first error ends it.
    pub fn in_groups<R: Send>(
        &self,
        work: impl Fn(&[T]) -> Vec<PyResult<R>> + Sync,
    ) -> PyResult<Vec<R>> {
        self.with_messages(|_| 0, work, |_| unreachable!("no item is long"))
    }

    /// [`in_groups`](Self::in_groups), for items that each have a message to hash.
    ///
    /// No group has more than [`bytes::LONG`] bytes of them. An item that has more by itself goes to
    /// `in_pieces`, which runs with the GIL and must look for Ctrl-C.
    pub fn with_messages<R: Send>(
        &self,
        message_len: impl Fn(&T) -> usize + Sync,
        work: impl Fn(&[T]) -> Vec<PyResult<R>> + Sync,
        in_pieces: impl Fn(&T) -> PyResult<R>,
    ) -> PyResult<Vec<R>> {
        let (py, items) = (self.py, &self.items[..]);
        // It never grows, so no reallocation leaves a secret behind.
        let mut results = Vec::new();
        let reserved = results.try_reserve_exact(items.len());
        reserved.map_err(|_| memory::lacking("the batch", items.len() * self.result_size))?;
        while results.len() < items.len() {
            // Each time, since other threads take memory too.
            let needed = (items.len() - results.len()) * self.result_size;
            memory::ask("the batch", needed)?;
            let next = &items[results.len()];
            let stretch = if message_len(next) > bytes::LONG {
                in_pieces(next).map(|result| results.push(result))
            } else {
                py.detach(|| run_for_a_stretch(items, &mut results, &message_len, &work))
            };
            stretch.map_err(|error| at(py, results.len(), error))?;
            py.check_signals()?;
        }
        Ok(results)
    }
}

/// Adds results until the time is up, the items end, or the next one is long.
fn run_for_a_stretch<T, R>(
    items: &[T],
    results: &mut Vec<R>,
    message_len: impl Fn(&T) -> usize,
    work: impl Fn(&[T]) -> Vec<PyResult<R>>,
) -> PyResult<()> {
    let start = Instant::now();
    loop {
        let (rest, mut total) = (&items[results.len()..], 0);
        let fitting = rest.iter().take(GROUP_LEN).take_while(|item| {
            total += message_len(item);
            total <= bytes::LONG
        });
        let group = &rest[..fitting.count()];
        if group.is_empty() {
            return Ok(());
        }
        for result in work(group) {
            results.push(result?);
        }
        if start.elapsed() > STRETCH {
            return Ok(());
        }
    }
}

/// The list of what `convert` makes. Each result is freed in turn, so they are never held twice.
pub fn to_list<'py, R, O: IntoPyObject<'py>>(
    py: Python<'py>,
    results: Vec<R>,
    convert: impl Fn(R) -> PyResult<O>,
) -> PyResult<Bound<'py, PyList>> {
    let list = PyList::empty(py);
    for result in results {
        py.check_signals()?;
        list.append(convert(result)?)?;
    }
    Ok(list)
}

/// Says which item was refused.
fn at(py: Python<'_>, index: usize, error: PyErr) -> PyErr {
    let message = || format!("item {index}: {}", error.value(py));
    if error.is_instance_of::<PyValueError>(py) {
        PyValueError::new_err(message())
    } else if error.is_instance_of::<PyTypeError>(py) {
        PyTypeError::new_err(message())
    } else {
        error
    }
}
