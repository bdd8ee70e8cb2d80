//! Falcon through the public API, on the back end that `QUINCUNX_BACKEND` or the CPU picks.
#![cfg(all(feature = "falcon", feature = "getrandom", feature = "std"))]

/// Compiles the items once for each size, with its module as `falcon` and its parameters as `P`.
macro_rules! for_each_size {
    ($($item:item)*) => {
        mod falcon_512 {
            use {super::*, quincunx::falcon_512 as falcon, reference::falcon::FALCON_512 as P};
            $($item)*
        }
        mod falcon_1024 {
            use {super::*, quincunx::falcon_1024 as falcon, reference::falcon::FALCON_1024 as P};
            $($item)*
        }
    };
}

mod bad_keys;
mod bad_signatures;
#[path = "../common/mod.rs"]
mod common;
mod formats;
mod law;
mod objects;
mod pinned;
mod planted;
mod vectors;
