//! Arrays and sequences, in and out.
//!
//! Input is copied while the GIL is held, since another thread could write to it afterwards.

use super::{argument, integers};
use crate::memory;
use numpy::ndarray::ArrayView1;
use numpy::prelude::*;
use numpy::{Element, PyArray1, PyUntypedArray};
use pyo3::exceptions::{PyMemoryError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyByteArray, PyBytes, PyList, PySequence, PySlice, PyString, PyTuple};
use quincunx::ring::Natural;
use quincunx::sample::MAX_SAMPLES;
use zeroize::{DefaultIsZeroes, Zeroizing};

/// The values made between two looks for Ctrl-C. It fixes what a seed gives for longer arrays.
pub const CHUNK: usize = 1 << 16;

/// A number that numpy can hold, and that can be wiped.
pub trait Plain: Element + DefaultIsZeroes + 'static {}

impl<T: Element + DefaultIsZeroes + 'static> Plain for T {}

/// Call this before the `numpy` crate, which panics if its own import fails.
pub fn numpy(py: Python<'_>) -> PyResult<&Bound<'_, PyModule>> {
    static NUMPY: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let module = NUMPY.get_or_try_init(py, || {
        let module = py.import("numpy")?;
        numpy::get_array_module(py)?;
        PyResult::Ok(module.unbind())
    })?;
    Ok(module.bind(py))
}

/// Whether residues modulo `q` go in `int64` arrays, rather than in arrays of `int`.
pub fn fits_int64(q: &Natural) -> bool {
    q.bits() <= 63
}

/// The base of an array, whose memory it wipes when the array and its views are gone.
#[pyclass(frozen, module = "quincunx")]
struct ArrayMemory {
    _values: Box<dyn Send + Sync>,
}

pub fn from_vec<T: Plain>(py: Python<'_>, values: Vec<T>) -> PyResult<Bound<'_, PyAny>> {
    let mut values = Samples(values);
    numpy(py)?;
    let (start, len) = (values.0.as_mut_ptr(), values.0.len());
    let _values = Box::new(values);
    let base = Bound::new(py, ArrayMemory { _values })?.into_any();
    #[allow(unsafe_code)]
    // SAFETY: `base` owns the `len` values at `start`, and neither moves nor touches them until it
    // is dropped, which the array prevents.
    let array =
        unsafe { PyArray1::borrow_from_array(&ArrayView1::from_shape_ptr(len, start), base) };
    Ok(array.into_any())
}

/// The memory in an array of `count` `int`s of `width` words.
pub fn ints_size(count: usize, width: usize) -> usize {
    count.saturating_mul(64 + 9 * width)
}

/// An array of the `int`s that take `width` words each.
pub fn from_words<'py>(
    py: Python<'py>,
    words: &[u64],
    width: usize,
    signed: bool,
) -> PyResult<Bound<'py, PyAny>> {
    memory::ask("the array", ints_size(words.len() / width, width))?;
    let values = integers::split(py, words, width, signed)?;
    numpy(py)?.call_method1("array", (values, "object"))
}

/// The dimensions of an array to be sampled.
pub struct Shape {
    pub dimensions: Vec<usize>,
    pub len: usize,
}

impl Shape {
    pub fn new(dimensions: Vec<usize>) -> PyResult<Self> {
        // Zeros are left out, so that the other dimensions of an empty array are bounded too.
        let times = |product: usize, &next: &usize| product.saturating_mul(next.max(1));
        if dimensions.iter().fold(1, times) > MAX_SAMPLES {
            return Err(PyValueError::new_err(format!(
                "the size is too large: {dimensions:?}, expected at most {MAX_SAMPLES} values"
            )));
        }
        let len = dimensions.iter().product();
        Ok(Self { dimensions, len })
    }

    /// From a length, or a tuple or list of them.
    pub fn parse(size: &Bound<'_, PyAny>) -> PyResult<Self> {
        if !size.is_instance_of::<PyTuple>() && !size.is_instance_of::<PyList>() {
            return Self::new(vec![argument::unsigned("size", size)?]);
        }
        if size.len()? > 32 {
            return Err(PyValueError::new_err(
                "size must have at most 32 dimensions",
            ));
        }
        let lengths = size.try_iter()?.take(32);
        let lengths = lengths.map(|length| argument::unsigned("size", &length?));
        Self::new(lengths.collect::<PyResult<_>>()?)
    }

    pub fn reshape<'py>(&self, flat: Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        match &self.dimensions[..] {
            [_] => Ok(flat),
            dimensions => flat.call_method1("reshape", (dimensions,)),
        }
    }

    /// The array whose chunks `fill` writes, given the index at which each starts.
    pub fn fill<'py, T: Plain>(
        &self,
        py: Python<'py>,
        fill: impl FnMut(usize, &mut [T]) -> PyResult<()>,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.reshape(from_vec(py, Samples::new(py, self.len, fill)?.keep())?)
    }
}

/// Values that are wiped when dropped.
pub struct Samples<T: DefaultIsZeroes>(pub Vec<T>);

impl<T: DefaultIsZeroes> Samples<T> {
    /// Calls `fill` at least once, so that it checks its parameters even if `len` is zero.
    pub fn new(
        py: Python<'_>,
        len: usize,
        mut fill: impl FnMut(usize, &mut [T]) -> PyResult<()>,
    ) -> PyResult<Self> {
        let mut samples = Self(Vec::new());
        let values = &mut samples.0;
        let refusal = |_| PyMemoryError::new_err(format!("no memory for {len} values"));
        values.try_reserve_exact(len).map_err(refusal)?;
        // What `fill` needs beside the array.
        memory::ask("the samples", 32 * len.min(4 * CHUNK))?;
        for start in (0..len.max(1)).step_by(CHUNK) {
            py.check_signals()?;
            values.resize(len.min(start + CHUNK), T::default());
            fill(start, &mut values[start..])?;
        }
        Ok(samples)
    }

    pub fn keep(mut self) -> Vec<T> {
        std::mem::take(&mut self.0)
    }
}

impl<T: DefaultIsZeroes> Drop for Samples<T> {
    fn drop(&mut self) {
        // As fast as `memset`, unlike a volatile write of each value.
        self.0.fill(T::default());
        zeroize::optimization_barrier(&self.0[..]);
    }
}

/// A copy of a one-dimensional array, converted to `T`.
pub fn copy<T: Plain>(array: &Bound<'_, PyAny>) -> PyResult<Zeroizing<Vec<T>>> {
    let (py, numpy) = (array.py(), numpy(array.py())?);
    if let Some(values) = array
        .cast::<PyArray1<T>>()
        .ok()
        .and_then(|a| a.to_vec().ok())
    {
        return Ok(Zeroizing::new(values));
    }
    let plain = numpy.call_method1("array", (array, numpy::dtype::<T>(py)))?;
    Ok(Zeroizing::new(plain.cast::<PyArray1<T>>()?.to_vec()?))
}

pub fn range(py: Python<'_>, start: usize, len: usize) -> Bound<'_, PySlice> {
    PySlice::new(py, start as isize, (start + len) as isize, 1)
}

/// A sequence, or a one-dimensional array, of integers.
pub struct IntegerList<'py> {
    name: &'static str,
    source: Bound<'py, PyAny>,
    /// numpy's letter for the kind of its items.
    kind: u8,
    pub len: usize,
}

/// A copy of part of an [`IntegerList`].
pub enum Integers {
    Signed(Zeroizing<Vec<i64>>),
    Unsigned(Zeroizing<Vec<u64>>),
    /// Reduced modulo q, each in the width that was asked for.
    Residues(Zeroizing<Vec<u64>>),
}

impl<'py> IntegerList<'py> {
    pub fn new(name: &'static str, source: &Bound<'py, PyAny>) -> PyResult<Self> {
        let (numpy, mut source) = (numpy(source.py())?, source.clone());
        let is_array = source.is_instance_of::<PyUntypedArray>();
        if !is_array && source.hasattr(pyo3::intern!(source.py(), "__array__"))? {
            source = numpy.call_method1("asarray", (source,))?;
        }
        let kind = match source.cast::<PyUntypedArray>() {
            Ok(array) => array_kind(name, array)?,
            Err(_) if is_list_like(&source) => b'O',
            Err(_) => {
                return Err(integers::wrong_type(
                    name,
                    "a list or array of integers",
                    &source,
                ));
            }
        };
        let too_long = |_| PyValueError::new_err(format!("there are too many {name} to count"));
        let len = source.len().map_err(too_long)?;
        Ok(Self {
            name,
            source,
            kind,
            len,
        })
    }

    /// The `len` integers from `start`. Any past 64 bits make them all residues of `width` words.
    pub fn read(&self, start: usize, len: usize, q: &Natural, width: usize) -> PyResult<Integers> {
        let py = self.source.py();
        let part = || match len == self.len {
            true => Ok(self.source.clone()),
            false => self.source.get_item(range(py, start, len)),
        };
        match self.kind {
            b'i' | b'b' => return Ok(Integers::Signed(copy(&part()?)?)),
            b'u' => return Ok(Integers::Unsigned(copy(&part()?)?)),
            _ => {}
        }
        let name = format!("each of the {}", self.name);
        let items = (start..start + len).map(|i| integers::index(&name, &self.source.get_item(i)?));
        let items = items.collect::<PyResult<Vec<_>>>()?;
        let mut small = Zeroizing::new(Vec::with_capacity(len));
        small.extend(items.iter().map_while(|item| item.extract::<i64>().ok()));
        if small.len() == len {
            return Ok(Integers::Signed(small));
        }
        let (q, mut words) = (
            integers::from_natural(py, q)?,
            Zeroizing::new(vec![0; len * width]),
        );
        for (out, item) in words.chunks_mut(width).zip(items) {
            integers::write_words(out, &item.rem(&q)?)?;
        }
        Ok(Integers::Residues(words))
    }
}

fn array_kind(name: &str, array: &Bound<'_, PyUntypedArray>) -> PyResult<u8> {
    let (dtype, dimensions) = (array.dtype(), array.ndim());
    if !b"iubO".contains(&dtype.kind()) && !array.is_empty() {
        let message = format!("{name} must be integers, not {dtype}");
        return Err(PyTypeError::new_err(message));
    }
    if dimensions != 1 {
        let message = format!("{name} must have one dimension, not {dimensions}");
        return Err(PyValueError::new_err(message));
    }
    Ok(dtype.kind())
}

/// Bytes are more likely an encoding than a list of small integers.
fn is_list_like(value: &Bound<'_, PyAny>) -> bool {
    value.cast::<PySequence>().is_ok()
        && !value.is_instance_of::<PyString>()
        && !value.is_instance_of::<PyBytes>()
        && !value.is_instance_of::<PyByteArray>()
}
