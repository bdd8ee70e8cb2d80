//! What this CPU can run.

use std::fs;

/// Each back end of this architecture, slowest first, and whether this CPU can run it. The library
/// is not asked, since its answer is under test.
pub fn backends() -> Vec<(&'static str, bool)> {
    #[cfg(target_arch = "x86_64")]
    macro_rules! cpu_has {
        ($($feature:tt)*) => { $(is_x86_feature_detected!($feature))&&* };
    }
    vec![
        ("portable", true),
        #[cfg(target_arch = "x86_64")]
        ("avx2", cpu_has!("avx2" "bmi2" "fma")),
        #[cfg(target_arch = "x86_64")]
        (
            "avx512",
            cpu_has!("avx512vbmi2" "avx512ifma" "avx512vpopcntdq" "avx512bitalg"),
        ),
        #[cfg(target_arch = "aarch64")]
        ("neon", true),
        #[cfg(target_arch = "aarch64")]
        ("sve", sve_bits().is_some()),
    ]
}

/// The back end that the library must select on this CPU.
pub fn best_native() -> &'static str {
    if cfg!(target_arch = "aarch64") {
        return best_on_arm(sve_bits());
    }
    let best = backends().into_iter().rfind(|&(_, is_native)| is_native);
    best.expect("every CPU runs the portable back end").0
}

/// The back end that it must select on an Arm CPU whose SVE vectors have this length.
pub fn best_on_arm(sve_bits: Option<usize>) -> &'static str {
    match sve_bits {
        Some(512..) => "sve",
        _ => "neon",
    }
}

/// The length of the SVE vectors with which Linux starts a program, if the CPU has any.
pub fn sve_bits() -> Option<usize> {
    let bytes = fs::read_to_string("/proc/sys/abi/sve_default_vector_length").ok()?;
    Some(8 * bytes.trim().parse::<usize>().ok()?)
}
