//! `Rng` and its samplers.

use super::argument::AnyGaussian;
use super::arrays::{self, CHUNK, Samples, Shape};
use super::shared_rng::SharedRng;
use super::{Recipe, argument, integers, work};
use crate::bytes::{self, Bytes};
use crate::errors::OrRaise;
use crate::memory;
use numpy::PyUntypedArray;
use numpy::prelude::*;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat, PyInt, PyString, PyType};
use quincunx::ring::Natural;
use quincunx::sample::{FixedWeight, Gaussian, WideGaussian};
use zeroize::Zeroizing;

/// A cryptographic random generator, with constant-time samplers.
///
/// `Rng()` is seeded by the system, and gives new output after a fork or unpickling.
/// `Rng(seed)` takes 32 bytes, or for experiments only an int below 2^64, which can be guessed. The
/// same seed and calls give the same output on every CPU and in every release. A seeded generator
/// cannot be pickled: give each task the seed, to take a `child` of its own.
///
/// `cipher` is "aes256-ctr", "chacha20", "sha256" or "shake256". A sampler's `size` is a length
/// or a shape, of at most 2^28 values. Threads may share a generator, and take turns.
#[pyclass(frozen, module = "quincunx")]
pub struct Rng(SharedRng);

/// Gives `task` the caller's generator, or else one that the system seeds.
pub fn or_system<T>(
    rng: Option<&Rng>,
    task: impl FnOnce(&SharedRng) -> PyResult<T>,
) -> PyResult<T> {
    match rng {
        Some(rng) => task(&rng.0),
        None => task(&SharedRng::new(
            quincunx::Rng::from_system().or_raise()?,
            true,
        )),
    }
}

#[pymethods]
impl Rng {
    #[new]
    #[pyo3(signature = (seed = None, cipher = "aes256-ctr"))]
    fn new(seed: Option<&Bound<'_, PyAny>>, cipher: &str) -> PyResult<Self> {
        let cipher = argument::choice("cipher", cipher, &argument::CIPHERS)?;
        crate::memory::ask("a generator", 8 << 10)?;
        let rng = match seed {
            None => quincunx::Rng::from_system_with(cipher).or_raise()?,
            // An array has `__index__` too, and a numpy integer has a buffer.
            Some(seed) if seed.hasattr("__index__")? && !seed.hasattr("__len__")? => {
                quincunx::Rng::from_number_with(cipher, argument::unsigned("seed", seed)?)
            }
            Some(seed) => {
                let seed = Bytes::new(seed).map_err(|error| {
                    match error.is_instance_of::<PyTypeError>(seed.py()) {
                        true => PyTypeError::new_err(format!(
                            "seed must be an int or 32 bytes: {}",
                            error.value(seed.py())
                        )),
                        false => error,
                    }
                })?;
                quincunx::Rng::from_seed_with(cipher, bytes::exactly("seed", &seed)?)
            }
        };
        Ok(Self(SharedRng::new(rng, seed.is_none())))
    }

    /// The generator that `data` hashes to. `domain` names the use, and keeps two uses apart.
    #[staticmethod]
    #[pyo3(signature = (data, domain = None), text_signature = "(data, domain=b'')")]
    pub fn from_hash(py: Python<'_>, data: Bytes, domain: Option<Bytes>) -> PyResult<Self> {
        memory::ask("a generator", 8 << 10)?;
        let cost = (domain.as_deref().map_or(0, <[u8]>::len) + data.len()) / 8;
        let hash = move || quincunx::Rng::from_hash(&data, domain.as_deref().unwrap_or(&[]));
        let rng = work::interruptible(py, cost, 0, hash)?;
        Ok(Self(SharedRng::new(rng, false)))
    }

    /// The name of the cipher that expands the seed.
    #[getter]
    fn cipher(&self) -> &'static str {
        let named = argument::CIPHERS
            .iter()
            .find(|named| named.1 == self.0.cipher);
        named.map_or("", |named| named.0)
    }

    /// An independent generator for a thread or a task.
    ///
    /// `index` is a number below 2^64, or a name. The child depends on the seed and `index` alone,
    /// so use each once.
    fn child(&self, index: &Bound<'_, PyAny>) -> PyResult<Self> {
        let py = index.py();
        crate::memory::ask("a generator", 8 << 10)?;
        let child = if let Ok(name) = index.cast::<PyString>() {
            let name = name.to_cow()?;
            self.0
                .draw(py, name.len() / 8, |rng| Ok(rng.named_child(&name)))?
        } else if index.hasattr("__index__")? {
            let index = argument::unsigned("index", index)?;
            self.0.draw(py, 0, |rng| Ok(rng.child(index)))?
        } else {
            return Err(integers::wrong_type("index", "an integer or a str", index));
        };
        Ok(Self(SharedRng::new(child, self.0.is_from_system)))
    }

    /// The next `length` bytes of the stream.
    fn bytes<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = argument::length)] length: usize,
    ) -> PyResult<Bound<'py, PyBytes>> {
        PyBytes::new_with(py, Shape::new(vec![length])?.len, |bytes| {
            bytes.chunks_mut(8 * CHUNK).try_for_each(|out| {
                py.check_signals()?;
                self.0.draw(py, out.len() / 8, |rng| {
                    rng.fill_bytes(out);
                    Ok(())
                })
            })
        })
    }

    /// Uniform integers in [0, q): int64 if q is below 2^63, and otherwise Python ints.
    fn uniform<'py>(
        &self,
        size: &Bound<'py, PyAny>,
        q: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, shape, q) = (size.py(), Shape::parse(size)?, integers::modulus(q, 1024)?);
        if !arrays::fits_int64(&q) {
            return shape.reshape(self.uniform_ints(py, shape.len, &q)?);
        }
        let words = Samples::new(py, shape.len, |_, out| {
            self.0
                .draw(py, out.len(), |rng| rng.fill_uniform(out, q.words()[0]))
        })?;
        let values = words.keep().into_iter().map(u64::cast_signed).collect();
        shape.reshape(arrays::from_vec(py, values)?)
    }

    /// Centered binomial integers in [-eta, eta], of variance eta / 2. `eta` is from 1 to 32.
    fn binomial<'py>(
        &self,
        size: &Bound<'py, PyAny>,
        #[pyo3(from_py_with = argument::eta)] eta: u32,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = size.py();
        Shape::parse(size)?.fill(py, |_, out| {
            self.0
                .draw(py, out.len(), |rng| rng.fill_binomial(out, eta))
        })
    }

    /// -1, 0 and 1, with equal probability.
    fn ternary<'py>(&self, size: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        self.sample(size, quincunx::Rng::fill_ternary)
    }

    /// Uniform reals in [0, 1), as float64. Each is a multiple of 2^-53.
    fn random<'py>(&self, size: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        self.sample(size, quincunx::Rng::fill_random)
    }

    /// Real standard normals, as float64. Rounding one does not give a discrete Gaussian.
    fn normal<'py>(&self, size: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        self.sample(size, quincunx::Rng::fill_normal)
    }

    /// Discrete Gaussians, as int64: z has weight exp(-(z - center)^2 / (2 sigma^2)).
    ///
    /// `sigma` is a public standard deviation, from 1 to 2^46, and `center` is at most 2^50 in size.
    /// Each is a number, or an array that broadcasts to `size`.
    ///
    /// For flooding, a single `sigma` may go up to 2^4096, with no `center`. From 2^59 on, the
    /// samples are Python ints.
    #[pyo3(signature = (size, sigma = None, center = None), text_signature = "($self, size, sigma=3.2, center=0.0)")]
    fn gaussian<'py>(
        &self,
        size: &Bound<'py, PyAny>,
        sigma: Option<&Bound<'py, PyAny>>,
        center: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = size.py();
        let gaussian = match sigma {
            None => Gaussian::new(3.2).or_raise()?,
            Some(sigmas) if is_array(sigmas)? => return self.gaussians(size, sigmas, center),
            Some(sigma) => match argument::gaussian(sigma)? {
                AnyGaussian::Narrow(gaussian) => gaussian,
                AnyGaussian::Wide(wide) if center.is_none() => return self.flood(size, &wide),
                AnyGaussian::Wide(_) => {
                    return Err(PyValueError::new_err(
                        "with a center, sigma must be at most 2^46; add the center to the samples",
                    ));
                }
            },
        };
        // The path depends on the centre's type, never on its value, which may be secret.
        let Some(center) = center else {
            return self.sample(size, |rng, out| gaussian.fill(out, rng));
        };
        let shape = Shape::parse(size)?;
        if center.is_instance_of::<PyFloat>() || center.is_instance_of::<PyInt>() {
            let center = argument::real("center", center)?;
            return shape.fill(py, |_, out| {
                self.0
                    .draw(py, out.len(), |rng| gaussian.fill_at(out, center, rng))
            });
        }
        let centers = flat_reals("center", center, &shape)?;
        shape.fill(py, |start, out| {
            let centers = arrays::copy(&centers.get_item(arrays::range(py, start, out.len()))?)?;
            self.0.draw(py, out.len(), |rng| {
                gaussian.fill_around(out, &centers, rng)
            })
        })
    }

    /// `length` int64 values, of which exactly `weight` are 1 and the others 0.
    ///
    /// `negatives` of the ones become -1, or with `random_signs` each does with probability 1/2.
    /// `method` is "repeated-and" or "sorting", to length 2^24, or "rejection" or "shuffle", to
    /// 2^16. Only sorting's time is independent of the seed: use it if an attacker can influence that.
    #[pyo3(signature = (length, weight, method = "repeated-and", *, negatives = 0, random_signs = false))]
    fn fixed_weight<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = argument::length)] length: usize,
        #[pyo3(from_py_with = argument::weight)] weight: usize,
        method: &str,
        #[pyo3(from_py_with = argument::negatives)] negatives: usize,
        random_signs: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let sampler =
            FixedWeight::new(length, weight, argument::weight_method(method)?).or_raise()?;
        let signs = argument::signs(random_signs, negatives)?;
        // Sorting needs the most: a key for each place, padded to a power of two.
        let string = self
            .0
            .draw_interruptibly(py, length, 24 * length, move |rng| {
                sampler.ternary(signs, rng).map(Zeroizing::new)
            })?;
        Shape::new(vec![length])?.fill(py, |start, out: &mut [i64]| {
            for (out, &value) in out.iter_mut().zip(&string[start..]) {
                *out = value.into();
            }
            Ok(())
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Recipe<'py, (Option<u8>, &'static str)> {
        if !self.0.is_from_system {
            return Err(PyTypeError::new_err(
                "cannot pickle or copy a seeded Rng, since both would give the same output; \
                 send the seed and an index, and use Rng(seed).child(index)",
            ));
        }
        Ok((PyType::new::<Self>(py).into_any(), (None, self.cipher())))
    }

    fn __repr__(&self) -> String {
        let source = if self.0.is_from_system {
            "the system"
        } else {
            "the caller"
        };
        format!("<quincunx.Rng: {}, seeded by {source}>", self.cipher())
    }
}

impl Rng {
    fn sample<'py, T: arrays::Plain>(
        &self,
        size: &Bound<'py, PyAny>,
        fill: impl Fn(&mut quincunx::Rng, &mut [T]) + Sync,
    ) -> PyResult<Bound<'py, PyAny>> {
        Shape::parse(size)?.fill(size.py(), |_, out| {
            self.0.draw(size.py(), out.len(), |rng| {
                fill(rng, out);
                Ok(())
            })
        })
    }

    /// Gaussians with a deviation for each.
    fn gaussians<'py>(
        &self,
        size: &Bound<'py, PyAny>,
        sigmas: &Bound<'py, PyAny>,
        center: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, shape) = (size.py(), Shape::parse(size)?);
        let zero = PyFloat::new(py, 0.0).into_any();
        let sigmas = flat_reals("sigma", sigmas, &shape)?;
        let centers = flat_reals("center", center.unwrap_or(&zero), &shape)?;
        shape.fill(py, |start, out| {
            let range = arrays::range(py, start, out.len());
            let sigmas = arrays::copy(&sigmas.get_item(&range)?)?;
            let centers = arrays::copy(&centers.get_item(&range)?)?;
            // A deviation of its own costs a sample a table and a whole group of trials.
            self.0.draw(py, 16 * out.len(), |rng| {
                rng.fill_gaussians(out, &sigmas, &centers)
            })
        })
    }

    fn flood<'py>(
        &self,
        size: &Bound<'py, PyAny>,
        gaussian: &WideGaussian,
    ) -> PyResult<Bound<'py, PyAny>> {
        // Whole batches of the sampler's, so that the pieces add up to one call.
        const PIECE: usize = 1 << 10;
        let (py, shape, width) = (size.py(), Shape::parse(size)?, gaussian.words());
        let draw = |count: usize| {
            let mut words = Zeroizing::new(vec![0; count * width]);
            self.0.draw(py, words.len(), |rng| {
                gaussian.fill(&mut words, rng);
                Ok(())
            })?;
            PyResult::Ok(words)
        };
        if width == 1 {
            return shape.fill(py, |_, out: &mut [i64]| {
                let words = draw(out.len())?;
                for (out, word) in out.iter_mut().zip(words.iter()) {
                    *out = word.cast_signed();
                }
                Ok(())
            });
        }
        memory::check_limit("the array", shape.len.saturating_mul(40 + 9 * width))?;
        memory::ask("the array", arrays::ints_size(shape.len + PIECE, width))?;
        let array = arrays::numpy(py)?.call_method1("empty", (shape.len, "object"))?;
        for start in (0..shape.len).step_by(PIECE) {
            py.check_signals()?;
            let count = PIECE.min(shape.len - start);
            let values = integers::split(py, &draw(count)?, width, true)?;
            array.set_item(arrays::range(py, start, count), values)?;
        }
        shape.reshape(array)
    }

    /// The library draws numbers of many words only as the coefficients of a ring element.
    fn uniform_ints<'py>(
        &self,
        py: Python<'py>,
        len: usize,
        q: &Natural,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (n, width) = (len.next_power_of_two().clamp(2, 1 << 10), q.words().len());
        memory::check_limit("the array", len.saturating_mul(40 + 9 * width))?;
        let ring_size = (work::RING_BYTES + work::ELEMENT_BYTES) * n * width;
        memory::ask("the array", arrays::ints_size(len, width) + ring_size)?;
        let ring = py
            .detach(|| quincunx::Ring::with_modulus(n, q))
            .or_raise()?;
        let array = arrays::numpy(py)?.call_method1("empty", (len, "object"))?;
        for start in (0..len).step_by(n) {
            py.check_signals()?;
            let draw = |rng: &mut _| Ok(Zeroizing::new(ring.uniform(rng).coefficients()));
            let (words, count) = (self.0.draw(py, n * width, draw)?, n.min(len - start));
            let values = integers::split(py, &words[..count * width], width, false)?;
            array.set_item(arrays::range(py, start, count), values)?;
        }
        Ok(array)
    }
}

fn is_array(value: &Bound<'_, PyAny>) -> PyResult<bool> {
    if value.is_instance_of::<PyFloat>() || value.is_instance_of::<PyInt>() {
        return Ok(false);
    }
    arrays::numpy(value.py())?
        .call_method1("ndim", (value,))?
        .gt(0)
}

/// `value`, broadcast to `shape` and flattened.
fn flat_reals<'py>(
    name: &str,
    value: &Bound<'py, PyAny>,
    shape: &Shape,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, numpy) = (value.py(), arrays::numpy(value.py())?);
    let array = numpy
        .call_method1("asarray", (value,))?
        .cast_into::<PyUntypedArray>()?;
    if !b"fiub".contains(&array.dtype().kind()) {
        let message = format!("{name} must hold real numbers, not {}", array.dtype());
        return Err(PyTypeError::new_err(message));
    }
    let spread = numpy.call_method1("broadcast_to", (&array, &shape.dimensions));
    let spread = spread.map_err(|error| match error.is_instance_of::<PyValueError>(py) {
        true => PyValueError::new_err(format!(
            "{name} has the shape {:?}, which does not broadcast to the size {:?}",
            array.shape(),
            shape.dimensions
        )),
        false => error,
    })?;
    spread.call_method1("reshape", (-1,))
}
