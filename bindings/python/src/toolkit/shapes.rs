//! The shapes of matrices, and of the arrays and nested lists that they are made from.

use super::arrays::{self, IntegerList, Integers};
use super::classes::{Matrix, Poly};
use super::{argument, ring, work};
use crate::errors::OrRaise;
use crate::memory;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use quincunx::Ring;
use quincunx::matrix::Shape;

pub fn dimensions(shape: Shape) -> Vec<usize> {
    match shape {
        Shape::Vector(len) => vec![len],
        Shape::Matrix(rows, columns) => vec![rows, columns],
    }
}

pub fn of(dimensions: &[usize]) -> Option<Shape> {
    match *dimensions {
        [len] => Some(Shape::Vector(len)),
        [rows, columns] => Some(Shape::Matrix(rows, columns)),
        _ => None,
    }
}

pub fn group(value: &Bound<'_, PyAny>) -> PyResult<usize> {
    argument::unsigned("group", value)
}

pub fn rank(value: &Bound<'_, PyAny>) -> PyResult<usize> {
    argument::unsigned("rank", value)
}

/// The items of a list or a tuple.
pub fn items<'py>(value: &Bound<'py, PyAny>) -> Option<PyResult<Vec<Bound<'py, PyAny>>>> {
    (value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>()).then(|| value.extract())
}

/// From a length, or a tuple or list of one or two.
pub fn parse(size: &Bound<'_, PyAny>) -> PyResult<Shape> {
    let lengths = items(size).unwrap_or_else(|| Ok(vec![size.clone()]))?;
    let lengths = lengths
        .iter()
        .map(|length| argument::unsigned("size", length));
    let lengths = lengths.collect::<PyResult<Vec<_>>>()?;
    of(&lengths).ok_or_else(|| {
        PyValueError::new_err(format!(
            "size must have one or two dimensions, not {}",
            lengths.len()
        ))
    })
}

/// The same for a matrix of so many `entries`, where one length may be -1, for what is left.
pub fn parse_for(entries: usize, size: &Bound<'_, PyAny>) -> PyResult<Shape> {
    let mut lengths = items(size).unwrap_or_else(|| Ok(vec![size.clone()]))?;
    if let Some(open) = lengths
        .iter()
        .position(|length| matches!(length.extract(), Ok(-1)))
    {
        let other = lengths.get(usize::from(open == 0));
        let other: usize = other.map_or(Ok(1), |length| argument::unsigned("size", length))?;
        lengths[open] = (entries / other.max(1))
            .into_pyobject(size.py())?
            .into_any();
    }
    parse(PyTuple::new(size.py(), lengths)?.as_any())
}

/// An array's flat values, and its dimensions before the `last` ones, of which there are from `least` to two.
pub fn split<'py>(
    ring: &Ring,
    name: &'static str,
    array: &Bound<'py, PyAny>,
    least: usize,
    last: &[usize],
) -> PyResult<(IntegerList<'py>, Vec<usize>)> {
    let numpy = arrays::numpy(array.py())?;
    // numpy would turn a list of large ints into floats.
    let array = match items(array) {
        Some(_) => numpy.call_method1("array", (array, "object"))?,
        None => numpy.call_method1("asarray", (array,))?,
    };
    let shape = array.getattr("shape")?;
    let all: Vec<usize> = shape.extract()?;
    let Some(first) = all
        .strip_suffix(last)
        .filter(|first| (least..=2).contains(&first.len()))
    else {
        let last = Vec::from_iter(last.iter().map(usize::to_string)).join(", ");
        let alone = if least == 0 {
            format!("({last}), ")
        } else {
            String::new()
        };
        return Err(PyValueError::new_err(format!(
            "the {name} have the shape {shape}; expected {alone}(l, {last}) or (k, l, {last})"
        )));
    };
    // Flattening may copy it.
    let room = of(first).unwrap_or(Shape::Vector(1));
    memory::ask("the matrix", work::matrix_bytes(ring, room)?)?;
    Ok((
        IntegerList::new(name, &array.call_method0("ravel")?)?,
        first.to_vec(),
    ))
}

/// From integers whose shape ends in n, or from nested lists of elements.
pub fn matrix(ring: &Ring, source: &Bound<'_, PyAny>) -> PyResult<quincunx::Matrix> {
    if let Some((shape, entries)) = nested_elements(source)? {
        let elements = entries.iter().map(|entry| match entry.cast::<Poly>() {
            Ok(poly) => ring::check_same(ring, poly.get().0.ring()).map(|()| poly.clone()),
            Err(_) => Bound::new(source.py(), ring::constant(ring, "each entry", entry)?),
        });
        memory::ask("the matrix", work::matrix_bytes(ring, shape)?)?;
        let elements = elements.collect::<PyResult<Vec<_>>>()?;
        return quincunx::Matrix::from_entries(
            ring,
            shape,
            elements.iter().map(|poly| &poly.get().0),
        )
        .or_raise();
    }
    let (list, first) = split(ring, "coefficients", source, 1, &[ring.degree()])?;
    let (shape, width) = (
        of(&first).expect("one or two"),
        (ring.modulus().bits() + 1).div_ceil(64),
    );
    let (integers, owned) = (list.read(0, list.len, ring.modulus(), width)?, ring.clone());
    let make = move || match &integers {
        Integers::Signed(values) => quincunx::Matrix::from_coefficients(&owned, shape, values),
        Integers::Unsigned(values) => quincunx::Matrix::from_coefficients(&owned, shape, values),
        Integers::Residues(words) => quincunx::Matrix::from_words(&owned, shape, words, width),
    };
    work::on_matrix(source.py(), ring, shape, make)?.or_raise()
}

/// The shape and the entries of one or two levels of lists, if an entry is a `Poly`.
fn nested_elements<'py>(
    source: &Bound<'py, PyAny>,
) -> PyResult<Option<(Shape, Vec<Bound<'py, PyAny>>)>> {
    let level = |value: &Bound<'py, PyAny>| {
        let is_object_array = value
            .getattr("dtype")
            .is_ok_and(|dtype| dtype.eq("object").unwrap_or(false));
        match value.is_instance_of::<Matrix>() || is_object_array {
            true => Some(value.try_iter().and_then(Iterator::collect)),
            false => items(value),
        }
    };
    let has_element =
        |entries: &[Bound<'py, PyAny>]| entries.iter().any(PyAnyMethods::is_instance_of::<Poly>);
    let Some(outer) = level(source).transpose()? else {
        return Ok(None);
    };
    if has_element(&outer) {
        return Ok(Some((Shape::Vector(outer.len()), outer)));
    }
    let rows = outer
        .iter()
        .map(level)
        .collect::<Option<PyResult<Vec<Vec<_>>>>>()
        .transpose()?;
    let Some(rows) = rows.filter(|rows| rows.iter().any(|row| has_element(row))) else {
        return Ok(None);
    };
    if let Some(row) = rows.iter().find(|row| row.len() != rows[0].len()) {
        let message = format!(
            "the rows have {} and {} entries; expected one length",
            rows[0].len(),
            row.len()
        );
        return Err(PyValueError::new_err(message));
    }
    Ok(Some((
        Shape::Matrix(rows.len(), rows[0].len()),
        rows.concat(),
    )))
}
