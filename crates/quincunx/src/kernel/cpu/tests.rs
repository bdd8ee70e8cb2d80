//! An emulator may quietly give another CPU than the one asked for, so a run says what it expects.

use super::*;
use std::string::{String, ToString};

fn assert_expected(variable: &str, found: String) {
    if let Ok(expected) = std::env::var(variable) {
        assert_eq!(found, expected, "{variable}");
    }
}

#[test]
fn the_back_end_finds_the_expected_length_and_extensions() {
    let has_sve = Backend::available().any(|backend| backend.name() == "sve");
    assert_eq!(sve_bits().is_some(), has_sve);
    let bits = sve_bits().unwrap_or(0);
    assert_expected("QUINCUNX_EXPECT_SVE_BITS", bits.to_string());
    assert_expected("QUINCUNX_EXPECT_SHA3", u8::from(has_sha3()).to_string());
}
