//! Turns errors and panics into a status, and keeps their message.

use std::cell::Cell;
use std::ffi::c_char;
use std::panic::{self, AssertUnwindSafe};

use quincunx::Error;

use crate::constants::*;

const MESSAGE_CAPACITY: usize = 256;

thread_local! {
    // An array needs no destructor, so it can be used while a thread exits.
    static MESSAGE: Cell<[u8; MESSAGE_CAPACITY]> = const { Cell::new([0; MESSAGE_CAPACITY]) };
}

pub struct Failure {
    status: Status,
    message: String,
}

impl Failure {
    pub fn argument(message: String) -> Self {
        let status = QUINCUNX_INVALID_ARGUMENT;
        Self { status, message }
    }

    pub fn length(what: &str, actual: usize, expected: impl std::fmt::Display) -> Self {
        Self {
            status: QUINCUNX_WRONG_LENGTH,
            message: format!(
                "the {what} has the wrong length: {actual} bytes, expected {expected}"
            ),
        }
    }
}

impl From<&Error> for Failure {
    fn from(error: &Error) -> Self {
        let status = match error {
            Error::InvalidSignature { .. } => QUINCUNX_INVALID_SIGNATURE,
            Error::Malformed { .. } | Error::OutOfRange { .. } | Error::InconsistentKey { .. } => {
                QUINCUNX_INVALID_KEY
            }
            Error::Length { .. } | Error::TooLarge { .. } => QUINCUNX_WRONG_LENGTH,
            Error::Randomness { .. } => QUINCUNX_NO_RANDOMNESS,
            Error::Fault => QUINCUNX_INTERNAL_ERROR,
            _ => QUINCUNX_INVALID_ARGUMENT,
        };
        let message = error.to_string();
        Self { status, message }
    }
}

/// Runs the body of an exported function.
pub fn boundary(body: impl FnOnce() -> Result<(), Failure>) -> Status {
    // No state outlives a call, so a panic leaves none broken.
    let (status, message) = match panic::catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return QUINCUNX_OK,
        Ok(Err(failure)) => (failure.status, failure.message),
        Err(_) => (
            QUINCUNX_INTERNAL_ERROR,
            "quincunx has a bug: it panicked".into(),
        ),
    };
    let mut text = [0; MESSAGE_CAPACITY];
    let len = message.len().min(MESSAGE_CAPACITY - 1);
    text[..len].copy_from_slice(&message.as_bytes()[..len]);
    MESSAGE.set(text);
    status
}

pub fn last_message() -> *const c_char {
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
