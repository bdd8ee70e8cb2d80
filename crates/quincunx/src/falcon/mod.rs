//! What Falcon-512 and Falcon-1024 share. They are round 3's Falcon (specification 1.2), not FN-DSA.
//!
//! The keys and operations are in [`falcon_512`](crate::falcon_512) and
//! [`falcon_1024`](crate::falcon_1024).

#[macro_use]
mod api;
#[macro_use]
mod api_keys;
mod basis;
mod encoding;
mod key_gen;
mod parameters;
mod sampler_z;
mod sign;
mod solver;
mod spectrum;
#[cfg(test)]
mod tests;
mod tree;
mod verify;

pub(crate) mod sets {
    parameter_set!(falcon_512, "Falcon-512", FALCON_512);
    parameter_set!(falcon_1024, "Falcon-1024", FALCON_1024);
}

/// The two encodings of one signature. Anyone can turn either into the other.
///
/// A signature that fills the padded length is in both. A longer one, which other libraries may write,
/// has no padded form.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// As short as the signature allows.
    #[default]
    Compressed,
    /// Followed by zeros, to exactly 666 or 1280 bytes.
    Padded,
}
