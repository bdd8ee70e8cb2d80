//! Key handles: making them, and reading their parts.

use quincunx::kem::DecapsulationKey;
use quincunx::keyfile::{PrivateKey, PublicKey};
use quincunx::signature::SigningKey;
use quincunx::{Algorithm as Set, Kem, SignatureScheme, Visitor};

use crate::algorithms::{number_of, set_of};
use crate::buffers::{Output, input};
use crate::constants::*;
use crate::failure::{Failure, Outcome, boundary};
use crate::{handles, visit};

/// A private or a public key, checked and expanded. Many threads may use one at once.
pub struct Key {
    algorithm: Algorithm,
    held: Held,
}

enum Held {
    Private(PrivateKey),
    Public(PublicKey),
}

impl Key {
    pub(crate) fn of_private(key: PrivateKey) -> Outcome<Self> {
        let (algorithm, held) = (number_of(key.algorithm())?, Held::Private(key));
        Ok(Self { algorithm, held })
    }

    pub(crate) fn of_public(key: PublicKey) -> Outcome<Self> {
        let (algorithm, held) = (number_of(key.algorithm())?, Held::Public(key));
        Ok(Self { algorithm, held })
    }

    pub(crate) fn set(&self) -> Set {
        match &self.held {
            Held::Private(key) => key.algorithm(),
            Held::Public(key) => key.algorithm(),
        }
    }

    pub(crate) fn private(&self) -> Outcome<&PrivateKey> {
        match &self.held {
            Held::Private(key) => Ok(key),
            Held::Public(_) => Err(Failure::argument(
                "the key is public; expected a private key".into(),
            )),
        }
    }

    pub(crate) fn public(&self) -> &PublicKey {
        match &self.held {
            Held::Private(key) => key.public_key(),
            Held::Public(key) => key,
        }
    }
}

/// Generates a private key from the system's randomness.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_key_generate(key: *mut *mut Key, algorithm: Algorithm) -> Status {
    let generate = || Key::of_private(PrivateKey::generate(set_of(algorithm)?)?);
    // SAFETY: the header's contract covers the pointer.
    unsafe { handles::make(key, generate) }
}

/// Makes a key from the bytes of its `QUINCUNX_PUBLIC_KEY`, `QUINCUNX_PRIVATE_KEY` or
/// `QUINCUNX_SEED`. A seed gives the key that `quincunx_generate_from_seed` gives.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_key_import(
    key: *mut *mut Key,
    algorithm: Algorithm,
    part: Part,
    bytes: *const u8,
    bytes_len: usize,
) -> Status {
    let import = || {
        let set = set_of(algorithm)?;
        // SAFETY: the header's contract covers the buffer.
        let bytes = unsafe { input("key's bytes", bytes, bytes_len) }?;
        match part {
            QUINCUNX_PUBLIC_KEY => Key::of_public(PublicKey::from_raw(set, bytes)?),
            QUINCUNX_PRIVATE_KEY => Key::of_private(set.visit(ImportPrivate(bytes))?),
            QUINCUNX_SEED => Key::of_private(PrivateKey::from_seed(set, bytes)?),
            _ => Err(not_of_a_key(part)),
        }
    };
    // SAFETY: the header's contract covers the pointer.
    unsafe { handles::make(key, import) }
}

/// `PrivateKey::parse_as` would also take a seed or a key file.
struct ImportPrivate<'a>(&'a [u8]);

impl Visitor for ImportPrivate<'_> {
    type Output = Outcome<PrivateKey>;

    fn kem<K: Kem>(self) -> Self::Output {
        let key = DecapsulationKey::<K>::from_bytes(self.0)?;
        key.check_pair()?;
        Ok(key.into())
    }

    fn signature_scheme<S: SignatureScheme>(self) -> Self::Output {
        Ok(SigningKey::<S>::from_bytes(self.0).as_ref()?.into())
    }

    fn ibe(self) -> Self::Output {
        visit::no_number()
    }
}

/// Writes the bytes of a key's `QUINCUNX_PUBLIC_KEY`, `QUINCUNX_PRIVATE_KEY` or `QUINCUNX_SEED`.
///
/// Only ML-KEM, ML-DSA and X-Wing keep the seed, and not if the key was made without it.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_key_export(
    key: *const Key,
    part: Part,
    bytes: *mut u8,
    bytes_len: usize,
) -> Status {
    boundary(|| {
        // SAFETY: the header's contract covers the handle.
        let key = unsafe { handles::borrow("key", key) }?;
        let no_seed =
            || Failure::argument("the key holds no seed; expected QUINCUNX_PRIVATE_KEY".into());
        let (what, value) = match part {
            QUINCUNX_PUBLIC_KEY => ("public key", key.public().as_raw()),
            QUINCUNX_PRIVATE_KEY => ("private key", key.private()?.as_raw()),
            QUINCUNX_SEED => ("seed", key.private()?.seed().ok_or_else(no_seed)?),
            _ => return Err(not_of_a_key(part)),
        };
        // SAFETY: the header's contract covers the buffer.
        unsafe { Output::new(what, bytes, bytes_len, value.len()) }?.write(value);
        Ok(())
    })
}

fn not_of_a_key(part: Part) -> Failure {
    Failure::argument(format!(
        "a key has no part {part}; expected QUINCUNX_PUBLIC_KEY, QUINCUNX_PRIVATE_KEY or QUINCUNX_SEED"
    ))
}

/// Makes a handle that holds only the public key. Either handle may be freed first.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_key_public(public_key: *mut *mut Key, key: *const Key) -> Status {
    // SAFETY: the header's contract covers both pointers.
    unsafe {
        handles::make(public_key, || {
            Key::of_public(handles::borrow("key", key)?.public().clone())
        })
    }
}

/// A key's algorithm, or 0 for null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quincunx_key_algorithm(key: *const Key) -> Algorithm {
    // SAFETY: the header's contract covers the handle.
    unsafe { key.as_ref() }.map_or(0, |key| key.algorithm)
}

/// 1 for a private key, and 0 for a public key or null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quincunx_key_is_private(key: *const Key) -> std::ffi::c_int {
    // SAFETY: the header's contract covers the handle.
    let key = unsafe { key.as_ref() };
    key.is_some_and(|key| matches!(key.held, Held::Private(_)))
        .into()
}

/// Frees a key, which no other thread may be using. Null is ignored.
///
/// A private key is wiped now, or else when the last stream that signs with it ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quincunx_key_free(key: *mut Key) {
    // SAFETY: the header's contract covers the handle.
    unsafe { handles::free(key) }
}

// C shares handles between threads where the compiler cannot see it.
const _: fn(&Key) -> &(dyn Send + Sync) = |key| key;
