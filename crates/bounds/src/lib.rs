//! Runs the shipped kernels on unknowns, and so proves them for every input. `docs/bounds.md` gives
//! the method. Each test is one proof, or one planted error that a proof must catch.

#![cfg(test)]

mod algebra;
mod claims;
mod int;
mod kernel;
mod lemmas;
mod planted;
mod transform;
