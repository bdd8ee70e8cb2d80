//! Small helpers that every layer above the kernels uses.

#[macro_use]
mod debug;
#[macro_use]
mod takes_pieces;

#[cfg(any(feature = "keyfile", feature = "ring"))]
#[cfg(target_has_atomic = "ptr")]
pub mod once;
pub mod secret;
#[cfg(feature = "alloc")]
pub mod secret_bytes;
