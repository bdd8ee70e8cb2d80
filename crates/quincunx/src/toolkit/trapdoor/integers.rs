//! Z(w, c) at the two widths that take nearly all of a preimage's draws. Call these inside a scope.
//!
//! Version 1 of IBE's sampler depends on every bit that this computes; see `schemes/ibe/sampler.rs`.

use crate::Error;
use crate::hash::stream::Stream;
use crate::kernel::reals::{Kernels, plain_deviation};
use crate::sample::{BATCH, Gaussian, fill_normals};

/// Replaces each centre c by Z(η, c).
// Never inlined, or its buffer would lie on the stack above those of rejection.
#[inline(never)]
pub fn round_at_eta(centres: &mut [f64], stream: &mut Stream) {
    #[cfg(all(test, feature = "ibe"))]
    super::frozen_tests::record(centres);
    let mut normals = [0.0; 2 * BATCH];
    for centres in centres.chunks_mut(2 * BATCH) {
        fill_normals(&mut normals[..centres.len()], 1.0, stream);
        Kernels::selected().round_at_eta(centres, &normals);
    }
}

/// Z(w, 0), for a w near s.
pub enum Wide {
    /// The integer nearest a normal of this deviation.
    Plain(f64),
    Rejection(Gaussian),
}

impl Wide {
    /// `sigma` is from 1 to 2^46.
    pub fn new(sigma: f64) -> Self {
        match plain_deviation(sigma) {
            Some(deviation) => Self::Plain(deviation),
            None => Self::Rejection(Gaussian::new(sigma).expect("s was checked")),
        }
    }

    /// Replaces zeros by samples.
    pub fn fill(&self, zeros: &mut [f64], stream: &mut Stream) -> Result<(), Error> {
        match self {
            Self::Plain(deviation) => {
                fill_normals(zeros, *deviation, stream);
                #[cfg(all(test, feature = "ibe"))]
                super::frozen_tests::record(zeros);
                Kernels::selected().round_in_place(zeros);
                Ok(())
            }
            Self::Rejection(gaussian) => gaussian.round(zeros, stream),
        }
    }
}
