//! What a key handle does in one call.
//!
//! Those with an output borrow the scheme's own key type, which saves allocating it. A result that
//! holds a secret is only borrowed: moving out of it could leave an unwiped copy.

use quincunx::kem::{DecapsulationKey, EncapsulationKey};
use quincunx::keyfile::{PrivateKey, PublicKey, SignOptions};
use quincunx::signature::SigningKey;
use quincunx::{Kem, SignatureScheme};

use crate::algorithms::{ciphertext_len as ciphertext_len_of, max_signature_len};
use crate::buffers::{Output, SignatureOutput, exact, input};
use crate::constants::*;
use crate::failure::{Outcome, boundary};
use crate::handles::borrow;
use crate::keys::Key;
use crate::visit::{self, OnKem, OnSignatures};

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
        let operation = Encapsulate {
            key: key.public(),
            ciphertext: Output::new("ciphertext", ciphertext, ciphertext_len, expected)?,
            secret: Output::shared_secret(shared_secret, shared_secret_len)?,
        };
        visit::kem(key.set(), operation)
    })
}

struct Encapsulate<'a> {
    key: &'a PublicKey,
    ciphertext: Output<'a>,
    secret: Output<'a>,
}

impl OnKem for Encapsulate<'_> {
    #[inline(never)]
    fn run<K: Kem>(self) -> Outcome {
        let result = <&EncapsulationKey<K>>::try_from(self.key)?.encapsulate();
        let sent = result.as_ref()?;
        self.ciphertext.write(sent.ciphertext.as_ref());
        self.secret.write(sent.shared_secret.as_bytes());
        Ok(())
    }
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
        let operation = Decapsulate {
            key: key.private()?,
            ciphertext: input("ciphertext", ciphertext, ciphertext_len)?,
            secret: Output::shared_secret(shared_secret, shared_secret_len)?,
        };
        visit::kem(key.set(), operation)
    })
}

struct Decapsulate<'a> {
    key: &'a PrivateKey,
    ciphertext: &'a [u8],
    secret: Output<'a>,
}

impl OnKem for Decapsulate<'_> {
    #[inline(never)]
    fn run<K: Kem>(self) -> Outcome {
        let key = <&DecapsulationKey<K>>::try_from(self.key)?;
        let secret = key.decapsulate(exact("ciphertext", self.ciphertext)?);
        self.secret.write(secret.as_bytes());
        Ok(())
    }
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
        let operation = Sign {
            output: SignatureOutput::new(key.set(), signature, signature_capacity, signature_len)?,
            key: key.private()?,
            message: input("message", message, message_len)?,
            context: input("context", context, context_len)?,
        };
        visit::signatures(key.set(), operation)
    })
}

struct Sign<'a> {
    key: &'a PrivateKey,
    message: &'a [u8],
    context: &'a [u8],
    output: SignatureOutput<'a>,
}

impl OnSignatures for Sign<'_> {
    #[inline(never)]
    fn run<S: SignatureScheme>(self) -> Outcome {
        let result = <&SigningKey<S>>::try_from(self.key)?.sign(self.message, self.context);
        self.output.write(result.as_ref()?.as_ref());
        Ok(())
    }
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
