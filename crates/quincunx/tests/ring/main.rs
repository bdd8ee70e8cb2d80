//! Rings through the public API, on the back end that `QUINCUNX_BACKEND` or the CPU picks.
#![cfg(all(feature = "ring", feature = "std"))]

mod allocation;
mod arithmetic;
mod bad_input;
mod chains;
mod embedding;
mod gadgets;
mod integers;
mod matrices;
mod methods;
mod natural;
mod products;
mod quotients;
mod residues;
mod support;
mod switch;
