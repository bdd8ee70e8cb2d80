//! The generator and its samplers, on the back end that `QUINCUNX_BACKEND` or the CPU picks.
#![cfg(all(feature = "ring", feature = "getrandom"))]

mod bad_input;
mod fixed_weight;
mod fixed_weight_statistics;
mod gaussian;
mod generator;
mod model;
mod pinned;
mod seeds;
mod statistics;
mod support;
mod values;
mod wide_gaussian;
