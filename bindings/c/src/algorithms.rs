//! The header's numbers for algorithms, which are the same whichever schemes are built.

use std::ffi::{CStr, c_char};
use std::ptr;

use quincunx::Algorithm as Set;

use crate::buffers::{place, require_pointer};
use crate::constants::*;
use crate::failure::{Failure, Outcome, boundary};

/// The library has no `Set` for a scheme that is left out, so a number is tied to a name.
const NAMES: &[(Algorithm, &CStr)] = &[
    (QUINCUNX_ML_KEM_512, c"ml-kem-512"),
    (QUINCUNX_ML_KEM_768, c"ml-kem-768"),
    (QUINCUNX_ML_KEM_1024, c"ml-kem-1024"),
    (QUINCUNX_X_WING, c"x-wing"),
    (QUINCUNX_SNTRUP653, c"sntrup653"),
    (QUINCUNX_SNTRUP761, c"sntrup761"),
    (QUINCUNX_SNTRUP857, c"sntrup857"),
    (QUINCUNX_SNTRUP953, c"sntrup953"),
    (QUINCUNX_SNTRUP1013, c"sntrup1013"),
    (QUINCUNX_SNTRUP1277, c"sntrup1277"),
    (QUINCUNX_NTRULPR653, c"ntrulpr653"),
    (QUINCUNX_NTRULPR761, c"ntrulpr761"),
    (QUINCUNX_NTRULPR857, c"ntrulpr857"),
    (QUINCUNX_NTRULPR953, c"ntrulpr953"),
    (QUINCUNX_NTRULPR1013, c"ntrulpr1013"),
    (QUINCUNX_NTRULPR1277, c"ntrulpr1277"),
    (QUINCUNX_ML_DSA_44, c"ml-dsa-44"),
    (QUINCUNX_ML_DSA_65, c"ml-dsa-65"),
    (QUINCUNX_ML_DSA_87, c"ml-dsa-87"),
    (QUINCUNX_FALCON_512, c"falcon-512"),
    (QUINCUNX_FALCON_1024, c"falcon-1024"),
    (QUINCUNX_GPV_1024, c"gpv-1024"),
];

fn name_of(algorithm: Algorithm) -> Option<&'static CStr> {
    let row = NAMES.iter().find(|row| row.0 == algorithm);
    row.map(|row| row.1)
}

fn number_named(name: &[u8]) -> Option<Algorithm> {
    let mut rows = NAMES.iter();
    let row = rows.find(|row| row.1.to_bytes().eq_ignore_ascii_case(name));
    row.map(|row| row.0)
}

fn built(name: &CStr) -> Option<Set> {
    let mut sets = Set::ALL.iter().copied();
    sets.find(|set| set.name().as_bytes() == name.to_bytes())
}

pub(crate) fn has_every_scheme() -> bool {
    NAMES.iter().all(|row| built(row.1).is_some())
}

pub(crate) fn set_of(algorithm: Algorithm) -> Outcome<Set> {
    let name = name_of(algorithm).ok_or_else(|| {
        Failure::argument(format!(
            "unknown algorithm {algorithm}; expected a constant such as QUINCUNX_ML_KEM_768"
        ))
    })?;
    built(name).ok_or_else(|| {
        let name = name.to_string_lossy();
        let message = format!(
            "{name} was left out of this libquincunx; expected a scheme that `--schemes` named"
        );
        Failure::new(QUINCUNX_LEFT_OUT, message)
    })
}

pub(crate) fn number_of(set: Set) -> Outcome<Algorithm> {
    number_named(set.name().as_bytes()).ok_or_else(|| {
        let message = format!("{set} is not in the C interface; expected a KEM or signature key");
        Failure::new(QUINCUNX_INVALID_KEY, message)
    })
}

/// Fails unless `set` is a KEM.
pub(crate) fn ciphertext_len(set: Set) -> Outcome<usize> {
    set.ciphertext_len().ok_or_else(|| not_a_kem(set))
}

/// Fails unless `set` is a signature scheme.
pub(crate) fn max_signature_len(set: Set) -> Outcome<usize> {
    set.max_signature_len().ok_or_else(|| cannot_sign(set))
}

pub(crate) fn not_a_kem(set: Set) -> Failure {
    wrong_kind(set, "a signature scheme; expected a KEM")
}

pub(crate) fn cannot_sign(set: Set) -> Failure {
    wrong_kind(set, "a KEM; expected a signature scheme")
}

fn wrong_kind(set: Set, kind: &str) -> Failure {
    let name = set.name().to_ascii_uppercase().replace('-', "_");
    Failure::argument(format!("QUINCUNX_{name} is {kind}"))
}

/// Stores the algorithm that has a name, such as "ML-DSA-65", in any letter case.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_algorithm_from_name(
    name: *const c_char,
    algorithm: *mut Algorithm,
) -> Status {
    boundary(|| {
        require_pointer("name", name)?;
        // SAFETY: it is not null, so the header's contract makes it a terminated string.
        let name = unsafe { CStr::from_ptr(name) };
        let number = number_named(name.to_bytes()).ok_or_else(|| {
            Failure::argument("unknown algorithm; expected a name such as ml-kem-768".into())
        })?;
        set_of(number)?;
        // SAFETY: the header's contract covers the pointer.
        unsafe { place("algorithm", algorithm) }?.write(number);
        Ok(())
    })
}

/// An algorithm's name in lower case, or null for an unknown number. The text is static.
#[unsafe(no_mangle)]
pub extern "C" fn quincunx_algorithm_name(algorithm: Algorithm) -> *const c_char {
    name_of(algorithm).map_or(ptr::null(), CStr::as_ptr)
}

/// Stores the length in bytes of one of an algorithm's parts. For a signature it is the longest.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_length(
    algorithm: Algorithm,
    part: Part,
    len: *mut usize,
) -> Status {
    boundary(|| {
        let set = set_of(algorithm)?;
        let value = match part {
            QUINCUNX_PUBLIC_KEY => set.public_key_len(),
            QUINCUNX_PRIVATE_KEY => set.private_key_len(),
            QUINCUNX_SEED => set.seed_len(),
            QUINCUNX_CIPHERTEXT => ciphertext_len(set)?,
            QUINCUNX_SHARED_SECRET => ciphertext_len(set).map(|_| QUINCUNX_SHARED_SECRET_LEN)?,
            QUINCUNX_SIGNATURE => max_signature_len(set)?,
            _ => {
                return Err(Failure::argument(format!(
                    "unknown part {part}; expected a constant such as QUINCUNX_PUBLIC_KEY"
                )));
            }
        };
        // SAFETY: the header's contract covers the pointer.
        unsafe { place("length", len) }?.write(value);
        Ok(())
    })
}
