//! Traces an operation on the CPU itself, with breakpoints.

mod breakpoint;
mod registers;
mod stepper;
mod stride;

use crate::executable::Executable;
pub use stepper::{Step, install, trace};

/// The function whose frame is the wiped stack.
const WIPE: &str = "kernel::wipe::wipe_stack";

/// How much a trace covers, and how deep the work itself takes the stack, which the wipe must cover.
pub fn extent(trace: &[Step], executable: &Executable) -> String {
    let is_work = |step: &Step| {
        let function = executable.function_at(executable.file_address(step.instruction));
        function.is_some_and(|(_, function)| !function.name.contains(WIPE))
    };
    let mut deepest = trace[0].stack;
    for step in trace {
        if step.stack < deepest && is_work(step) {
            deepest = step.stack;
        }
    }
    let (steps, depth) = (trace.len(), trace[0].stack - deepest);
    format!("{steps} steps, {depth} bytes of stack before the wipe")
}
