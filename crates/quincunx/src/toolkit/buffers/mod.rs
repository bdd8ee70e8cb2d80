//! The memory of ring elements and of what is computed from them: aligned, wiped, and reused.

pub mod spares;
mod wiped;

pub use wiped::Wiped;
