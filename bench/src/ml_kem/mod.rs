//! The peers' ML-KEM. libcrux's portable code makes every peer's inputs and checks its results.

#[cfg(feature = "aws-lc-rs")]
mod aws_lc;
#[cfg(target_arch = "x86_64")]
pub mod graviola;
mod libcrux;

use crate::Entry;

pub const ENTRIES: &[Entry] = &[
    libcrux::PORTABLE,
    #[cfg(target_arch = "x86_64")]
    libcrux::AVX2,
    #[cfg(feature = "aws-lc-rs")]
    aws_lc::ENTRY,
    #[cfg(target_arch = "x86_64")]
    graviola::ENTRY,
];
