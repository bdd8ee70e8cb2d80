//! Gets the trace of an operation from the plugin `qemu/trace.c`, under which this program runs.

use std::arch::asm;

use anyhow::{Result, ensure};

use crate::executable::Executable;
use crate::probe::Operation;

// Requests to the plugin: system calls that Linux does not have.
const START: usize = 0x7100;
/// Writes the number of steps to its argument.
const STOP: usize = 0x7101;
/// Writes the steps to its argument.
const FETCH: usize = 0x7102;

/// All that an observer of timing could learn from one run of instructions without a branch.
#[derive(Clone, Default, PartialEq)]
#[repr(C)]
pub struct Step {
    pub instruction: u64,
    digest: u64,
}

pub fn install() -> Result<()> {
    extern "C" fn nothing(_: *mut u8) {}
    let steps = trace(Operation {
        entry: nothing,
        context: std::ptr::null_mut(),
        result: &[],
    });
    ensure!(
        !steps.is_empty(),
        "this check must run under qemu, with the plugin qemu/trace.c"
    );
    Ok(())
}

// Never inlined, so that all traces start and end at the same addresses.
#[inline(never)]
pub fn trace(operation: Operation) -> Vec<Step> {
    let mut count = 0_usize;
    // SAFETY: the entry gets its own context, cannot unwind, and preserves `x22`. The requests
    // change only `x0` and `count`.
    unsafe {
        asm!(
            "mov x8, {start}", "svc 0",
            "mov x0, x21", "blr x20",
            "mov x0, x22", "mov x8, {stop}", "svc 0",
            start = const START,
            stop = const STOP,
            in("x20") operation.entry,
            in("x21") operation.context,
            in("x22") &raw mut count,
            clobber_abi("C"),
        );
    }
    let mut steps = vec![Step::default(); count];
    // SAFETY: the plugin writes as many steps as it counted.
    unsafe { asm!("svc 0", in("x8") FETCH, inout("x0") steps.as_mut_ptr() => _) };
    steps
}

/// How much a trace covers.
pub fn extent(trace: &[Step], _: &Executable) -> String {
    format!("{} steps", trace.len())
}
