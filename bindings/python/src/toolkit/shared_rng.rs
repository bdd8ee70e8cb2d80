//! A generator that Python's threads share, and that outlives a fork.

use super::fork::Users;
use super::work;
use crate::errors::OrRaise;
use crate::memory;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use quincunx::sample::Cipher;
use quincunx::{Error, Rng};
use std::sync::{Mutex, PoisonError};
use zeroize::Zeroizing;

pub struct SharedRng {
    /// No Python code runs, and nobody waits for the GIL, while this is locked.
    stream: Mutex<Rng>,
    users: Users,
    pub cipher: Cipher,
    pub is_from_system: bool,
}

impl SharedRng {
    pub fn new(rng: Rng, is_from_system: bool) -> Self {
        Self {
            cipher: rng.cipher(),
            stream: Mutex::new(rng),
            users: Users::default(),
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
        let Some(user) = self.users.join() else {
            if !self.is_from_system {
                return Err(PyRuntimeError::new_err(
                    "another thread was using this seeded Rng when the process forked; make a new one",
                ));
            }
            let mut rng = Rng::from_system_with(self.cipher).or_raise()?;
            return py.detach(|| draw(&mut rng)).or_raise();
        };
        if cost < work::BULK
            && let Ok(mut rng) = self.stream.try_lock()
        {
            return draw(&mut rng).or_raise();
        }
        py.detach(|| {
            // It leaves before it waits for the GIL, which the thread that forks holds.
            let _user = user;
            draw(&mut self.stream.lock().unwrap_or_else(PoisonError::into_inner))
        })
        .or_raise()
    }

    /// [`draw`](Self::draw), for work that needs up to `bytes`, and that can be long but cannot be
    /// cut into pieces.
    pub fn draw_interruptibly<T: Send + 'static>(
        &self,
        py: Python<'_>,
        cost: usize,
        bytes: usize,
        draw: impl FnOnce(&mut Rng) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        memory::ask("the operation", bytes)?;
        if cost < work::LONG {
            return self.draw(py, cost, draw);
        }
        // Work that Ctrl-C leaves behind must not keep the lock, so it gets a stream of its own.
        let mut own = self.draw(py, 0, |rng| {
            let mut seed = Zeroizing::new([0; 32]);
            rng.fill_bytes(&mut *seed);
            Ok(Rng::from_seed_with(rng.cipher(), &seed))
        })?;
        work::interruptible(py, cost, bytes, move || draw(&mut own))?.or_raise()
    }
}
