//! The guest's side of `plugin.c`.

use std::hash::{DefaultHasher, Hash, Hasher};

#[cfg(target_arch = "aarch64")]
std::arch::global_asm!(include_str!("meter.s"));

unsafe extern "C" {
    safe fn run_1000_instructions();
    fn sve_bytes() -> usize;
}

macro_rules! marker {
    ($instruction:literal) => {
        #[cfg(target_arch = "aarch64")]
        // SAFETY: a marker writes only to the zero register.
        unsafe {
            std::arch::asm!($instruction, options(nostack, preserves_flags));
        }
    };
}

/// Counts the one function that `call` calls, without the set-up of its arguments.
#[inline(never)]
pub fn kernel<T>(op: &str, call: impl FnOnce() -> T) -> T {
    println!("op {op}");
    marker!("eor xzr, x1, x2");
    let result = call();
    marker!("eor xzr, x3, x4");
    result
}

/// Counts all of `work`. The task takes the mean of the counts that share an `op`.
pub fn operation<T>(op: &str, work: impl FnOnce() -> T) -> T {
    #[inline(never)]
    fn outlined<T>(result: &mut Option<T>, work: &mut Option<impl FnOnce() -> T>) {
        *result = work.take().map(|work| work());
    }
    let (mut result, mut work) = (None, Some(work));
    kernel(op, || outlined(&mut result, &mut work));
    result.expect("the work has run")
}

/// Prints a digest of what `op` gave, on which every back end must agree.
pub fn result(op: &str, output: impl Hash) {
    let mut hasher = DefaultHasher::new();
    output.hash(&mut hasher);
    println!("result {op} {}", hasher.finish());
}

/// Counts a function of known length, by which the task checks the plugin.
pub fn calibrate() {
    kernel("calibration", || run_1000_instructions());
}

/// The length of the vectors that `implementation` gets on this CPU.
pub fn vector_bits(implementation: &str) -> usize {
    if implementation == "sve" && quincunx::backend() == Ok("sve") {
        // SAFETY: the library has detected SVE.
        8 * unsafe { sve_bytes() }
    } else {
        128
    }
}
