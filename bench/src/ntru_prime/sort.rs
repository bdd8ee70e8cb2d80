//! The AVX2 constant-time sort inside pqcrypto-ntruprime, reached through its C symbol.

use std::ffi::{c_longlong, c_void};

use quincunx_timing::Suite;
use quincunx_timing::sort::time_sort;

use crate::Entry;

pub const ENTRY: Entry = Entry {
    peer: "pqcrypto-ntruprime",
    runs_here: || is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2"),
    suites: &[
        Suite {
            name: "sort-761",
            run: |timer| time_sort(timer, "sort32", sort),
        },
        // The bare sort is also the yardstick for a whole string by RepeatedAND.
        Suite {
            name: "fixed-weight-761-250",
            run: |timer| time_sort(timer, "repeated-and", sort),
        },
    ],
};

unsafe extern "C" {
    /// Faster than the sort of unsigned words, and the same below 2^31.
    fn PQCLEAN_NTRULPR761_AVX2_crypto_sort_int32(words: *mut c_void, count: c_longlong);
}

fn sort(words: &mut [u32]) {
    let count = words.len() as c_longlong;
    // SAFETY: `words` holds `count` words, and `runs_here` has found the instructions.
    unsafe { PQCLEAN_NTRULPR761_AVX2_crypto_sort_int32(words.as_mut_ptr().cast(), count) }
}
