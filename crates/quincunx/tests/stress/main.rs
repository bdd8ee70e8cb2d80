//! Whole operations of every scheme: many of them, and on every back end.
#![cfg(all(feature = "all-schemes", feature = "getrandom", feature = "rayon"))]

mod agreement;
mod soak;
