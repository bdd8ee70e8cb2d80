//! Key handles from key files, and back.

use quincunx::keyfile::{self, PrivateKey, PublicKey};
use quincunx::{Error, SecretBytes};

use crate::algorithms::has_every_scheme;
use crate::buffers::{Output, input, place};
use crate::constants::*;
use crate::failure::{Failure, Outcome, boundary};
use crate::handles;
use crate::keys::Key;

/// Reads the contents of a PEM or DER file: its private key if it has one, or else its public key.
///
/// Only an encrypted key uses the passphrase. A certificate gives its subject's key, and is not
/// verified.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_key_load(
    key: *mut *mut Key,
    file: *const u8,
    file_len: usize,
    passphrase: *const u8,
    passphrase_len: usize,
) -> Status {
    // SAFETY: the header's contract covers each pointer.
    unsafe {
        handles::make(key, || {
            load(
                input("key file", file, file_len)?,
                input("passphrase", passphrase, passphrase_len)?,
            )
        })
    }
}

fn load(file: &[u8], passphrase: &[u8]) -> Outcome<Key> {
    let parsed = match keyfile::Key::parse(file) {
        Err(Error::KeyFile(error)) if error.needs_passphrase() => {
            PrivateKey::parse_encrypted(file, passphrase).map(keyfile::Key::Private)
        }
        other => other,
    };
    match parsed.map_err(|error| refusal(&error, passphrase))? {
        keyfile::Key::Private(key) => Key::of_private(key),
        other => Key::of_public(other.public_key().clone()),
    }
}

fn refusal(error: &Error, passphrase: &[u8]) -> Failure {
    let (status, message) = match error {
        Error::KeyFile(cause) if cause.is_wrong_passphrase() => match passphrase {
            [] => (
                QUINCUNX_WRONG_PASSPHRASE,
                "the key is encrypted; expected a passphrase".into(),
            ),
            _ => (QUINCUNX_WRONG_PASSPHRASE, error.to_string()),
        },
        Error::OutOfMemory { .. } | Error::Fault => return error.into(),
        // The library cannot tell a scheme that was left out from one that it never had.
        Error::KeyFile(_) if !has_every_scheme() => (
            QUINCUNX_INVALID_KEY,
            format!("{error} (some schemes were left out of this libquincunx)"),
        ),
        _ => (QUINCUNX_INVALID_KEY, error.to_string()),
    };
    Failure::new(status, message)
}

/// Writes the contents of a file for a key's `QUINCUNX_PUBLIC_KEY` or `QUINCUNX_PRIVATE_KEY`, with
/// no terminator, and stores its length in `file_len`. A null `file` of capacity 0 gets only that.
///
/// A private key keeps the form that it was read in, and a new one is stored as its seed where the
/// scheme allows. It is encrypted unless `passphrase` is null. NTRU Prime and GPV have no DER.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_key_save(
    key: *const Key,
    part: Part,
    encoding: Encoding,
    passphrase: *const u8,
    passphrase_len: usize,
    file: *mut u8,
    file_capacity: usize,
    file_len: *mut usize,
) -> Status {
    boundary(|| {
        // SAFETY: the header's contract covers each pointer.
        let (key, secret, file_len) = unsafe {
            (
                handles::borrow("key", key)?,
                input("passphrase", passphrase, passphrase_len)?,
                place("key file's length", file_len)?,
            )
        };
        // An empty passphrase is likely a mistake, so it is refused, and not taken for none.
        let passphrase = (!passphrase.is_null()).then_some(secret);
        let contents = encode(key, part, encoding, passphrase)?;
        if !file.is_null() || file_capacity != 0 {
            // SAFETY: the header's contract covers the buffer.
            unsafe { Output::at_least("key file's buffer", file, file_capacity, contents.len()) }?
                .write(&contents);
        }
        file_len.write(contents.len());
        Ok(())
    })
}

fn encode(
    key: &Key,
    part: Part,
    encoding: Encoding,
    passphrase: Option<&[u8]>,
) -> Outcome<SecretBytes> {
    let refuse = |message| Err(Failure::argument(message));
    let is_pem = match encoding {
        QUINCUNX_PEM => true,
        QUINCUNX_DER => false,
        _ => {
            return refuse(format!(
                "unknown encoding {encoding}; expected QUINCUNX_PEM or QUINCUNX_DER"
            ));
        }
    };
    match (part, passphrase) {
        (QUINCUNX_PRIVATE_KEY, _) => Ok(encode_private(key.private()?, is_pem, passphrase)?),
        (QUINCUNX_PUBLIC_KEY, None) => Ok(encode_public(key.public(), is_pem)?[..].into()),
        (QUINCUNX_PUBLIC_KEY, Some(_)) => {
            refuse("a public key is not encrypted; expected a null passphrase".into())
        }
        _ => refuse(format!(
            "no file holds part {part}; expected QUINCUNX_PUBLIC_KEY or QUINCUNX_PRIVATE_KEY"
        )),
    }
}

fn encode_private(
    key: &PrivateKey,
    is_pem: bool,
    passphrase: Option<&[u8]>,
) -> Result<SecretBytes, Error> {
    match (is_pem, passphrase) {
        (true, None) => key.to_pem(key.form()),
        (false, None) => key.to_der(key.form()),
        (true, Some(passphrase)) => key.to_encrypted_pem(key.form(), passphrase),
        (false, Some(passphrase)) => key.to_encrypted_der(key.form(), passphrase),
    }
}

fn encode_public(key: &PublicKey, is_pem: bool) -> Result<Vec<u8>, Error> {
    if is_pem {
        Ok(key.to_pem().into_bytes())
    } else {
        key.to_der()
    }
}
