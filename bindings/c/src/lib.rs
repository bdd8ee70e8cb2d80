//! The C interface. `include/quincunx.h` is generated from this crate, its comments included.
//!
//! # Safety
//!
//! Every function has the one contract at the top of the header: each pointer is null or valid for
//! its length, a handle is null or not yet freed, and no output overlaps another buffer.

#![allow(unsafe_code, clippy::missing_safety_doc)]

mod algorithms;
mod backtrace;
mod batches;
mod buffers;
mod constants;
mod failure;
mod handles;
mod key_files;
mod keys;
mod one_shot;
mod operations;
mod streams;
mod visit;

pub use algorithms::*;
pub use batches::*;
pub use constants::*;
pub use failure::quincunx_last_error;
pub use key_files::*;
pub use keys::*;
pub use one_shot::*;
pub use operations::*;
pub use streams::*;
