//! The methods that `Poly` and `NttPoly` share.

/// The `#[pymethods]` of an element's class: its own, and then the shared ones. A class can have
/// only one such block.
macro_rules! element_methods {
    (impl $Class:ident { $($own:tt)* }) => {
        #[pymethods]
        impl $Class {
            $($own)*

            /// Its ring.
            #[getter]
            fn ring(&self) -> Ring {
                Ring(self.0.ring().clone())
            }

            /// f(x^k), for an odd public k. k = -1 gives the conjugate.
            fn automorphism(&self, py: Python<'_>, k: &Bound<'_, PyAny>) -> PyResult<Self> {
                let k = arithmetic::exponent(k, self.0.ring())?;
                self.run(py, |element| element.automorphism(k))?.map(Self).or_raise()
            }

            fn __add__(&self, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
                arithmetic::apply(self, Operator::Add, other)
            }

            fn __radd__(&self, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
                arithmetic::apply(self, Operator::Add, other)
            }

            fn __sub__(&self, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
                arithmetic::apply(self, Operator::Subtract, other)
            }

            fn __rsub__(&self, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
                arithmetic::apply(self, Operator::SubtractFrom, other)
            }

            fn __mul__(&self, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
                arithmetic::apply(self, Operator::Multiply, other)
            }

            fn __rmul__(&self, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
                arithmetic::apply(self, Operator::Multiply, other)
            }

            fn __neg__(&self, py: Python<'_>) -> PyResult<Self> {
                self.run(py, |element| -element).map(Self)
            }

            fn __richcmp__(
                this: &Bound<'_, Self>,
                other: &Bound<'_, PyAny>,
                operator: pyo3::pyclass::CompareOp,
            ) -> PyResult<Py<PyAny>> {
                super::comparison::compare(this, other, operator)
            }

            fn __bool__(&self, py: Python<'_>) -> PyResult<bool> {
                super::comparison::is_nonzero(py, self)
            }

            /// Makes numpy's integers leave `3 * element` to this class.
            #[classattr]
            fn __array_ufunc__() -> Option<u8> {
                None
            }

            fn __repr__(&self) -> String {
                let ring = ring::describe(self.0.ring());
                format!("<quincunx.{} of {ring}>", stringify!($Class))
            }
        }

        impl $Class {
            fn run<T: Send>(
                &self,
                py: Python<'_>,
                task: impl FnOnce(&quincunx::$Class) -> T + Send,
            ) -> PyResult<T> {
                work::run(py, work::cost(self.0.ring()), || task(&self.0))
            }
        }
    };
}
