//! `Trapdoor`, and its `Perturbation`.

use super::classes::{Poly, Ring};
use super::gadget::Gadget;
use super::poly;
use super::public_row::{self, PublicRow};
use super::rng::{self, Rng};
use super::{Recipe, argument, arrays, work};
use crate::bytes::{self, Bytes};
use crate::errors::OrRaise;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};
use quincunx::trapdoor::{MAX_SIZE, Noise, Parameters};
use std::hash::{DefaultHasher, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

/// A public row A of k + 2 ring elements, with a secret that finds short x with A x = u.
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
    /// Makes a trapdoor over `ring`, for the gadget of `base`.
    ///
    /// The secret is Gaussian of deviation `noise_sigma` (4.578 by default), or else centered
    /// binomial in [-noise_eta, noise_eta]. `sigma` is a preimage's deviation: by default the least
    /// that 99% of secrets fit. The library does not judge the security of your parameters.
    #[classmethod]
    #[pyo3(signature = (ring, base = 2, rng = None, *, sigma = None, noise_sigma = None, noise_eta = None))]
    fn generate(
        class: &Bound<'_, PyType>,
        ring: &Ring,
        #[pyo3(from_py_with = argument::base)] base: u64,
        rng: Option<&Rng>,
        sigma: Option<&Bound<'_, PyAny>>,
        noise_sigma: Option<&Bound<'_, PyAny>>,
        noise_eta: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let (ring, mut parameters) = (ring.0.clone(), Parameters::new(base));
        if let Some(sigma) = sigma {
            parameters = parameters.with_sigma(argument::sigma(sigma)?);
        }
        if let Some(noise) = noise(noise_sigma, noise_eta)? {
            parameters = parameters.with_noise(noise);
        }
        let gadget = quincunx::Gadget::with_modulus(ring.modulus(), base).or_raise()?;
        let k = gadget.digit_count();
        // The library refuses a larger one.
        let is_allowed = k * work::cost(&ring) <= MAX_SIZE;
        let bytes = if is_allowed {
            work::list_bytes(&ring, k + 2)
        } else {
            0
        };
        let cost = work::cost(&ring) * (k + 2);
        let generate = move |rng: &mut _| quincunx::Trapdoor::generate(&ring, &parameters, rng);
        let trapdoor = rng::or_system(rng, |rng| {
            rng.draw_interruptibly(class.py(), cost, bytes, generate)
        })?;
        Ok(Self(Arc::new(trapdoor)))
    }

    /// A: a new list of its k + 2 elements, of which the first is 1.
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

    /// The secret, as an int64 array of shape (2, k, n): e, then r. It is wiped when freed.
    ///
    /// A[i + 2] = base^i - (A[1] r[i] + e[i]).
    fn secret<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let gather = |trapdoor: &quincunx::Trapdoor| {
            let [e, r] = trapdoor.secret();
            let len = 2 * e.len() * trapdoor.ring().degree();
            let mut all = arrays::Samples::<i64>(Vec::with_capacity(len));
            for element in e.iter().chain(&r) {
                all.0.extend(&arrays::Samples(element.centered()?).0);
            }
            Ok(all)
        };
        let secret = self.run(py, gather)?.or_raise()?;
        arrays::from_vec(py, secret.keep())?
            .call_method1("reshape", (2, -1, self.0.ring().degree()))
    }

    /// A short x with A x = u: k + 2 elements, whose coefficients are Gaussian of deviation `sigma`.
    ///
    /// Given `extension`, a list B of elements, it solves [A | B] x = u. Two different preimages of
    /// one target give a short vector of A's kernel, so a scheme must salt its targets.
    #[pyo3(signature = (u, rng = None, *, extension = None))]
    fn preimage(
        &self,
        py: Python<'_>,
        u: &Poly,
        rng: Option<&Rng>,
        extension: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Vec<Poly>> {
        let (trapdoor, u, ring) = (self.0.clone(), u.copy()?, self.0.ring());
        let b = extension.map_or(Ok(Vec::new()), |b| poly::copies("extension", b, ring))?;
        let cost = public_row::cost(trapdoor.public_row()) + b.len() * work::cost(ring);
        let bytes = work::list_bytes(ring, trapdoor.gadget().digit_count() + 2 + b.len());
        let sample = move |rng: &mut _| trapdoor.preimage_extended(&b, &u, rng);
        rng::or_system(rng, |rng| rng.draw_interruptibly(py, cost, bytes, sample)).map(poly::wrap)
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
