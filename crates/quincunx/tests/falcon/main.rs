//! Falcon through the public API, on the back end that `QUINCUNX_BACKEND` or the CPU picks.
#![cfg(all(feature = "falcon", feature = "getrandom", feature = "std"))]

#[macro_use]
mod sizes;

mod bad_keys;
mod bad_signatures;
#[path = "../common/mod.rs"]
mod common;
mod formats;
mod law;
mod objects;
mod pinned;
mod planted;
mod vectors;
