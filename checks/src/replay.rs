//! Makes runs with different secrets comparable, by giving them the same public values.
//!
//! A first run records all that the library declassifies. In later runs the declassify hook
//! overwrites each such value with the recorded one, so any difference left is due to a secret.

use std::cell::{Cell, RefCell};

use quincunx::internals::kernel::ct::set_declassify_hook;

use crate::probe::{Operation, Probe};
use crate::subjects::Subject;
use crate::{declassified, heap};

thread_local! {
    static TAPE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    /// How far the tape has been replayed; `None` while it is being recorded.
    static POSITION: Cell<Option<usize>> = const { Cell::new(None) };
    static OBSERVING: Cell<bool> = const { Cell::new(false) };
}

/// Runs `subject` with its first `runs` secrets, and collects what `watch` makes of each.
pub fn each_run<T>(
    subject: &Subject,
    runs: usize,
    mut watch: impl FnMut(Operation) -> T,
) -> Vec<T> {
    set_declassify_hook(record_or_replay);
    TAPE.take();
    POSITION.set(None);
    // This run also does all one-time initialisation, which must not allocate in the arena.
    Probe::drive(&*subject.body, 0, &mut Operation::call);

    let mut observations = Vec::new();
    for run in 0..runs {
        POSITION.set(Some(0));
        heap::reset_arena();
        heap::with_arena(true, || {
            Probe::drive(&*subject.body, run, &mut |operation| {
                observations.push(watch(operation))
            });
        });
    }
    observations
}

/// Lets the hook act during `operation`: all else is neither recorded nor replayed.
pub fn during<R>(operation: impl FnOnce() -> R) -> R {
    OBSERVING.set(true);
    let result = operation();
    OBSERVING.set(false);
    result
}

fn record_or_replay(start: *mut u8, len: usize) {
    declassified::note();
    if !OBSERVING.get() {
        return;
    }
    // SAFETY: the library passes a value that it holds exclusively and lets the hook overwrite.
    let value = unsafe { std::slice::from_raw_parts_mut(start, len) };
    TAPE.with_borrow_mut(|tape| match POSITION.get() {
        None => tape.extend_from_slice(value),
        Some(position) => {
            // A run that outlasts the tape has already diverged, which its trace shows.
            if let Some(recorded) = tape.get(position..position + len) {
                value.copy_from_slice(recorded);
            }
            POSITION.set(Some(position + len));
        }
    });
}
