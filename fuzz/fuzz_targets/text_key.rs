//! age's keys, and JSON Web Keys.
#![no_main]

use quincunx_fuzz::{input, properties, samples};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    properties::check_file(&input(data, &samples::TEXT_KEYS));
});
