//! Counts what the library declassifies, for the operations that must declassify nothing.

use std::cell::Cell;

thread_local! {
    static COUNT: Cell<usize> = const { Cell::new(0) };
}

/// Each check's declassify hook calls this.
pub fn note() {
    COUNT.set(COUNT.get() + 1);
}

/// Runs `work`, and returns with its result how many values it declassified.
pub fn count_during<R>(work: impl FnOnce() -> R) -> (R, usize) {
    let before = COUNT.get();
    let result = work();
    (result, COUNT.get() - before)
}
