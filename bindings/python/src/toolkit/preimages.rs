//! The options of a trapdoor's calls, and `Preimages`.

use super::classes::{Matrix, Poly};
use super::rng::{self, Rng};
use super::{argument, poly, public_row, ring, work};
use crate::errors::OrRaise;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use quincunx::Trapdoor;
use quincunx::matrix::Shape;
use quincunx::trapdoor::{self, PublicRow};
use std::sync::{Arc, Mutex};

type Argument<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

pub struct Options {
    pub library: trapdoor::Options,
    /// The rows of a preimage.
    pub rows: usize,
    /// About the steps, and the most memory, that taking them in and sampling one column need.
    pub cost: usize,
    pub bytes: usize,
}

/// A matrix, or else an element or an integer, which stands for that multiple of the identity.
pub fn tag(row: &PublicRow, tag: &Bound<'_, PyAny>) -> PyResult<quincunx::Matrix> {
    let ring = row.ring();
    if let Ok(matrix) = tag.cast::<Matrix>() {
        return ring::check_same(ring, matrix.get().0.ring()).map(|()| matrix.get().0.clone());
    }
    let element = match tag.cast::<Poly>() {
        Ok(element) => element.get().copy()?,
        Err(_) => ring::constant(ring, "a tag that is no Matrix", tag)?.0,
    };
    ring::check_same(ring, element.ring())?;
    (quincunx::Matrix::identity(ring, row.rank()).or_raise()? * &element).or_raise()
}

/// A matrix, or else the elements of one row.
pub fn matrix(row: &PublicRow, name: &str, value: &Bound<'_, PyAny>) -> PyResult<quincunx::Matrix> {
    let ring = row.ring();
    if let Ok(matrix) = value.cast::<Matrix>() {
        return ring::check_same(ring, matrix.get().0.ring()).map(|()| matrix.get().0.clone());
    }
    let elements = poly::copies(name, value, ring)?;
    quincunx::Matrix::from_entries(ring, elements.len(), &elements).or_raise()
}

impl Options {
    pub fn new(
        row: &PublicRow,
        [given_tag, extension, sigma]: [Argument; 3],
        parallel: bool,
    ) -> PyResult<Self> {
        let (ring, rank) = (row.ring(), row.rank());
        let mut options = Self {
            library: trapdoor::Options::new(),
            rows: row.columns(),
            cost: public_row::cost(row),
            bytes: public_row::size(row),
        };
        if let Some(given) = given_tag {
            options.library = options.library.with_tag(&tag(row, given)?);
            options.cost = options
                .cost
                .saturating_add(rank.saturating_pow(3).saturating_mul(work::cost(ring)));
        }
        if let Some(extension) = extension {
            let b = matrix(row, "extension", extension)?;
            let entries = b.shape().entries();
            options.library = options.library.with_extension(&b);
            options.rows += entries / rank;
            options.cost = options
                .cost
                .saturating_add(entries.saturating_mul(work::cost(ring)));
            options.bytes = options
                .bytes
                .saturating_add(work::list_bytes(ring, entries));
        }
        if let Some(sigma) = sigma {
            options.library = options.library.with_sigma(argument::sigma(sigma)?);
        }
        if parallel {
            options.library = options.library.in_parallel();
        }
        Ok(options)
    }
}

/// Preimages, a block of columns at a time, from `Trapdoor.preimages`.
///
/// Side by side, its results are what one call of `Trapdoor.preimage` would give.
#[pyclass(frozen, module = "quincunx")]
pub struct Preimages {
    state: Arc<Mutex<trapdoor::Preimages<Arc<Trapdoor>>>>,
    trapdoor: Arc<Trapdoor>,
    options: Options,
}

impl Preimages {
    pub fn new(
        py: Python<'_>,
        trapdoor: &Arc<Trapdoor>,
        options: Options,
        rng: Option<&Rng>,
    ) -> PyResult<Self> {
        let (shared, library) = (trapdoor.clone(), options.library.clone());
        let start = move |rng: &mut _| trapdoor::Preimages::new(shared, &library, rng);
        let state = rng::or_system(rng, |rng| {
            rng.draw_interruptibly(py, options.cost, options.bytes, start)
        })?;
        Ok(Self {
            state: Arc::new(Mutex::new(state)),
            trapdoor: trapdoor.clone(),
            options,
        })
    }

    pub fn next(&self, py: Python<'_>, u: quincunx::Matrix) -> PyResult<quincunx::Matrix> {
        let (ring, state) = (self.trapdoor.ring(), self.state.clone());
        ring::check_same(ring, u.ring())?;
        let columns = if let Shape::Matrix(_, columns) = u.shape() {
            columns
        } else {
            1
        };
        let shape = Shape::Matrix(self.options.rows, columns);
        work::matrix_bytes(ring, shape)?;
        let bytes = self.options.bytes.saturating_add(shape.bytes(ring)[0]);
        let sample = move || Some(state.try_lock().ok()?.sample(&u));
        let x = work::interruptible(py, self.options.cost.saturating_mul(columns), bytes, sample)?;
        x.ok_or_else(|| PyRuntimeError::new_err("another call is still using these Preimages"))?
            .or_raise()
    }
}

#[pymethods]
impl Preimages {
    /// The preimages of the next columns: a vector, or a matrix with as many rows as the trapdoor's rank.
    fn sample(&self, py: Python<'_>, u: &Matrix) -> PyResult<Matrix> {
        self.next(py, u.0.clone()).map(Matrix)
    }
}
