//! The KEMs' batches.

use std::mem::MaybeUninit;
use std::ptr;

use quincunx::kem::{DecapsulationKey, Encapsulation, EncapsulationKey};
use quincunx::keyfile::PrivateKey;
use quincunx::{Algorithm as Set, Kem};

use super::{Bytes, inputs, items, judge, places, with_statuses};
use crate::algorithms::{ciphertext_len, set_of};
use crate::buffers::{Output, exact};
use crate::constants::*;
use crate::failure::{Outcome, boundary};
use crate::handles::borrow;
use crate::keys::Key;
use crate::visit::{self, OnKem};

/// Generates `count` private keys of a KEM. Free each one.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_key_generate_batch(
    keys: *mut *mut Key,
    count: usize,
    algorithm: Algorithm,
) -> Status {
    boundary(|| {
        // SAFETY: the header's contract covers the array.
        let out = unsafe { places("new handles", keys, count) }?;
        out.fill(MaybeUninit::new(ptr::null_mut()));
        visit::kem(set_of(algorithm)?, Generate(out))
    })
}

struct Generate<'a>(&'a mut [MaybeUninit<*mut Key>]);

impl OnKem for Generate<'_> {
    fn run<K: Kem>(self) -> Outcome {
        let keys = DecapsulationKey::<K>::generate_batch(self.0.len())?;
        let keys = keys.into_iter().map(|key| Key::of_private(key.into()));
        for (place, key) in self.0.iter_mut().zip(keys.collect::<Outcome<Vec<_>>>()?) {
            place.write(Box::into_raw(Box::new(key)));
        }
        Ok(())
    }
}

/// Where a batch's ciphertexts and secrets go.
struct Sent<'a> {
    ciphertexts: Output<'a>,
    secrets: Output<'a>,
}

impl Sent<'_> {
    /// Checks both buffers for a `count` within the limit, under the contract of [`Output::new`].
    unsafe fn new(
        set: Set,
        count: usize,
        ciphertexts: (*mut u8, usize),
        secrets: (*mut u8, usize),
    ) -> Outcome<Self> {
        let (what, expected) = ("ciphertexts' buffer", count * ciphertext_len(set)?);
        // SAFETY: the caller's promise is passed on.
        unsafe {
            Ok(Self {
                ciphertexts: Output::new(what, ciphertexts.0, ciphertexts.1, expected)?,
                secrets: secrets_output(count, secrets.0, secrets.1)?,
            })
        }
    }

    fn write<'s, K: Kem>(mut self, batch: impl IntoIterator<Item = &'s Encapsulation<K>>) {
        for sent in batch {
            self.ciphertexts.append(sent.ciphertext.as_ref());
            self.secrets.append(sent.shared_secret.as_bytes());
        }
    }
}

/// Checks the buffer for a `count` within the limit, under the contract of [`Output::new`].
unsafe fn secrets_output<'a>(count: usize, pointer: *mut u8, len: usize) -> Outcome<Output<'a>> {
    let expected = count * QUINCUNX_SHARED_SECRET_LEN;
    // SAFETY: the caller's promise is passed on.
    unsafe { Output::new("shared secrets' buffer", pointer, len, expected) }
}

/// `quincunx_encapsulate` to each of `count` public keys. The results lie end to end.
///
/// If a key is refused, the call fails and writes only the `count` statuses, which say which.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_encapsulate_batch(
    algorithm: Algorithm,
    count: usize,
    public_keys: *const Bytes,
    ciphertexts: *mut u8,
    ciphertexts_len: usize,
    shared_secrets: *mut u8,
    shared_secrets_len: usize,
    statuses: *mut Status,
) -> Status {
    let ciphertexts = (ciphertexts, ciphertexts_len);
    // SAFETY: the header's contract covers each array and buffer.
    unsafe {
        with_statuses(statuses, count, |statuses| {
            let set = set_of(algorithm)?;
            let operation = EncapsulateToBytes {
                keys: inputs("public keys", public_keys, count)?,
                sent: Sent::new(
                    set,
                    count,
                    ciphertexts,
                    (shared_secrets, shared_secrets_len),
                )?,
                statuses,
            };
            visit::kem(set, operation)
        })
    }
}

struct EncapsulateToBytes<'a> {
    keys: Vec<&'a [u8]>,
    sent: Sent<'a>,
    statuses: &'a mut Vec<Status>,
}

impl OnKem for EncapsulateToBytes<'_> {
    fn run<K: Kem>(self) -> Outcome {
        let results = K::encapsulate_batch(&self.keys);
        judge(&results, self.statuses)?;
        self.sent.write(results.iter().flatten());
        Ok(())
    }
}

/// `quincunx_key_encapsulate` to each of `count` keys of one algorithm, which may repeat. The
/// results lie end to end.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_key_encapsulate_batch(
    keys: *const *mut Key,
    count: usize,
    ciphertexts: *mut u8,
    ciphertexts_len: usize,
    shared_secrets: *mut u8,
    shared_secrets_len: usize,
) -> Status {
    let ciphertexts = (ciphertexts, ciphertexts_len);
    // SAFETY: the header's contract covers the array, each handle and each buffer.
    boundary(|| unsafe {
        let keys = items("keys", keys, count)?.iter();
        let keys: Vec<&Key> = keys
            .map(|&key| borrow("key", key))
            .collect::<Outcome<_>>()?;
        let set = keys[0].set();
        let sent = Sent::new(
            set,
            count,
            ciphertexts,
            (shared_secrets, shared_secrets_len),
        )?;
        visit::kem(set, Encapsulate { keys, sent })
    })
}

struct Encapsulate<'a> {
    keys: Vec<&'a Key>,
    sent: Sent<'a>,
}

impl OnKem for Encapsulate<'_> {
    fn run<K: Kem>(self) -> Outcome {
        let keys = self.keys.iter().map(|key| key.public().try_into());
        let keys: Vec<&EncapsulationKey<K>> = keys.collect::<Result<_, _>>()?;
        self.sent
            .write(&EncapsulationKey::encapsulate_batch(&keys)?);
        Ok(())
    }
}

/// `quincunx_key_decapsulate` on each of `count` ciphertexts. The secrets lie end to end.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_key_decapsulate_batch(
    key: *const Key,
    count: usize,
    ciphertexts: *const Bytes,
    shared_secrets: *mut u8,
    shared_secrets_len: usize,
) -> Status {
    // SAFETY: the header's contract covers the handle, the array and each buffer.
    boundary(|| unsafe {
        let key = borrow("key", key)?;
        let operation = Decapsulate {
            key: key.private()?,
            ciphertexts: inputs("ciphertexts", ciphertexts, count)?,
            secrets: secrets_output(count, shared_secrets, shared_secrets_len)?,
        };
        visit::kem(key.set(), operation)
    })
}

struct Decapsulate<'a> {
    key: &'a PrivateKey,
    ciphertexts: Vec<&'a [u8]>,
    secrets: Output<'a>,
}

impl OnKem for Decapsulate<'_> {
    fn run<K: Kem>(mut self) -> Outcome {
        let key = <&DecapsulationKey<K>>::try_from(self.key)?;
        let ciphertexts = self.ciphertexts.iter().map(|c| exact("ciphertext", c));
        let ciphertexts: Vec<_> = ciphertexts.collect::<Outcome<_>>()?;
        for secret in &key.decapsulate_batch(&ciphertexts) {
            self.secrets.append(secret.as_bytes());
        }
        Ok(())
    }
}
