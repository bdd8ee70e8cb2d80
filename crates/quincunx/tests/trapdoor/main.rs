//! Gadgets and trapdoors, on the back end that `QUINCUNX_BACKEND` or the CPU picks.
#![cfg(all(feature = "trapdoor", feature = "std", feature = "getrandom"))]

mod bad_input;
mod encoding;
mod estimates;
mod gadget;
mod modules;
#[cfg(feature = "falcon")]
mod ntru;
mod pinned;
mod preimages;
mod randomness;
mod support;
