//! Turns errors and panics into a status, and keeps their message.

use std::cell::Cell;
use std::ffi::c_char;
use std::panic::{self, AssertUnwindSafe};

use quincunx::Error;

use crate::constants::*;

const MESSAGE_CAPACITY: usize = 512;

thread_local! {
    // An array needs no destructor, so it can be used while a thread exits.
    static MESSAGE: Cell<[u8; MESSAGE_CAPACITY]> = const { Cell::new([0; MESSAGE_CAPACITY]) };
}

pub type Outcome<T = ()> = Result<T, Failure>;

pub struct Failure {
    status: Status,
    message: String,
}

impl Failure {
    pub fn new(status: Status, message: String) -> Self {
        Self { status, message }
    }

    pub fn argument(message: String) -> Self {
        Self::new(QUINCUNX_INVALID_ARGUMENT, message)
    }

    pub fn length(what: &str, actual: usize, expected: impl std::fmt::Display) -> Self {
        Self {
            status: QUINCUNX_WRONG_LENGTH,
            message: format!(
                "the {what} has the wrong length: {actual} bytes, expected {expected}"
            ),
        }
    }

    pub fn status_of(error: &Error) -> Status {
        match error {
            Error::InvalidSignature { .. } => QUINCUNX_INVALID_SIGNATURE,
            Error::Malformed { .. } | Error::OutOfRange { .. } | Error::InconsistentKey { .. } => {
                QUINCUNX_INVALID_KEY
            }
            Error::Length { .. } | Error::TooLarge { .. } => QUINCUNX_WRONG_LENGTH,
            Error::Randomness { .. } => QUINCUNX_NO_RANDOMNESS,
            Error::Fault => QUINCUNX_INTERNAL_ERROR,
            Error::OutOfMemory { .. } => QUINCUNX_OUT_OF_MEMORY,
            _ => QUINCUNX_INVALID_ARGUMENT,
        }
    }
}

impl From<&Error> for Failure {
    fn from(error: &Error) -> Self {
        Self::new(Self::status_of(error), error.to_string())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::from(&error)
    }
}

/// Runs the body of an exported function.
pub fn boundary(body: impl FnOnce() -> Outcome) -> Status {
    // A key never changes, and a stream has ended before it finishes, so a panic breaks neither.
    match panic::catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => QUINCUNX_OK,
        Ok(Err(failure)) => record(failure.status, &failure.message),
        Err(_) => record(QUINCUNX_INTERNAL_ERROR, "quincunx has a bug: it panicked"),
    }
}

#[cold]
fn record(status: Status, message: &str) -> Status {
    let mut text = [0; MESSAGE_CAPACITY];
    let len = message.len().min(MESSAGE_CAPACITY - 1);
    text[..len].copy_from_slice(&message.as_bytes()[..len]);
    MESSAGE.set(text);
    status
}

/// The cause of this thread's latest failure, or an empty string. It is never null.
///
/// The text belongs to the library, and lasts until the thread fails again or exits.
#[unsafe(no_mangle)]
pub extern "C" fn quincunx_last_error() -> *const c_char {
    MESSAGE.with(Cell::as_ptr).cast()
}

#[test]
fn a_panic_becomes_a_status() {
    assert_eq!(boundary(|| panic!("on purpose")), QUINCUNX_INTERNAL_ERROR);
    assert!(MESSAGE.get().starts_with(b"quincunx has a bug"));
}

#[test]
fn a_long_message_is_cut_and_terminated() {
    boundary(|| Err(Failure::argument("x".repeat(1000))));
    assert!(MESSAGE.get().ends_with(b"x\0"));
}
