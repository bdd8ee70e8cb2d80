//! `Trapdoor`, and its `Perturbation`.

use super::classes::{Matrix, Poly, Ring};
use super::estimate::Estimate;
use super::gadget::Gadget;
use super::poly;
use super::preimages::{self, Options, Preimages};
use super::public_row::{self, PublicRow};
use super::rng::{self, Rng};
use super::shared_rng::SharedRng;
use super::{Recipe, argument, ring, shapes, work};
use crate::bytes::{self, Bytes};
use crate::errors::OrRaise;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};
use quincunx::trapdoor::{MAX_SIZE, Noise, Parameters};
use std::hash::{DefaultHasher, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

/// A public matrix A = [A0 | G - A0 T] of d rows, with the secret T that finds short X with A X = U.
///
/// The secret is wiped when freed, and never printed. A pickle holds it, unencrypted.
#[pyclass(frozen, module = "quincunx")]
pub struct Trapdoor(Arc<quincunx::Trapdoor>);

/// The half of one preimage's work that needs no target, from `Trapdoor.perturbation`.
///
/// Sharing one would reveal the trapdoor, so it serves once, in one process, and cannot be copied.
#[pyclass(frozen, module = "quincunx")]
pub struct Perturbation(Mutex<Option<quincunx::trapdoor::Perturbation>>);

#[pymethods]
impl Perturbation {
    fn __reduce__(&self) -> PyResult<()> {
        Err(PyTypeError::new_err(
            "cannot pickle or copy a Perturbation, since using one twice reveals the trapdoor",
        ))
    }
}

#[pymethods]
impl Trapdoor {
    /// Makes a trapdoor over `ring`, for the gadget of `base`. A is `rank` by `rank` (k + 2).
    ///
    /// The secret is Gaussian of deviation `noise_sigma` (4.578 by default), or else centered
    /// binomial in [-noise_eta, noise_eta]. `sigma` is a preimage's deviation: by default the least
    /// that 99% of secrets fit. The library does not judge the security of your parameters.
    #[classmethod]
    #[pyo3(signature = (ring, base = 2, rng = None, *, rank = 1, sigma = None, noise_sigma = None, noise_eta = None))]
    #[allow(clippy::too_many_arguments)]
    fn generate(
        class: &Bound<'_, PyType>,
        ring: &Ring,
        #[pyo3(from_py_with = argument::base)] base: u64,
        rng: Option<&Rng>,
        #[pyo3(from_py_with = shapes::rank)] rank: usize,
        sigma: Option<&Bound<'_, PyAny>>,
        noise_sigma: Option<&Bound<'_, PyAny>>,
        noise_eta: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let (ring, mut parameters) = (ring.0.clone(), Parameters::new(base).with_rank(rank));
        if let Some(sigma) = sigma {
            parameters = parameters.with_sigma(argument::sigma(sigma)?);
        }
        if let Some(noise) = noise(noise_sigma, noise_eta)? {
            parameters = parameters.with_noise(noise);
        }
        let gadget = quincunx::Gadget::with_modulus(ring.modulus(), base).or_raise()?;
        let k = gadget.digit_count();
        let elements = public_row::elements((rank, rank.saturating_mul(2)), k);
        // The library refuses a larger one.
        let is_allowed = [rank, rank, k]
            .into_iter()
            .fold(work::cost(&ring), usize::saturating_mul)
            <= MAX_SIZE;
        let bytes = if is_allowed {
            work::list_bytes(&ring, elements)
        } else {
            0
        };
        let cost = work::cost(&ring)
            .saturating_mul(elements)
            .saturating_mul(rank);
        let generate = move |rng: &mut _| quincunx::Trapdoor::generate(&ring, &parameters, rng);
        let trapdoor = rng::or_system(rng, |rng| {
            rng.draw_interruptibly(class.py(), cost, bytes, generate)
        })?;
        Ok(Self(Arc::new(trapdoor)))
    }

    /// The trapdoor with A = [A0 | G - A0 T], for any d by m matrix `a0` and a short m by d k matrix `t`.
    ///
    /// `sigma` is a preimage's deviation. By default it is the least that T fits, and so tells T's
    /// operator norm to within 6%.
    #[classmethod]
    #[pyo3(signature = (a0, t, base = 2, *, sigma = None))]
    fn from_secret(
        class: &Bound<'_, PyType>,
        a0: &Matrix,
        t: &Matrix,
        #[pyo3(from_py_with = argument::base)] base: u64,
        sigma: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        ring::check_same(a0.0.ring(), t.0.ring())?;
        let (a0, t, sigma) = (
            a0.0.clone(),
            t.0.clone(),
            sigma.map(argument::sigma).transpose()?,
        );
        let (cost, bytes) = assembly(
            t.ring(),
            t.shape().entries(),
            shapes::dimensions(t.shape())[0],
        );
        let make = move || quincunx::Trapdoor::from_secret(&a0, &t, base, sigma).map(Arc::new);
        work::interruptible(class.py(), cost, bytes, make)?
            .map(Self)
            .or_raise()
    }

    /// A trapdoor for [A | B], where `b` is d by d k. It reveals nothing of this one.
    ///
    /// With a `tag` or an `extension`, A is the matrix that they give. `sigma` is the new trapdoor's: by
    /// default the least that 99% of new secrets fit, which is far wider than this one's.
    #[pyo3(signature = (b, rng = None, *, tag = None, extension = None, sigma = None, parallel = false))]
    fn delegate(
        &self,
        b: &Bound<'_, PyAny>,
        rng: Option<&Rng>,
        tag: Option<&Bound<'_, PyAny>>,
        extension: Option<&Bound<'_, PyAny>>,
        sigma: Option<&Bound<'_, PyAny>>,
        parallel: bool,
    ) -> PyResult<Self> {
        let (py, row, trapdoor) = (b.py(), self.0.public_row(), self.0.clone());
        let (b, options) = (
            preimages::matrix(row, "b", b)?,
            Options::new(row, [tag, extension, sigma], parallel)?,
        );
        let entries = options
            .rows
            .saturating_mul(row.rank() * row.gadget().digit_count());
        let (cost, bytes) = assembly(row.ring(), entries, options.rows);
        let make = move |rng: &mut _| trapdoor.delegate(&b, &options.library, rng).map(Arc::new);
        rng::or_system(rng, |rng| rng.draw_interruptibly(py, cost, bytes, make)).map(Self)
    }

    /// A = [A0 | G - A0 T], or with a `tag` H, [A0 | H G - A0 T].
    #[pyo3(signature = (tag = None))]
    fn matrix(&self, py: Python<'_>, tag: Option<&Bound<'_, PyAny>>) -> PyResult<Matrix> {
        public_row::matrix(py, self.0.public_row(), tag)
    }

    /// d: the number of A's rows.
    #[getter]
    fn rank(&self) -> usize {
        self.0.rank()
    }

    /// The cost of finding T from A. It takes A0 for uniform, and T's deviation from its coefficients.
    ///
    /// It is infinite if A says nothing of T, as in a delegated trapdoor, whose figure is its parent's.
    fn estimate_key_recovery(&self, py: Python<'_>) -> PyResult<Estimate> {
        self.run(py, |trapdoor| Estimate(trapdoor.estimate_key_recovery()))
    }

    /// The cost of finding a preimage of the usual norm without T.
    fn estimate_forgery(&self) -> Estimate {
        Estimate(self.0.estimate_forgery())
    }

    /// A: a new list of its elements, row by row.
    #[getter]
    fn public(&self, py: Python<'_>) -> PyResult<Vec<Poly>> {
        self.run(py, |trapdoor| poly::wrap(trapdoor.public_row().elements()))
    }

    /// A and its parameters, without the secret.
    fn public_row(&self, py: Python<'_>) -> PyResult<PublicRow> {
        self.run(py, |trapdoor| {
            PublicRow(Arc::new(trapdoor.public_row().clone()))
        })
    }

    /// The ring of A's elements.
    #[getter]
    fn ring(&self) -> Ring {
        Ring(self.0.ring().clone())
    }

    /// The gadget, which gives the base and k.
    #[getter]
    fn gadget(&self) -> Gadget {
        self.0.gadget().into()
    }

    /// The standard deviation of each coefficient of a preimage.
    #[getter]
    fn sigma(&self) -> f64 {
        self.0.sigma()
    }

    /// T, as an int64 array of shape (columns of A0, d k, n). It is wiped when freed.
    fn secret<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let rows = self.0.public_row().columns() - self.0.rank() * self.0.gadget().digit_count();
        secret_array(
            py,
            self.run(py, |trapdoor| trapdoor.secret_matrix().centered())?,
            rows,
            self.0.ring(),
        )
    }

    /// A short X with A @ X == u, whose coefficients are Gaussian of deviation `sigma`.
    ///
    /// `u` is a vector or a matrix of d rows. At rank 1 it may be a `Poly`, which gives a list. With an
    /// invertible d by d `tag` H and an `extension` B, the matrix is [A0 | H G - A0 T | B]. `sigma` is at
    /// or above the trapdoor's own. If `parallel`, it runs on all the machine's threads, with the same
    /// result.
    ///
    /// Two different preimages of one target give a short vector of A's kernel, so a scheme must salt
    /// its targets.
    #[pyo3(signature = (u, rng = None, *, tag = None, extension = None, sigma = None, parallel = false))]
    fn preimage(
        &self,
        u: &Bound<'_, PyAny>,
        rng: Option<&Rng>,
        tag: Option<&Bound<'_, PyAny>>,
        extension: Option<&Bound<'_, PyAny>>,
        sigma: Option<&Bound<'_, PyAny>>,
        parallel: bool,
    ) -> PyResult<Py<PyAny>> {
        let (py, row, element) = (u.py(), self.0.public_row(), u.cast::<Poly>().ok());
        let is_plain = !parallel && tag.or(extension).or(sigma).is_none();
        // The library then writes each element in its place.
        if let Some(u) = element.filter(|_| is_plain) {
            ring::check_same(row.ring(), u.get().0.ring())?;
            let (trapdoor, u) = (self.0.clone(), u.get().copy()?);
            let sample = move |rng: &mut _| trapdoor.preimage(&u, rng);
            let draw = |rng: &SharedRng| {
                rng.draw_interruptibly(py, public_row::cost(row), public_row::size(row), sample)
            };
            return poly::wrap(rng::or_system(rng, draw)?).into_py_any(py);
        }
        let u = Matrix::operand("u", u)?;
        let preimages = self.preimages(py, rng, tag, extension, sigma, parallel)?;
        let x = preimages.next(py, u)?;
        if element.is_none() {
            return Matrix(x).into_py_any(py);
        }
        let entries = (0..x.shape().entries()).map(|i| x.entry(i, 0).map(Poly));
        entries
            .collect::<Result<Vec<_>, _>>()
            .or_raise()?
            .into_py_any(py)
    }

    /// `preimage`, a block of columns at a time, so that memory does not grow with their number.
    #[pyo3(signature = (rng = None, *, tag = None, extension = None, sigma = None, parallel = false))]
    fn preimages(
        &self,
        py: Python<'_>,
        rng: Option<&Rng>,
        tag: Option<&Bound<'_, PyAny>>,
        extension: Option<&Bound<'_, PyAny>>,
        sigma: Option<&Bound<'_, PyAny>>,
        parallel: bool,
    ) -> PyResult<Preimages> {
        let options = Options::new(self.0.public_row(), [tag, extension, sigma], parallel)?;
        Preimages::new(py, &self.0, options, rng)
    }

    /// Does ahead of time, from the system's randomness, the part of a preimage that needs no target.
    fn perturbation(&self, py: Python<'_>) -> PyResult<Perturbation> {
        let perturbation = self.run(py, quincunx::Trapdoor::perturbation)?.or_raise()?;
        Ok(Perturbation(Mutex::new(Some(perturbation))))
    }

    /// `preimage`, from a perturbation made earlier, which it uses up.
    fn preimage_with(
        &self,
        py: Python<'_>,
        perturbation: &Perturbation,
        u: &Poly,
    ) -> PyResult<Vec<Poly>> {
        if u.0.ring() != self.0.ring() {
            return Err(quincunx::Error::DifferentRings).or_raise();
        }
        let u = u.copy()?;
        let taken = perturbation
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take();
        let used = || PyValueError::new_err("the perturbation has been used; make a new one");
        let perturbation = taken.ok_or_else(used)?;
        let x = self.run(py, move |trapdoor| trapdoor.preimage_with(perturbation, &u))?;
        x.map(poly::wrap).or_raise()
    }

    /// The parameters and the secret, in a format that every later release reads.
    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let bytes = self.run(py, quincunx::Trapdoor::to_bytes)?;
        bytes::to_python(py, &bytes)
    }

    /// Reads what `to_bytes` wrote. The result gives the same preimages as the original.
    #[classmethod]
    fn from_bytes(class: &Bound<'_, PyType>, data: Bytes) -> PyResult<Self> {
        let cost = data.len();
        // The library asks for the memory, once it has read the header.
        let read = move || quincunx::Trapdoor::from_bytes(&data);
        Ok(Self(Arc::new(
            work::interruptible(class.py(), cost, 0, read)?.or_raise()?,
        )))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Recipe<'py, (Bound<'py, PyBytes>,)> {
        Ok((
            py.get_type::<Self>().getattr("from_bytes")?,
            (self.to_bytes(py)?,),
        ))
    }

    /// The secrets are compared in constant time.
    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        let other = other.0.clone();
        self.run(py, move |trapdoor| {
            trapdoor.public_row() == other.public_row() && trapdoor.to_bytes() == other.to_bytes()
        })
    }

    /// Of what is public.
    fn __hash__(&self, py: Python<'_>) -> PyResult<u64> {
        self.run(py, |trapdoor| {
            let mut hasher = DefaultHasher::new();
            hasher.write(&trapdoor.public_row().to_bytes());
            hasher.finish()
        })
    }

    fn __repr__(&self) -> String {
        format!(
            "<quincunx.Trapdoor over {}>",
            public_row::describe(self.0.public_row())
        )
    }
}

impl Trapdoor {
    fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        task: impl FnOnce(&quincunx::Trapdoor) -> T + Send + 'static,
    ) -> PyResult<T> {
        let trapdoor = self.0.clone();
        let row = self.0.public_row();
        work::interruptible(
            py,
            public_row::cost(row),
            public_row::size(row),
            move || task(&trapdoor),
        )
    }
}

/// Coefficients as an array of shape (rows, columns, n), which is wiped when freed.
pub fn secret_array<'py>(
    py: Python<'py>,
    coefficients: Result<Vec<i64>, quincunx::Error>,
    rows: usize,
    ring: &quincunx::Ring,
) -> PyResult<Bound<'py, PyAny>> {
    super::coefficients::from_short(py, coefficients)?
        .call_method1("reshape", (rows, -1, ring.degree()))
}

/// The cost and the memory of making a trapdoor whose T has so many entries and rows.
fn assembly(ring: &quincunx::Ring, entries: usize, rows: usize) -> (usize, usize) {
    let elements = entries.saturating_add(rows.saturating_mul(rows));
    (
        elements.saturating_mul(rows).saturating_mul(ring.degree()),
        room(ring, elements),
    )
}

/// None for a trapdoor that the library refuses for its size.
fn room(ring: &quincunx::Ring, elements: usize) -> usize {
    match elements.saturating_mul(ring.degree()) <= 3 * MAX_SIZE {
        true => work::list_bytes(ring, elements),
        false => 0,
    }
}

fn noise(
    sigma: Option<&Bound<'_, PyAny>>,
    eta: Option<&Bound<'_, PyAny>>,
) -> PyResult<Option<Noise>> {
    Ok(match (sigma, eta) {
        (None, None) => None,
        (Some(sigma), None) => Some(Noise::Gaussian {
            sigma: argument::real("noise_sigma", sigma)?,
        }),
        (None, Some(eta)) => Some(Noise::Binomial {
            eta: argument::unsigned("noise_eta", eta)?,
        }),
        (Some(_), Some(_)) => {
            return Err(PyValueError::new_err(
                "give noise_sigma or noise_eta, not both",
            ));
        }
    })
}
