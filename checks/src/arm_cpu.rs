//! Names the features of an Arm CPU that decide which of the library's code runs.

use std::arch::{asm, is_aarch64_feature_detected};

/// Such as `neon`, `neon+sha3` or `neon+sha3+sve256`.
pub fn features() -> String {
    let mut features = String::from("neon");
    if is_aarch64_feature_detected!("sha3") {
        features += "+sha3";
    }
    if is_aarch64_feature_detected!("sve") {
        let bytes: usize;
        // SAFETY: the CPU has SVE, and the instruction writes only its output.
        unsafe { asm!(".arch_extension sve", "cntb {}", out(reg) bytes) };
        features += &format!("+sve{}", 8 * bytes);
    }
    features
}
