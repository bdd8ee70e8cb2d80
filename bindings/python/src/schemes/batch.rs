//! Work on many items, with the GIL released.

use std::time::{Duration, Instant};

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyString, PyType};

use crate::bytes::{Bytes, wrong_type};

/// Fills the Keccak lanes of every back end.
const GROUP_LEN: usize = 16;

/// An iterable may be endless, and is read before any work.
const MAX_ITEMS: usize = 1 << 20;

/// How long the GIL stays released between looks for Ctrl-C. Taking it back from a busy thread
/// costs 5 ms.
const STRETCH: Duration = Duration::from_millis(100);

/// A public key in a batch: an object, which is already expanded, or the bytes of the spec.
pub enum Key<K> {
    Object(K),
    Raw(Bytes),
}

impl<K> Key<K> {
    pub fn new<'py>(
        class: &Bound<'py, PyType>,
        key: &Bound<'py, PyAny>,
        unwrap: impl FnOnce(&Bound<'py, PyAny>) -> PyResult<K>,
    ) -> PyResult<Self> {
        if key.get_type().is(class) {
            return unwrap(key).map(Self::Object);
        }
        match Bytes::new(key) {
            Err(error) if error.is_instance_of::<PyTypeError>(key.py()) => Err(wrong_type(
                &format!("{} or its raw bytes", class.name()?),
                key,
            )),
            bytes => bytes.map(Self::Raw),
        }
    }

    pub fn raw(&self) -> Option<&[u8]> {
        match self {
            Self::Object(_) => None,
            Self::Raw(bytes) => Some(bytes),
        }
    }
}

/// Converts each item of an iterable.
pub fn read<'py, T>(
    items: &Bound<'py, PyAny>,
    convert: impl Fn(&Bound<'py, PyAny>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let py = items.py();
    if items.is_instance_of::<PyBytes>()
        || items.is_instance_of::<PyByteArray>()
        || items.is_instance_of::<PyString>()
    {
        return Err(wrong_type("an iterable of items", items));
    }
    let converted = items.try_iter()?.enumerate().map(|(index, item)| {
        if index == MAX_ITEMS {
            let message = format!("the batch is too long: expected at most {MAX_ITEMS} items");
            return Err(PyValueError::new_err(message));
        }
        py.check_signals()?;
        convert(&item?).map_err(|error| at(py, index, error))
    });
    converted.collect()
}

/// Runs `work` on each item.
pub fn each<T: Sync, R: Send>(
    py: Python<'_>,
    items: &[T],
    work: impl Fn(&T) -> PyResult<R> + Sync,
) -> PyResult<Vec<R>> {
    in_groups(py, items, |group| group.iter().map(&work).collect())
}

/// Runs `work`, which gives one result per item, on a few items at a time. The first error ends it.
pub fn in_groups<T: Sync, R: Send>(
    py: Python<'_>,
    items: &[T],
    work: impl Fn(&[T]) -> Vec<PyResult<R>> + Sync,
) -> PyResult<Vec<R>> {
    // It never grows, so no reallocation leaves a secret behind.
    let mut results = Vec::with_capacity(items.len());
    let mut groups = items.chunks(GROUP_LEN);
    while groups.len() > 0 {
        let stretch = py.detach(|| {
            let start = Instant::now();
            for group in groups.by_ref() {
                for result in work(group) {
                    results.push(result?);
                }
                if start.elapsed() > STRETCH {
                    break;
                }
            }
            Ok(())
        });
        stretch.map_err(|error| at(py, results.len(), error))?;
        py.check_signals()?;
    }
    Ok(results)
}

/// Says which item was refused.
fn at(py: Python<'_>, index: usize, error: PyErr) -> PyErr {
    let message = format!("item {index}: {}", error.value(py));
    if error.is_instance_of::<PyValueError>(py) {
        PyValueError::new_err(message)
    } else if error.is_instance_of::<PyTypeError>(py) {
        PyTypeError::new_err(message)
    } else {
        error
    }
}
