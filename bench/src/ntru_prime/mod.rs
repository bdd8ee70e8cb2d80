//! The peers' NTRU Prime, and the sort that fixed-weight sampling is compared with.

#[cfg(feature = "pqcrypto-ntruprime")]
mod pqcrypto;
mod sntrup;
#[cfg(all(feature = "pqcrypto-ntruprime", target_arch = "x86_64"))]
mod sort;

use crate::Entry;

pub const ENTRIES: &[Entry] = &[
    sntrup::ENTRY,
    #[cfg(feature = "pqcrypto-ntruprime")]
    pqcrypto::ENTRY,
    #[cfg(all(feature = "pqcrypto-ntruprime", target_arch = "x86_64"))]
    sort::ENTRY,
];
