//! What a key handle does in one call.

use quincunx::keyfile::SignOptions;

use crate::algorithms::{ciphertext_len as ciphertext_len_of, max_signature_len};
use crate::buffers::{Output, SignatureOutput, exact, input};
use crate::constants::*;
use crate::failure::boundary;
use crate::handles::borrow;
use crate::keys::Key;

/// `quincunx_encapsulate`, to a public key or to the public half of a private key.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_key_encapsulate(
    key: *const Key,
    ciphertext: *mut u8,
    ciphertext_len: usize,
    shared_secret: *mut u8,
    shared_secret_len: usize,
) -> Status {
    // SAFETY: the header's contract covers the handle and each buffer.
    boundary(|| unsafe {
        let key = borrow("key", key)?;
        let expected = ciphertext_len_of(key.set())?;
        let ciphertext = Output::new("ciphertext", ciphertext, ciphertext_len, expected)?;
        let secret = Output::shared_secret(shared_secret, shared_secret_len)?;
        let sent = key.public().encapsulate()?;
        ciphertext.write(&sent.ciphertext);
        secret.write(&sent.shared_secret);
        Ok(())
    })
}

/// `quincunx_decapsulate`, with a private key.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_key_decapsulate(
    key: *const Key,
    ciphertext: *const u8,
    ciphertext_len: usize,
    shared_secret: *mut u8,
    shared_secret_len: usize,
) -> Status {
    // SAFETY: the header's contract covers the handle and each buffer.
    boundary(|| unsafe {
        let key = borrow("key", key)?;
        ciphertext_len_of(key.set())?;
        let ciphertext = input("ciphertext", ciphertext, ciphertext_len)?;
        let secret = Output::shared_secret(shared_secret, shared_secret_len)?;
        secret.write(&key.private()?.decapsulate(ciphertext)?);
        Ok(())
    })
}

/// `quincunx_sign`, with a private key.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_key_sign(
    key: *const Key,
    message: *const u8,
    message_len: usize,
    context: *const u8,
    context_len: usize,
    signature: *mut u8,
    signature_capacity: usize,
    signature_len: *mut usize,
) -> Status {
    // SAFETY: the header's contract covers the handle and each buffer.
    boundary(|| unsafe {
        let key = borrow("key", key)?;
        let output = SignatureOutput::new(key.set(), signature, signature_capacity, signature_len)?;
        let message = input("message", message, message_len)?;
        let context = input("context", context, context_len)?;
        output.write(&key.private()?.sign(message, context)?);
        Ok(())
    })
}

/// `quincunx_verify`, with a public key or the public half of a private key.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_key_verify(
    key: *const Key,
    message: *const u8,
    message_len: usize,
    context: *const u8,
    context_len: usize,
    signature: *const u8,
    signature_len: usize,
) -> Status {
    // SAFETY: the header's contract covers the handle and each buffer.
    boundary(|| unsafe {
        let key = borrow("key", key)?;
        max_signature_len(key.set())?;
        Ok(key.public().verify(
            input("message", message, message_len)?,
            input("context", context, context_len)?,
            input("signature", signature, signature_len)?,
        )?)
    })
}

/// For ML-DSA: signs the message representative mu, which has the context in it.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_key_sign_mu(
    key: *const Key,
    mu: *const u8,
    mu_len: usize,
    signature: *mut u8,
    signature_capacity: usize,
    signature_len: *mut usize,
) -> Status {
    // SAFETY: the header's contract covers the handle and each buffer.
    boundary(|| unsafe {
        let key = borrow("key", key)?;
        let output = SignatureOutput::new(key.set(), signature, signature_capacity, signature_len)?;
        let mu = exact("mu", input("mu", mu, mu_len)?)?;
        output.write(&key.private()?.sign_mu(mu, SignOptions::new())?);
        Ok(())
    })
}

/// For ML-DSA: checks a signature on mu. Only a mu that you computed says anything of a message.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_key_verify_mu(
    key: *const Key,
    mu: *const u8,
    mu_len: usize,
    signature: *const u8,
    signature_len: usize,
) -> Status {
    // SAFETY: the header's contract covers the handle and each buffer.
    boundary(|| unsafe {
        let key = borrow("key", key)?;
        max_signature_len(key.set())?;
        Ok(key.public().verify_mu(
            exact("mu", input("mu", mu, mu_len)?)?,
            input("signature", signature, signature_len)?,
        )?)
    })
}
