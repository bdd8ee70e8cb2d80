//! Messages that arrive in pieces.

use std::mem;

use quincunx::Algorithm as Set;
use quincunx::keyfile::{PublicKey, Signer, Verifier};

use crate::algorithms::max_signature_len;
use crate::buffers::{Output, SignatureOutput, input};
use crate::constants::*;
use crate::failure::{Failure, Outcome, boundary};
use crate::handles::{self, borrow, borrow_mut};
use crate::keys::Key;

/// A message that arrives in pieces, for one thread at a time. It outlives its key's handle.
///
/// It ends at its first finish, or at any call that fails, and can then only be freed.
pub struct Stream(State);

enum State {
    Signing(Set, Signer),
    Verifying(Verifier),
    #[cfg(feature = "ml-dsa")]
    Hashing(quincunx::ml_dsa::MuHasher),
    Ended,
}

impl State {
    fn mismatch(&self) -> Failure {
        let cause = match self {
            Self::Signing(..) => "signs; expected quincunx_sign_finish",
            Self::Verifying(_) => "verifies; expected quincunx_verify_finish",
            #[cfg(feature = "ml-dsa")]
            Self::Hashing(_) => "computes mu; expected quincunx_mu_finish",
            Self::Ended => "has finished or failed; expected a new one",
        };
        Failure::argument(format!("the stream {cause}"))
    }
}

/// Ends a stream, under the contract of [`borrow_mut`], and gives what it was.
unsafe fn end(stream: *mut Stream) -> Outcome<State> {
    // SAFETY: the caller's promise is passed on.
    let stream = unsafe { borrow_mut("stream", stream) }?;
    Ok(mem::replace(&mut stream.0, State::Ended))
}

/// Starts `quincunx_key_sign` on a message that arrives in pieces.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_sign_start(
    stream: *mut *mut Stream,
    key: *const Key,
    context: *const u8,
    context_len: usize,
) -> Status {
    // SAFETY: the header's contract covers each pointer.
    unsafe {
        handles::make(stream, || {
            let key = borrow("key", key)?;
            max_signature_len(key.set())?;
            let context = input("context", context, context_len)?;
            let signer = key.private()?.signer(context)?;
            Ok(Stream(State::Signing(key.set(), signer)))
        })
    }
}

/// Starts `quincunx_key_verify` on a message that arrives in pieces. It copies the signature, and
/// may refuse a malformed one at once.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_verify_start(
    stream: *mut *mut Stream,
    key: *const Key,
    context: *const u8,
    context_len: usize,
    signature: *const u8,
    signature_len: usize,
) -> Status {
    // SAFETY: the header's contract covers each pointer.
    unsafe {
        handles::make(stream, || {
            let key = borrow("key", key)?;
            max_signature_len(key.set())?;
            Ok(Stream(State::Verifying(key.public().verifier(
                input("context", context, context_len)?,
                input("signature", signature, signature_len)?,
            )?)))
        })
    }
}

/// For ML-DSA: starts the message representative mu, which needs only the public key.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_mu_start(
    stream: *mut *mut Stream,
    key: *const Key,
    context: *const u8,
    context_len: usize,
) -> Status {
    // SAFETY: the header's contract covers each pointer.
    unsafe {
        handles::make(stream, || {
            let key = borrow("key", key)?;
            max_signature_len(key.set())?;
            start_mu(key.public(), input("context", context, context_len)?).map(Stream)
        })
    }
}

#[cfg(feature = "ml-dsa")]
fn start_mu(key: &PublicKey, context: &[u8]) -> Outcome<State> {
    Ok(State::Hashing(key.mu_hasher(context)?))
}

#[cfg(not(feature = "ml-dsa"))]
fn start_mu(_: &PublicKey, _: &[u8]) -> Outcome<State> {
    let message = "only ML-DSA has mu, and it was left out of this libquincunx";
    Err(Failure::new(QUINCUNX_LEFT_OUT, message.into()))
}

/// Takes in the next piece. A failure ends the stream, so no finish succeeds without the piece.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_stream_update(
    stream: *mut Stream,
    piece: *const u8,
    piece_len: usize,
) -> Status {
    // SAFETY: the header's contract covers the handle and the buffer.
    boundary(|| unsafe {
        let state = &mut borrow_mut("stream", stream)?.0;
        let piece = input("piece", piece, piece_len).inspect_err(|_| *state = State::Ended)?;
        match state {
            State::Signing(_, signer) => signer.update(piece),
            State::Verifying(verifier) => verifier.update(piece),
            #[cfg(feature = "ml-dsa")]
            State::Hashing(hasher) => hasher.update(piece),
            State::Ended => return Err(state.mismatch()),
        }
        Ok(())
    })
}

/// Writes the signature, as `quincunx_sign` does.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_sign_finish(
    stream: *mut Stream,
    signature: *mut u8,
    signature_capacity: usize,
    signature_len: *mut usize,
) -> Status {
    // SAFETY: the header's contract covers the handle and each buffer.
    boundary(|| unsafe {
        match end(stream)? {
            State::Signing(set, signer) => {
                SignatureOutput::new(set, signature, signature_capacity, signature_len)?
                    .write(&signer.finish()?);
                Ok(())
            }
            other => Err(other.mismatch()),
        }
    })
}

/// Returns `QUINCUNX_OK` only if the signature is valid.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_verify_finish(stream: *mut Stream) -> Status {
    // SAFETY: the header's contract covers the handle.
    boundary(|| match unsafe { end(stream) }? {
        State::Verifying(verifier) => Ok(verifier.finish()?),
        other => Err(other.mismatch()),
    })
}

/// Writes the `QUINCUNX_MU_LEN` bytes of mu.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_mu_finish(
    stream: *mut Stream,
    mu: *mut u8,
    mu_len: usize,
) -> Status {
    // SAFETY: the header's contract covers the handle and the buffer.
    boundary(|| unsafe {
        match (end(stream)?, Output::new("mu", mu, mu_len, QUINCUNX_MU_LEN)) {
            #[cfg(feature = "ml-dsa")]
            (State::Hashing(hasher), output) => output.map(|mu| mu.write(&hasher.finish())),
            (other, _) => Err(other.mismatch()),
        }
    })
}

/// Frees a stream, finished or not. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quincunx_stream_free(stream: *mut Stream) {
    // SAFETY: the header's contract covers the handle.
    unsafe { handles::free(stream) }
}
