//! What the number-theoretic transforms are timed on, and how they are checked.

use std::sync::Mutex;

use anyhow::{Result, anyhow, ensure};

use super::{Suite, Timer};

/// An NTT modulo the largest prime of `bits` bits that is 1 modulo `2 n`, with its own buffers.
pub trait Transform: Sized + Send {
    fn new(n: usize, bits: u32) -> Result<Self>;
    fn forward(&mut self) -> Result<()>;
    /// With its division by `n`.
    fn inverse(&mut self) -> Result<()>;
    /// `a * b`, by way of `forward` and `inverse`.
    fn product(&mut self, a: &[u64], b: &[u64]) -> Result<Vec<u64>>;
}

/// The sizes at which other libraries are timed too.
pub const fn suites<T: Transform>() -> [Suite; 3] {
    [
        Suite {
            name: "ntt-1024-30",
            run: |timer| time::<T>(timer, 1024, 30, ""),
        },
        Suite {
            name: "ntt-4096-50",
            run: |timer| time::<T>(timer, 4096, 50, ""),
        },
        Suite {
            name: "ntt-4096-62",
            run: |timer| time::<T>(timer, 4096, 62, ""),
        },
    ]
}

/// Times `forward` and `inverse`, with `suffix` after their names.
pub fn time<T: Transform>(timer: &Timer, n: usize, bits: u32, suffix: &str) -> Result<()> {
    // Multiplying by x moves each coefficient up, and the last one, which wraps, is zero.
    let shifted = Vec::from_iter((0..n as u64).map(|i| i * i % (1 << (bits - 1))));
    let (mut element, mut x) = (shifted.clone(), vec![0; n]);
    element.rotate_left(1);
    x[1] = 1;
    let check = |transform: &mut T| {
        ensure!(
            transform.product(&element, &x)? == shifted,
            "a product is wrong"
        );
        Ok(())
    };

    // Each thread has its own, so no lock is ever contended.
    let transforms = (0..timer.threads()).map(|_| T::new(n, bits).map(Mutex::new));
    let transforms: Vec<Mutex<T>> = transforms.collect::<Result<_>>()?;
    let own = || {
        let transform = &transforms[rayon::current_thread_index().unwrap_or(0)];
        transform
            .lock()
            .map_err(|_| anyhow!("a transform panicked"))
    };
    let forward: fn(&mut T) -> Result<()> = T::forward;
    for (op, call) in [("forward", forward), ("inverse", T::inverse)] {
        timer.time(
            &format!("{op}{suffix}"),
            1,
            |_| call(&mut *own()?),
            |_, outcome| outcome.and_then(|()| check(&mut *own()?)),
        )?;
    }
    Ok(())
}
