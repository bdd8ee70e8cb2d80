//! The `sha2` crate, which uses the CPU's SHA-512 instructions if any.

pub use sha2::block_api::compress512 as compress;
