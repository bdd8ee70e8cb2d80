//! Why a call failed, as OpenSSL's queue of errors takes it.

use std::ffi::{CStr, c_char, c_uint};
use std::ptr;

use quincunx::Error;

use crate::Provider;

#[derive(Clone, Copy)]
pub enum Reason {
    Argument = 1,
    Key,
    Signature,
    Randomness,
    Transfer,
    Internal,
}

impl Reason {
    pub fn with(self, cause: impl Into<String>) -> Failure {
        Failure {
            reason: self,
            cause: cause.into(),
        }
    }
}

pub struct Failure {
    pub reason: Reason,
    pub cause: String,
}

impl From<&Error> for Failure {
    fn from(error: &Error) -> Self {
        let reason = match error {
            Error::InvalidSignature { .. } => Reason::Signature,
            Error::Malformed { .. }
            | Error::OutOfRange { .. }
            | Error::InconsistentKey { .. }
            | Error::KeyFile(_) => Reason::Key,
            Error::Randomness { .. } => Reason::Randomness,
            Error::Fault => Reason::Internal,
            _ => Reason::Argument,
        };
        reason.with(error.to_string())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::from(&error)
    }
}

/// `OSSL_ITEM`.
#[repr(C)]
pub struct Item(c_uint, *const c_char);

pub extern "C" fn reasons(_: &Provider) -> *const Item {
    const fn item(reason: Reason, text: &'static CStr) -> Item {
        Item(reason as c_uint, text.as_ptr())
    }
    const REASONS: &[Item] = &[
        item(Reason::Argument, c"invalid argument"),
        item(Reason::Key, c"invalid key"),
        item(Reason::Signature, c"invalid signature"),
        item(Reason::Randomness, c"no randomness"),
        item(Reason::Transfer, c"transfer failed"),
        item(Reason::Internal, c"internal error"),
        Item(0, ptr::null()),
    ];
    REASONS.as_ptr()
}
