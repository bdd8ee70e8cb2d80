//! Many operations in one call, which some schemes run side by side.

mod kem;
mod signatures;

use std::mem::MaybeUninit;
use std::slice;

pub use kem::*;
use quincunx::Error;
pub use signatures::*;

use crate::buffers::{input, require_pointer};
use crate::constants::*;
use crate::failure::{Failure, Outcome, boundary};

/// One input of a batch.
#[repr(C)]
pub struct Bytes {
    pub data: *const u8,
    pub len: usize,
}

fn check_array<T>(what: &str, pointer: *const T, count: usize) -> Outcome {
    // An empty batch is refused, or else it would count as verified.
    if !(1..=QUINCUNX_MAX_BATCH).contains(&count) {
        let message = format!("the batch has {count} items; expected 1 to {QUINCUNX_MAX_BATCH}");
        return Err(Failure::new(QUINCUNX_WRONG_LENGTH, message));
    }
    require_pointer(what, pointer)
}

/// # Safety
///
/// Unless it is null, `pointer` must be readable for `count` items, which do not change during `'a`.
unsafe fn items<'a, T>(what: &str, pointer: *const T, count: usize) -> Outcome<&'a [T]> {
    check_array(what, pointer, count)?;
    // SAFETY: the pointer is not null and the count is small; the caller vouches for the memory.
    Ok(unsafe { slice::from_raw_parts(pointer, count) })
}

/// # Safety
///
/// Unless it is null, `pointer` must be writable for `count` items, which nothing else uses.
unsafe fn places<'a, T>(
    what: &str,
    pointer: *mut T,
    count: usize,
) -> Outcome<&'a mut [MaybeUninit<T>]> {
    check_array(what, pointer, count)?;
    // SAFETY: the pointer is not null and the count is small; the caller vouches for the memory.
    Ok(unsafe { slice::from_raw_parts_mut(pointer.cast(), count) })
}

/// # Safety
///
/// That of [`items`] for the array, and that of [`input`] for each item.
unsafe fn inputs<'a>(what: &str, array: *const Bytes, count: usize) -> Outcome<Vec<&'a [u8]>> {
    // SAFETY: the caller's promise is passed on.
    unsafe {
        let items = items(what, array, count)?.iter();
        items.map(|item| input(what, item.data, item.len)).collect()
    }
}

/// Runs the body of a batch whose items fail separately. It passes its results to [`judge`].
///
/// If it fails before that, every item gets the call's status, so that none looks valid.
///
/// # Safety
///
/// That of [`places`].
unsafe fn with_statuses(
    statuses: *mut Status,
    count: usize,
    body: impl FnOnce(&mut Vec<Status>) -> Outcome,
) -> Status {
    let (mut out, mut each): (&mut [_], _) = (&mut [], Vec::new());
    let overall = boundary(|| {
        // SAFETY: the caller's promise is passed on.
        out = unsafe { places("statuses", statuses, count) }?;
        body(&mut each)
    });
    for (i, place) in out.iter_mut().enumerate() {
        place.write(each.get(i).copied().unwrap_or(overall));
    }
    overall
}

/// Records each item's status, and fails as the first bad item did.
fn judge<T>(results: &[Result<T, Error>], statuses: &mut Vec<Status>) -> Outcome {
    let errors = || results.iter().map(|result| result.as_ref().err());
    statuses.extend(errors().map(|error| error.map_or(QUINCUNX_OK, Failure::status_of)));
    match errors()
        .enumerate()
        .find_map(|(i, error)| Some((i, error?)))
    {
        Some((i, error)) => Err(Failure::new(statuses[i], format!("item {i}: {error}"))),
        None => Ok(()),
    }
}
