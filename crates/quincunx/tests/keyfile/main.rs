//! Key files, through the public API.
#![cfg(all(
    feature = "keyfile",
    feature = "ml-dsa",
    feature = "ml-kem",
    feature = "getrandom"
))]

mod any_algorithm;
mod as_saved;
mod certificates;
#[cfg(feature = "encrypted-keys")]
mod encrypted;
#[cfg(feature = "falcon")]
mod falcon;
mod keys;
#[cfg(all(feature = "gpv", feature = "ibe"))]
mod labelled;
#[cfg(feature = "ntru-prime")]
mod ntru_prime;
mod refusals;
mod several_blocks;
mod signing;
mod support;
mod vectors;
#[cfg(feature = "hybrid")]
mod x_wing;
