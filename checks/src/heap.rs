//! An allocator whose arena gives every run the same addresses, and shows what was freed.
//!
//! The checks have one thread. Their own data lives in the system heap.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::{Cell, RefCell};

const ARENA_LEN: usize = 32 << 20;
static mut ARENA: [u8; ARENA_LEN] = [0; ARENA_LEN];

thread_local! {
    static IN_ARENA: Cell<bool> = const { Cell::new(false) };
    static USED: Cell<usize> = const { Cell::new(0) };
    static FREED: RefCell<Option<Vec<u8>>> = const { RefCell::new(None) };
}

fn arena() -> *mut u8 {
    (&raw mut ARENA).cast()
}

pub fn in_arena() -> bool {
    IN_ARENA.get()
}

/// Runs `body` with new allocations going to the arena, or to the system heap.
#[inline(always)]
pub fn with_arena<R>(enabled: bool, body: impl FnOnce() -> R) -> R {
    let before = IN_ARENA.replace(enabled);
    let result = body();
    IN_ARENA.set(before);
    result
}

/// Empties the arena between runs; a subject keeps nothing from one run to the next.
pub fn reset_arena() {
    // The first use of this thread-local calls the system allocator, which a trace must not.
    FREED.set(None);
    // SAFETY: the range lies in the arena, and the run that allocated it has ended.
    unsafe { arena().write_bytes(0, USED.replace(0)) };
}

/// The arena's blocks that `operation` frees, as they are then.
pub fn freed_by(operation: impl FnOnce()) -> Vec<u8> {
    // With room to spare, or growing it would leave the system allocator's traces on the stack.
    FREED.set(Some(Vec::with_capacity(ARENA_LEN)));
    operation();
    FREED.take().unwrap_or_default().clone()
}

struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

// SAFETY: arena blocks are aligned and disjoint, and all others are the system allocator's.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if !in_arena() {
            // SAFETY: the caller's promise is passed on.
            return unsafe { System.alloc(layout) };
        }
        let padding = (arena().addr() + USED.get()).wrapping_neg() & (layout.align() - 1);
        let start = USED.get() + padding;
        if start + layout.size() > ARENA_LEN {
            return std::ptr::null_mut();
        }
        USED.set(start + layout.size());
        arena().wrapping_add(start)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if block.addr().wrapping_sub(arena().addr()) >= ARENA_LEN {
            // SAFETY: a block outside the arena came from the system allocator.
            return unsafe { System.dealloc(block, layout) };
        }
        FREED.with_borrow_mut(|freed| {
            let Some(freed) = freed else { return };
            // SAFETY: the caller gives the block up, and every byte of the arena has a value.
            let bytes = unsafe { std::slice::from_raw_parts_mut(block, layout.size()) };
            freed.extend_from_slice(bytes);
            bytes.fill(0);
        });
    }
}
