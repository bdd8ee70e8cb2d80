//! The signature schemes' batches.

use quincunx::SignatureScheme;
use quincunx::keyfile::SignOptions;
use quincunx::signature::ToVerify;

use super::{Bytes, inputs, items, judge, places, with_statuses};
use crate::algorithms::{max_signature_len, set_of};
use crate::buffers::{Output, input};
use crate::constants::*;
use crate::failure::{Outcome, boundary};
use crate::handles::borrow;
use crate::keys::Key;
use crate::visit::{self, OnSignatures};

/// `quincunx_key_sign` on each of `count` messages, under one context.
///
/// Signature i starts at i times the algorithm's longest signature, and has `signature_lens[i]`
/// bytes. `signatures_capacity` must hold `count` of the longest.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_key_sign_batch(
    key: *const Key,
    count: usize,
    messages: *const Bytes,
    context: *const u8,
    context_len: usize,
    signatures: *mut u8,
    signatures_capacity: usize,
    signature_lens: *mut usize,
) -> Status {
    // SAFETY: the header's contract covers the handle, each array and each buffer.
    boundary(|| unsafe {
        let key = borrow("key", key)?;
        let longest = max_signature_len(key.set())?;
        let messages = inputs("messages", messages, count)?;
        let options = SignOptions::new().context(input("context", context, context_len)?);
        let what = "signatures' buffer";
        let mut output = Output::at_least(what, signatures, signatures_capacity, count * longest)?;
        let lens = places("signatures' lengths", signature_lens, count)?;
        let signatures = key.private()?.sign_batch(&messages, options)?;
        for (signature, len) in signatures.iter().zip(lens) {
            output.split_off(longest).write(signature);
            len.write(signature.len());
        }
        Ok(())
    })
}

/// The arguments of one `quincunx_verify`.
#[repr(C)]
pub struct SignedMessage {
    pub public_key: Bytes,
    pub message: Bytes,
    pub context: Bytes,
    pub signature: Bytes,
}

/// Returns `QUINCUNX_OK` only if all `count` signatures are valid. It writes each one's status
/// even if it fails.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_verify_batch(
    algorithm: Algorithm,
    count: usize,
    messages: *const SignedMessage,
    statuses: *mut Status,
) -> Status {
    // SAFETY: the header's contract covers each array and buffer.
    unsafe {
        let bytes = |what, bytes: &Bytes| input(what, bytes.data, bytes.len);
        let read = |signed: &SignedMessage| {
            Ok((
                bytes("public key", &signed.public_key)?,
                bytes("message", &signed.message)?,
                bytes("context", &signed.context)?,
                bytes("signature", &signed.signature)?,
            ))
        };
        with_statuses(statuses, count, |statuses| {
            let set = set_of(algorithm)?;
            let messages = items("messages", messages, count)?.iter();
            let items = messages.map(read).collect::<Outcome<_>>()?;
            visit::signatures(set, Verify { items, statuses })
        })
    }
}

struct Verify<'a> {
    items: Vec<ToVerify<'a>>,
    statuses: &'a mut Vec<Status>,
}

impl OnSignatures for Verify<'_> {
    fn run<S: SignatureScheme>(self) -> Outcome {
        judge(&S::verify_batch(&self.items), self.statuses)
    }
}
