//! A generator that Python's threads share, and that outlives a fork.

use super::work;
use crate::errors::OrRaise;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use quincunx::sample::Cipher;
use quincunx::{Error, Rng};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use zeroize::Zeroizing;

pub struct SharedRng {
    /// No Python code runs, and nobody waits for the GIL, while this is locked.
    stream: Mutex<Rng>,
    /// The last process to lock it without the GIL: only such a lock can be held across a fork.
    process: AtomicU32,
    pub cipher: Cipher,
    pub is_from_system: bool,
}

impl SharedRng {
    pub fn new(rng: Rng, is_from_system: bool) -> Self {
        Self {
            cipher: rng.cipher(),
            stream: Mutex::new(rng),
            process: AtomicU32::new(0),
            is_from_system,
        }
    }

    /// Runs `draw`, without the GIL if it is bulk or must wait for another thread.
    pub fn draw<T: Send>(
        &self,
        py: Python<'_>,
        cost: usize,
        draw: impl FnOnce(&mut Rng) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        match self.stream.try_lock() {
            Ok(mut rng) if cost < work::BULK => return draw(&mut rng).or_raise(),
            Ok(_) => self.process.store(std::process::id(), Relaxed),
            Err(_) if self.process.load(Relaxed) == std::process::id() => {}
            // The lock belongs to a thread of the parent process, and will never be released.
            Err(_) if self.is_from_system => {
                let mut rng = Rng::from_system_with(self.cipher).or_raise()?;
                return work::run(py, cost, || draw(&mut rng)).or_raise();
            }
            Err(_) => {
                return Err(PyRuntimeError::new_err(
                    "another thread was using this seeded Rng when the process forked; make a new one",
                ));
            }
        }
        py.detach(|| draw(&mut self.stream.lock().unwrap_or_else(PoisonError::into_inner)))
            .or_raise()
    }

    /// [`draw`](Self::draw), for work that can be long but cannot be cut into pieces.
    pub fn draw_interruptibly<T: Send + 'static>(
        &self,
        py: Python<'_>,
        cost: usize,
        draw: impl FnOnce(&mut Rng) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        if cost < work::LONG {
            return self.draw(py, cost, draw);
        }
        // Work that Ctrl-C leaves behind must not keep the lock, so it gets a stream of its own.
        let mut own = self.draw(py, 0, |rng| {
            let mut seed = Zeroizing::new([0; 32]);
            rng.fill_bytes(&mut *seed);
            Ok(Rng::from_seed_with(rng.cipher(), &seed))
        })?;
        work::interruptible(py, cost, move || draw(&mut own))?.or_raise()
    }
}
