//! The C interface. `include/quincunx.h` is generated from this crate, its comments included.
//!
//! # Safety
//!
//! Every function has the one contract at the top of the header: each pointer is null or valid for
//! its length, and no output overlaps another buffer.

#![allow(unsafe_code, clippy::missing_safety_doc)]

mod buffers;
mod constants;
mod failure;
mod schemes;

use std::ffi::c_char;

use buffers::{Output, input, require_pointer};
pub use constants::*;
use failure::{Failure, boundary};
use schemes::Scheme;

/// Stores the length in bytes of one of an algorithm's parts. For a signature it is the longest.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_length(
    algorithm: Algorithm,
    part: Part,
    len: *mut usize,
) -> Status {
    boundary(|| {
        let value = Scheme::of(algorithm)?.length(part)?;
        require_pointer("length", len)?;
        // SAFETY: it is not null, so the header's contract makes it writable.
        unsafe { len.write(value) };
        Ok(())
    })
}

/// Generates a key pair from the system's randomness.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_generate(
    algorithm: Algorithm,
    public_key: *mut u8,
    public_key_len: usize,
    private_key: *mut u8,
    private_key_len: usize,
) -> Status {
    boundary(|| {
        let scheme = Scheme::of(algorithm)?;
        let (public, private) = ((public_key, public_key_len), (private_key, private_key_len));
        // SAFETY: the header's contract covers each buffer.
        (scheme.generate)(unsafe { key_outputs(scheme.set, public, private) }?)
    })
}

/// Derives a key pair from a secret, uniformly random seed.
///
/// For ML-KEM, ML-DSA and X-Wing, a seed gives the same keys in every release. For the others it
/// may not, so store the keys.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_generate_from_seed(
    algorithm: Algorithm,
    seed: *const u8,
    seed_len: usize,
    public_key: *mut u8,
    public_key_len: usize,
    private_key: *mut u8,
    private_key_len: usize,
) -> Status {
    boundary(|| {
        let scheme = Scheme::of(algorithm)?;
        let (public, private) = ((public_key, public_key_len), (private_key, private_key_len));
        // SAFETY: the header's contract covers each buffer.
        unsafe {
            let seed = input("seed", seed, seed_len)?;
            (scheme.generate_from_seed)(seed, key_outputs(scheme.set, public, private)?)
        }
    })
}

/// Checks the pointer and the length of each key's buffer, under the contract of [`Output::new`].
unsafe fn key_outputs<'a>(
    set: quincunx::Algorithm,
    public: (*mut u8, usize),
    private: (*mut u8, usize),
) -> Result<[Output<'a>; 2], Failure> {
    // SAFETY: the caller's promise is passed on.
    unsafe {
        Ok([
            Output::new("public key", public.0, public.1, set.public_key_len())?,
            Output::new("private key", private.0, private.1, set.private_key_len())?,
        ])
    }
}

/// Checks a public key, and makes a fresh shared secret and the ciphertext that carries it.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_encapsulate(
    algorithm: Algorithm,
    public_key: *const u8,
    public_key_len: usize,
    ciphertext: *mut u8,
    ciphertext_len: usize,
    shared_secret: *mut u8,
    shared_secret_len: usize,
) -> Status {
    boundary(|| {
        let kem = Scheme::of(algorithm)?.kem()?;
        // SAFETY: the header's contract covers each buffer.
        unsafe {
            (kem.encapsulate)(
                input("public key", public_key, public_key_len)?,
                Output::new("ciphertext", ciphertext, ciphertext_len, kem.ciphertext_len)?,
                Output::shared_secret(shared_secret, shared_secret_len)?,
            )
        }
    })
}

/// Recovers a shared secret. An altered ciphertext of the right length gives an unrelated secret,
/// not an error.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_decapsulate(
    algorithm: Algorithm,
    private_key: *const u8,
    private_key_len: usize,
    ciphertext: *const u8,
    ciphertext_len: usize,
    shared_secret: *mut u8,
    shared_secret_len: usize,
) -> Status {
    boundary(|| {
        let kem = Scheme::of(algorithm)?.kem()?;
        // SAFETY: the header's contract covers each buffer.
        unsafe {
            (kem.decapsulate)(
                input("private key", private_key, private_key_len)?,
                input("ciphertext", ciphertext, ciphertext_len)?,
                Output::shared_secret(shared_secret, shared_secret_len)?,
            )
        }
    })
}

/// Signs a message with fresh randomness, and stores the signature's length in `signature_len`.
///
/// The context has up to 255 bytes, and must be empty for Falcon. `signature_capacity` must hold
/// the algorithm's longest signature.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_sign(
    algorithm: Algorithm,
    private_key: *const u8,
    private_key_len: usize,
    message: *const u8,
    message_len: usize,
    context: *const u8,
    context_len: usize,
    signature: *mut u8,
    signature_capacity: usize,
    signature_len: *mut usize,
) -> Status {
    boundary(|| {
        let scheme = Scheme::of(algorithm)?.signatures()?;
        let longest = scheme.max_len;
        if signature_capacity < longest {
            let expected = format_args!("at least {longest}");
            return Err(Failure::length(
                "signature's buffer",
                signature_capacity,
                expected,
            ));
        }
        require_pointer("signature's length", signature_len)?;
        // SAFETY: the header's contract covers each buffer, and `longest` is within the capacity.
        unsafe {
            signature_len.write((scheme.sign)(
                input("private key", private_key, private_key_len)?,
                input("message", message, message_len)?,
                input("context", context, context_len)?,
                Output::new("signature", signature, longest, longest)?,
            )?);
        }
        Ok(())
    })
}

/// Returns `QUINCUNX_OK` only if the signature is valid. Any fault of the signature, its length
/// included, is `QUINCUNX_INVALID_SIGNATURE`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_verify(
    algorithm: Algorithm,
    public_key: *const u8,
    public_key_len: usize,
    message: *const u8,
    message_len: usize,
    context: *const u8,
    context_len: usize,
    signature: *const u8,
    signature_len: usize,
) -> Status {
    boundary(|| {
        let scheme = Scheme::of(algorithm)?.signatures()?;
        // SAFETY: the header's contract covers each buffer.
        let verdict = unsafe {
            (scheme.verify)(
                input("public key", public_key, public_key_len)?,
                input("message", message, message_len)?,
                input("context", context, context_len)?,
                input("signature", signature, signature_len)?,
            )
        };
        verdict.map_err(|error| Failure::from(&error))
    })
}

/// The cause of this thread's latest failure, or an empty string. It is never null.
///
/// The text belongs to the library, and lasts until the thread fails again or exits.
#[unsafe(no_mangle)]
pub extern "C" fn quincunx_last_error() -> *const c_char {
    failure::last_message()
}
