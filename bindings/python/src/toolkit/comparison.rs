//! `==`, `!=` and truth for `Poly` and `NttPoly`.
//!
//! Python calls two objects unequal if neither knows the other. So an operand that may stand for the
//! same element gets the right answer or an error, and only an unrelated one is left to Python.

use super::arithmetic::{self, Element};
use super::classes::{NttPoly, Poly};
use super::{arrays, work};
use numpy::PyUntypedArray;
use numpy::prelude::*;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pyclass::CompareOp;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PySequence, PyString, PyType};
use quincunx::ring::Natural;

pub fn compare<T: Element>(
    left: &Bound<'_, T>,
    right: &Bound<'_, PyAny>,
    operator: CompareOp,
) -> PyResult<Py<PyAny>> {
    let py = left.py();
    if !matches!(operator, CompareOp::Eq | CompareOp::Ne) {
        return Ok(py.NotImplemented());
    }
    if let Some(is_equal) = equals(left.get(), right)? {
        return (is_equal == matches!(operator, CompareOp::Eq)).into_py_any(py);
    }
    if right.hasattr(pyo3::intern!(py, "__array__"))? {
        let numpy = arrays::numpy(py)?;
        let array = right.cast::<PyUntypedArray>();
        if array.is_ok_and(|array| array.dtype().kind() == b'O') {
            // In an array of its own, the element no longer makes numpy hand the operator back.
            let boxed = numpy.call_method1("array", (left, "object"))?;
            return Ok(right.rich_compare(boxed, operator)?.unbind());
        }
    } else if !may_stand_for_an_element(right)? {
        return Ok(py.NotImplemented());
    }
    Err(PyTypeError::new_err(format!(
        "cannot compare {class} with {}; expected {class}, an integer, or a numpy array of elements",
        right.get_type().name()?,
        class = T::CLASS
    )))
}

pub fn is_nonzero<T: Element>(py: Python<'_>, element: &T) -> PyResult<bool> {
    Ok(!equals_constant(py, element, &Natural::from_words(&[0]))?)
}

/// `None` if `right` is neither of the same class nor an integer.
fn equals<T: Element>(left: &T, right: &Bound<'_, PyAny>) -> PyResult<Option<bool>> {
    let (py, ring) = (right.py(), left.parent());
    let Ok(right) = right.cast::<T>() else {
        let scalar = arithmetic::scalar(right, ring)?;
        let answer = scalar.map(|scalar| equals_constant(py, left, &scalar));
        return answer.transpose();
    };
    let (right, other) = (right.get(), right.get().parent());
    if ring != other && look_alike(ring, other) {
        super::ring::check_same(ring, other)?;
    }
    work::run(py, work::cost(ring), || Some(left == right))
}

/// Rings that differ only in their method or polynomial have elements that look alike, and do not mix.
pub fn look_alike(a: &quincunx::Ring, b: &quincunx::Ring) -> bool {
    (a.degree(), a.modulus()) == (b.degree(), b.modulus())
}

fn equals_constant<T: Element>(py: Python<'_>, left: &T, scalar: &Natural) -> PyResult<bool> {
    let ring = left.parent();
    work::run(py, work::cost(ring), || {
        *left == T::one(ring).scaled(scalar)
    })
}

/// An element in the other domain, a number, or a sequence, such as coefficients or an encoding.
pub fn may_stand_for_an_element(value: &Bound<'_, PyAny>) -> PyResult<bool> {
    static NUMBER: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    Ok(value.is_instance_of::<Poly>()
        || value.is_instance_of::<NttPoly>()
        || (value.cast::<PySequence>().is_ok() && !value.is_instance_of::<PyString>())
        || value.is_instance(NUMBER.import(value.py(), "numbers", "Number")?)?)
}
