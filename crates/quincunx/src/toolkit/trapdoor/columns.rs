//! Preimages of vectors and matrices.

use super::call::{Call, STREAMS};
use super::preimage::coins;
use super::{Options, Trapdoor, Workers};
use crate::matrix::Shape;
use crate::ring::rows::runs;
use crate::ring::values::Values;
use crate::toolkit::buffers::Wiped;
use crate::{Error, Matrix, Rng};
use core::{borrow::Borrow, fmt};

/// Into how many tasks the columns of one block are cut, at most.
const TASKS: usize = 256;

impl Trapdoor {
    /// A short X with A X = U, where `u` is a vector of d entries or a matrix of d rows. Each column has
    /// a perturbation of its own. `options` can change A, the width and the threads.
    ///
    /// It takes 32 bytes from `rng`, and hashes them with the trapdoor, the options, the column and its
    /// number. The warning of [`preimage`](Self::preimage) holds for each column.
    ///
    /// # Errors
    ///
    /// If a ring or a shape does not match, the tag is singular, the width is out of range, or X would
    /// be too large. The message says what would fit.
    pub fn preimage_matrix(
        &self,
        u: &Matrix,
        options: &Options,
        rng: &mut Rng,
    ) -> Result<Matrix, Error> {
        Preimages::new(self, options, rng)?.sample(u)
    }
}

/// [`Trapdoor::preimage_matrix`], a block of columns at a time, so that memory does not grow with
/// their number. Side by side, the blocks are the X of one call. `T` is a trapdoor, or a pointer to one.
pub struct Preimages<T> {
    trapdoor: T,
    state: State,
}

struct State {
    call: Call,
    coins: Wiped<u8>,
    workers: Workers,
    /// The columns so far.
    done: u64,
}

impl<T: Borrow<Trapdoor>> Preimages<T> {
    /// Takes 32 bytes from `rng`, and inverts the tag.
    ///
    /// # Errors
    ///
    /// If an option does not suit the trapdoor.
    pub fn new(trapdoor: T, options: &Options, rng: &mut Rng) -> Result<Self, Error> {
        let state = State {
            call: Call::new(trapdoor.borrow(), options, STREAMS)?,
            coins: coins(rng),
            workers: options.workers,
            done: 0,
        };
        Ok(Self { trapdoor, state })
    }

    /// The number of rows in each preimage.
    pub fn rows(&self) -> usize {
        self.state.call.rows
    }

    /// The preimages of the next columns.
    ///
    /// # Errors
    ///
    /// If `u` is of another ring or has not d rows, or X would be too large.
    pub fn sample(&mut self, u: &Matrix) -> Result<Matrix, Error> {
        self.state.sample(self.trapdoor.borrow(), u)
    }
}

impl State {
    fn sample(&mut self, trapdoor: &Trapdoor, u: &Matrix) -> Result<Matrix, Error> {
        let (ring, call, (rank, count)) = (trapdoor.ring(), &self.call, u.shape().as_column());
        ring.check_same(u.ring())?;
        if rank != trapdoor.rank() {
            let cause = "the target to have as many rows as the trapdoor's matrix";
            return Err(u.shape().mismatch(trapdoor.matrix().shape(), cause));
        }
        let shape = match u.shape() {
            Shape::Vector(_) => Shape::Vector(call.rows),
            Shape::Matrix(..) => Shape::Matrix(call.rows, count),
        };
        let (mut x, len) = (
            Values::zero(ring, shape.check(ring)?),
            call.rows * ring.degree(),
        );
        // The threads share the columns, or else the work in the only one.
        let (across, within) = match count {
            1 => (Workers::One, self.workers),
            _ => (self.workers, Workers::One),
        };
        let mut window = x.window();
        let tasks = runs(0..count, count.div_ceil(TASKS))
            .map(|run| (window.split_off(run.len() * len), run));
        across.map(tasks, |_, (mut out, mut columns)| {
            columns.try_for_each(|j| {
                let u = u.column(j);
                let key = call.key(&u, &self.coins, self.done + j as u64);
                call.sample(trapdoor, &u, &key, within, out.split_off(len))
            })
        })?;
        self.done += count as u64;
        Ok(Matrix::from_columns(x, shape))
    }
}

impl<T> fmt::Debug for Preimages<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Preimages").finish_non_exhaustive()
    }
}
