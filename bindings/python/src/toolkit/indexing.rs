//! `matrix[key]`, with numpy's rules. An index is public.

use super::classes::{Matrix, Poly};
use super::{arrays, integers, shapes, work};
use crate::errors::OrRaise;
use crate::memory;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt, PySlice, PyTuple};
use quincunx::matrix::Shape;
use std::sync::Arc;

/// What an index picks along one axis.
#[derive(Clone, Copy)]
struct Axis {
    start: isize,
    step: isize,
    /// None for an integer, which takes the axis away.
    len: Option<usize>,
}

impl Axis {
    fn all(len: usize) -> Self {
        Self {
            start: 0,
            step: 1,
            len: Some(len),
        }
    }

    /// None for anything but a plain integer or a slice.
    fn of(key: &Bound<'_, PyAny>, len: usize) -> PyResult<Option<Self>> {
        if let Ok(slice) = key.cast::<PySlice>() {
            let picked = slice.indices(len as isize)?;
            return Ok(Some(Self {
                start: picked.start,
                step: picked.step,
                len: Some(picked.slicelength),
            }));
        }
        if !key.is_instance_of::<PyInt>() || key.is_instance_of::<PyBool>() {
            return Ok(None);
        }
        Ok(Some(Self {
            start: position(key, len)? as isize,
            step: 0,
            len: None,
        }))
    }

    fn places(self) -> impl Iterator<Item = usize> + Clone {
        (0..self.len.unwrap_or(1) as isize).map(move |i| (self.start + i * self.step) as usize)
    }
}

/// An integer index, which counts from the end if it is negative.
pub fn position(key: &Bound<'_, PyAny>, len: usize) -> PyResult<usize> {
    let index = integers::index("an index", key)?.extract::<isize>().ok();
    let place = index.map(|index| {
        if index < 0 {
            len.wrapping_add_signed(index)
        } else {
            index as usize
        }
    });
    place.filter(|&place| place < len).ok_or_else(|| {
        PyIndexError::new_err(format!(
            "the index is out of range; expected one from -{len} to below {len}"
        ))
    })
}

pub fn index(matrix: &quincunx::Matrix, key: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
    let (py, dimensions) = (key.py(), shapes::dimensions(matrix.shape()));
    let keys = key
        .cast::<PyTuple>()
        .map_or_else(|_| vec![key.clone()], |keys| keys.iter().collect());
    if keys.len() <= dimensions.len() {
        let axis = |(i, &len)| {
            keys.get(i)
                .map_or(Ok(Some(Axis::all(len))), |key| Axis::of(key, len))
        };
        // Any other kind of key, such as `...`, may change which axis a later integer is for.
        let axes = dimensions
            .iter()
            .enumerate()
            .map(axis)
            .map(Result::transpose)
            .collect::<Option<PyResult<Vec<_>>>>();
        if let Some(axes) = axes.transpose()? {
            let (rows, columns) = (axes[0], axes.get(1).copied().unwrap_or(Axis::all(1)));
            let places = rows
                .places()
                .flat_map(move |i| columns.places().map(move |j| (i, j)));
            return select(
                py,
                matrix,
                &Vec::from_iter(axes.iter().filter_map(|axis| axis.len)),
                places,
            );
        }
    }
    // numpy picks from a grid of the entries' numbers.
    let (numpy, width) = (arrays::numpy(py)?, dimensions.get(1).copied().unwrap_or(1));
    let grid = numpy
        .call_method1("arange", (matrix.shape().entries(),))?
        .call_method1("reshape", (dimensions,))?;
    let room = Shape::Vector(most_picked(&grid, &keys)?);
    let bytes = work::matrix_bytes(matrix.ring(), room)?;
    memory::ask("the matrix", bytes.saturating_add(24 * room.entries()))?;
    let picked = numpy.call_method1("asarray", (grid.get_item(key)?,))?;
    let numbers = Arc::new(arrays::copy::<u64>(&picked.call_method0("ravel")?)?);
    let places =
        (0..numbers.len()).map(move |i| (numbers[i] as usize / width, numbers[i] as usize % width));
    select(
        py,
        matrix,
        &picked.getattr("shape")?.extract::<Vec<usize>>()?,
        places,
    )
}

/// A bound on the entries that `keys` pick. Arrays of indices broadcast, so it may be far above the grid's.
fn most_picked<'py>(grid: &Bound<'py, PyAny>, keys: &[Bound<'py, PyAny>]) -> PyResult<usize> {
    let (py, numpy) = (grid.py(), arrays::numpy(grid.py())?);
    let (mut shapes, mut short_keys) = (Vec::new(), Vec::new());
    for key in keys {
        let array = numpy.call_method1("asarray", (key,))?;
        let is_indices = matches!(
            array.getattr("dtype")?.getattr("kind")?.extract()?,
            'i' | 'u'
        );
        if is_indices && array.getattr("size")?.gt(1)? {
            shapes.push(array.getattr("shape")?);
            short_keys.push(vec![0].into_bound_py_any(py)?);
        } else {
            short_keys.push(key.clone());
        }
    }
    let mismatch = |error: PyErr| PyIndexError::new_err(error.value(py).to_string());
    let lengths = numpy.call_method1("broadcast_shapes", PyTuple::new(py, shapes)?);
    let lengths: Vec<usize> = lengths.map_err(mismatch)?.extract()?;
    let each = numpy.call_method1("size", (grid.get_item(PyTuple::new(py, short_keys)?)?,))?;
    Ok(lengths
        .into_iter()
        .fold(each.extract()?, usize::saturating_mul))
}

fn select(
    py: Python<'_>,
    matrix: &quincunx::Matrix,
    dimensions: &[usize],
    mut places: impl Iterator<Item = (usize, usize)> + Clone + Send + 'static,
) -> PyResult<Py<PyAny>> {
    if dimensions.is_empty() {
        let (row, column) = places.next().expect("integers pick one entry");
        return Poly(
            work::run(py, work::cost(matrix.ring()), || matrix.entry(row, column))?.or_raise()?,
        )
        .into_py_any(py);
    }
    let too_many = || {
        PyIndexError::new_err(format!(
            "the index gives {} dimensions; expected at most two",
            dimensions.len()
        ))
    };
    let (shape, source): (Shape, _) =
        (shapes::of(dimensions).ok_or_else(too_many)?, matrix.clone());
    Matrix(
        work::on_matrix(py, matrix.ring(), shape, move || {
            source.select(shape, places.take(shape.entries()))
        })?
        .or_raise()?,
    )
    .into_py_any(py)
}
