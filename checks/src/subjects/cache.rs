//! Set-up that is made once, since key generation is slow under valgrind and emulators.

use std::cell::RefCell;

use quincunx::Algorithm;
use rustc_hash::FxHashMap;

use crate::heap;

/// The algorithm, what the bytes are, and which of them.
type Key = (Algorithm, &'static str, u8);

thread_local! {
    static MADE: RefCell<FxHashMap<Key, &'static [u8]>> = RefCell::default();
}

/// `make` must use no secret.
pub fn cached(key: Key, make: impl FnOnce() -> Vec<u8>) -> &'static [u8] {
    if let Some(bytes) = MADE.with_borrow(|made| made.get(&key).copied()) {
        return bytes;
    }
    // Only a first use allocates, so it must leave nothing in the arena or the scratch space.
    heap::with_arena(false, || {
        let bytes = &*make().leak();
        quincunx::ring::free_scratch();
        MADE.with_borrow_mut(|made| made.insert(key, bytes));
        bytes
    })
}
