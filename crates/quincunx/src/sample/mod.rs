//! Random bytes and numbers: an [`Rng`], and the distributions that it draws from.

pub(crate) mod draw;
mod fixed_weight;
mod gaussian;
mod integers;
#[cfg(feature = "rand-core-0_10")]
mod rand_core;
mod reals;
mod rng;
mod wiped;

pub use crate::hash::stream::Cipher;
pub use fixed_weight::{FixedWeight, Signs, WeightMethod};
pub(crate) use gaussian::GAUSSIAN_STACK;
pub use gaussian::Gaussian;
pub use integers::MAX_SAMPLES;
pub(crate) use reals::{fill_normals, fill_words};
pub use rng::Rng;
pub(crate) use wiped::Wiped;
#[cfg(feature = "std")]
pub(crate) use wiped::spares::free as free_spares;
