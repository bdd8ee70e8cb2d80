//! `+`, `-`, `*` and `==` on a matrix, entry by entry, with numpy's broadcasting.

use super::arithmetic::{self, Operator};
use super::classes::{Matrix as Wrapper, Poly};
use super::{comparison, ring, shapes, work};
use crate::errors::OrRaise;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use quincunx::matrix::Shape;
use quincunx::{Error, Matrix};

fn as_row(shape: Shape) -> [usize; 2] {
    let dimensions = shapes::dimensions(shape);
    [
        if dimensions.len() == 2 {
            dimensions[0]
        } else {
            1
        },
        dimensions[dimensions.len() - 1],
    ]
}

/// The shape that both stretch to, if there is one.
fn common(a: Shape, b: Shape) -> Option<Shape> {
    let join = |x: usize, y: usize| (x == y || y == 1).then_some(x).or((x == 1).then_some(y));
    let ([a_rows, a_columns], [b_rows, b_columns]) = (as_row(a), as_row(b));
    let (rows, columns) = (join(a_rows, b_rows)?, join(a_columns, b_columns)?);
    Some(match (a, b) {
        (Shape::Vector(_), Shape::Vector(_)) => Shape::Vector(columns),
        _ => Shape::Matrix(rows, columns),
    })
}

fn stretch(matrix: Matrix, shape: Shape) -> Result<Matrix, Error> {
    if matrix.shape() == shape {
        return Ok(matrix);
    }
    let ([own_rows, own_columns], [rows, columns]) = (as_row(matrix.shape()), as_row(shape));
    let is_vector = matches!(matrix.shape(), Shape::Vector(_));
    let place = move |i: usize, j: usize| {
        if is_vector {
            (j % own_columns, 0)
        } else {
            (i % own_rows, j % own_columns)
        }
    };
    let places = (0..rows).flat_map(move |i| (0..columns).map(move |j| place(i, j)));
    matrix.select(shape, places.take(shape.entries()))
}

/// A matrix, an element or an integer, as a matrix over the ring of `left`.
fn operand(left: &Matrix, right: &Bound<'_, PyAny>) -> PyResult<Option<Matrix>> {
    if right.is_instance_of::<Wrapper>() || right.is_instance_of::<Poly>() {
        let right = Wrapper::operand("the operand", right)?;
        return ring::check_same(left.ring(), right.ring()).map(|()| Some(right));
    }
    work::ask_for_elements(work::cost(left.ring()))?;
    Ok(arithmetic::scalar(right, left.ring())?.map(|scalar| (left.ring().one() * &scalar).into()))
}

pub fn apply(left: &Matrix, operator: Operator, right: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
    let (py, ring, a) = (right.py(), left.ring(), left.clone());
    if operator == Operator::Multiply
        && let Some(scalar) = arithmetic::scalar(right, ring)?
    {
        return Wrapper(work::on_matrix(py, ring, left.shape(), move || {
            a * &scalar
        })?)
        .into_py_any(py);
    }
    let Some(b) = operand(left, right)? else {
        return Ok(py.NotImplemented());
    };
    if operator == Operator::Multiply && right.is_instance_of::<Poly>() {
        let product = work::on_scaling(py, left, move || &b.entry(0, 0)? * a)?;
        return Wrapper(product.or_raise()?).into_py_any(py);
    }
    // The library names the shapes that do not fit.
    let shape = common(a.shape(), b.shape());
    let combine = move || {
        let (a, b) = match shape {
            Some(shape) => (stretch(a, shape)?, stretch(b, shape)?),
            None => (a, b),
        };
        match operator {
            Operator::Add => a + b,
            Operator::Subtract => a - b,
            Operator::SubtractFrom => b - a,
            Operator::Multiply => a.mul_entries(&b),
        }
    };
    Wrapper(work::on_matrix(py, ring, shape.unwrap_or(left.shape()), combine)?.or_raise()?)
        .into_py_any(py)
}

/// Two matrices are equal if their shapes and entries are. An element or an integer must equal every entry.
pub fn equals(left: &Matrix, right: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
    let (py, a, is_matrix) = (right.py(), left.clone(), right.is_instance_of::<Wrapper>());
    if let Ok(other) = right.cast::<Wrapper>()
        && !comparison::look_alike(left.ring(), other.get().0.ring())
    {
        return false.into_py_any(py);
    }
    if let Some(b) = operand(left, right)? {
        let compare = move || {
            if is_matrix {
                a == b
            } else {
                stretch(b, a.shape()) == Ok(a)
            }
        };
        return work::on_matrix(py, left.ring(), left.shape(), compare)?.into_py_any(py);
    }
    if right.hasattr("__array__")? || comparison::may_stand_for_an_element(right)? {
        let name = right.get_type().name()?;
        return Err(PyTypeError::new_err(format!(
            "cannot compare a Matrix with {name}; expected a Matrix, a Poly or an integer"
        )));
    }
    Ok(py.NotImplemented())
}
