//! Random bytes and numbers: an [`Rng`], and the distributions that it draws from.
//!
//! Every sampler takes its length or its buffer first, then its parameters, and the generator last.
//! The same seed and calls give the same output in every release; `docs/formats.md` specifies it.

pub(crate) mod draw;
mod fixed_weight;
mod gaussian;
mod integers;
#[cfg(feature = "rand-core-0_10")]
mod rand_core;
mod reals;
mod rng;
mod wide_gaussian;

pub use crate::hash::stream::Cipher;
pub use fixed_weight::{FixedWeight, Signs, WeightMethod};
pub(crate) use gaussian::GAUSSIAN_STACK;
pub use gaussian::Gaussian;
pub use integers::MAX_SAMPLES;
#[cfg(feature = "trapdoor")]
pub(crate) use reals::BATCH;
pub(crate) use reals::{fill_normals, fill_words};
pub use rng::Rng;
pub use wide_gaussian::WideGaussian;
