//! Parks a daemon thread that Python ends while it is inside one of our calls.
//!
//! Before 3.14, a thread that asks for the GIL during shutdown gets `pthread_exit`, which in glibc
//! unwinds its stack. In Rust's frames that aborts, or frees objects without the GIL. Any Python
//! code under a call can ask: a `read`, a generator, an `__index__`, numpy, or a finalizer.
//!
//! The unwinder consults a frame's personality routine before it touches the frame, and `build.rs`
//! has the linker put this one in front of Rust's. So every entry point is covered, at no cost to a
//! call, and the thread sleeps until the process ends, as it does from 3.14.

#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::time::Duration;

/// `_UA_FORCE_UNWIND` of the Itanium C++ ABI. A panic does not set it.
const FORCED: c_int = 8;

unsafe extern "C" {
    fn __real_rust_eh_personality(
        version: c_int,
        actions: c_int,
        class: u64,
        exception: *mut c_void,
        context: *mut c_void,
    ) -> c_int;
}

// SAFETY: The linker reserves this name for the wrapper of `rust_eh_personality`.
#[unsafe(no_mangle)]
unsafe extern "C" fn __wrap_rust_eh_personality(
    version: c_int,
    actions: c_int,
    class: u64,
    exception: *mut c_void,
    context: *mut c_void,
) -> c_int {
    if actions & FORCED != 0 {
        loop {
            std::thread::sleep(Duration::MAX);
        }
    }
    // SAFETY: These are the unwinder's own arguments, and both routines have the ABI's signature.
    unsafe { __real_rust_eh_personality(version, actions, class, exception, context) }
}
