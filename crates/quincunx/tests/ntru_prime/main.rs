//! NTRU Prime through the public API, on the back end that `QUINCUNX_BACKEND` or the CPU picks.
#![cfg(all(feature = "ntru-prime", feature = "getrandom"))]

mod agreement;
mod bad_input;
#[path = "../common/mod.rs"]
mod common;
mod decryption;
mod objects;
mod sets;
mod vectors;
