//! Searches an operation's remains for the secrets that its subject names.
//!
//! A key file's public key changes with its secret, and is never declassified, so two runs cannot
//! be compared. This needs one run, but finds only exact copies.

use std::cell::RefCell;

use rustc_hash::FxHashSet;

use super::{Remains, WINDOW};
use crate::check::Verdict;
use crate::heap;

thread_local! {
    static NAMED: RefCell<FxHashSet<[u8; WINDOW]>> = RefCell::default();
}

fn windows(bytes: &[u8]) -> impl Iterator<Item = [u8; WINDOW]> {
    bytes
        .windows(WINDOW)
        .map(|window| window.try_into().unwrap())
}

/// Names each window of `secret`, but for those that overlap a part of `public`.
pub fn name(secret: &[u8], public: &[u8]) {
    heap::with_arena(false, || {
        let public: FxHashSet<_> = windows(public).collect();
        let mut is_public = vec![false; secret.len()];
        for (start, window) in windows(secret).enumerate() {
            if public.contains(&window) {
                is_public[start..start + WINDOW].fill(true);
            }
        }
        let marked = windows(secret).zip(is_public.windows(WINDOW));
        let own = marked.filter_map(|(window, marks)| (!marks.contains(&true)).then_some(window));
        NAMED.with_borrow_mut(|named| named.extend(own));
    });
}

pub(super) fn search(remains: &Remains) -> Verdict {
    let named = NAMED.take();
    assert!(!named.is_empty(), "the subject named no secret");
    let depth = super::touched_depth(&remains.stack);
    let places = [
        (
            "on the stack",
            &remains.stack[remains.stack.len() - depth..],
        ),
        ("in a freed heap block", &remains.freed),
        ("in the vector registers", &remains.registers),
    ];
    for (place, bytes) in places {
        if let Some(offset) = windows(bytes).position(|window| named.contains(&window)) {
            let back = bytes.len() - offset;
            return Verdict::Leak(format!(
                "a copy of a secret remains {place}, {back} bytes from the end"
            ));
        }
    }
    super::clean(depth, remains)
}
