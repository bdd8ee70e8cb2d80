//! The buffers that are kept for reuse. They were wiped, so they hold zeros.
//!
//! They let in-place ring operations do without the allocator. A trapdoor operation uses megabytes
//! of them, and fresh pages would cost more than the arithmetic on them. Without `std` none is kept.

use crate::kernel::residues::Line;
use alloc::{vec, vec::Vec};

/// From 16 KiB, an allocator tends to return freed buffers to the system.
pub const LARGE_LINES: usize = (16 << 10) / size_of::<Line>();

/// `count` lines of zeros.
pub fn take(count: usize) -> Vec<Line> {
    #[cfg(feature = "std")]
    if let Some(buffer) = kept::take(count) {
        return buffer;
    }
    vec![Line::default(); count]
}

#[cfg(feature = "std")]
pub use kept::{free_scratch, give};

#[cfg(not(feature = "std"))]
pub fn give(_: Vec<Line>, _: usize) {}

#[cfg(feature = "std")]
mod kept {
    use super::{LARGE_LINES, Line, Vec};
    use core::cell::RefCell;
    use std::collections::VecDeque;
    use std::sync::{Mutex, MutexGuard};

    /// The most that a thread keeps, and that the process keeps besides.
    const OWN_LINES: usize = (32 << 20) / size_of::<Line>();
    const SHARED_LINES: usize = (96 << 20) / size_of::<Line>();
    const MAX_BUFFERS: usize = 1024;

    std::thread_local! {
        static OWN: RefCell<Spares> = const { RefCell::new(Spares::NONE) };
    }

    /// The large buffers that a thread has no room for. They reach the threads that make results from
    /// those that drop them.
    static SHARED: Mutex<Spares> = Mutex::new(Spares::NONE);

    /// It gives up soon: after a fork, the lock may be held for ever.
    fn shared() -> Option<MutexGuard<'static, Spares>> {
        (0..64).find_map(|_| {
            let guard = SHARED.try_lock();
            guard.inspect_err(|_| core::hint::spin_loop()).ok()
        })
    }

    pub fn take(count: usize) -> Option<Vec<Line>> {
        match OWN.try_with(|own| own.borrow_mut().take(count)) {
            Ok(Some(buffer)) => Some(buffer),
            _ if count >= LARGE_LINES => shared()?.take(count),
            _ => None,
        }
    }

    /// Takes back a wiped buffer. The newest `protected` stay with this thread, however large they are.
    pub fn give(buffer: Vec<Line>, protected: usize) {
        // While the thread ends, the buffer is simply freed.
        let _ = OWN.try_with(|own| {
            own.borrow_mut().give(buffer, OWN_LINES, protected, |old| {
                if let Some(mut shared) = (old.len() >= LARGE_LINES).then(shared).flatten() {
                    shared.give(old, SHARED_LINES, 0, drop);
                }
            });
        });
    }

    /// Frees the memory that ring and trapdoor operations keep for reuse: this thread's, and what all
    /// threads share. It holds no secret. A thread's own is freed anyway when the thread ends.
    pub fn free_scratch() {
        let _ = OWN.try_with(|own| own.replace(Spares::NONE));
        let _unlocked = shared().map(|mut shared| core::mem::replace(&mut *shared, Spares::NONE));
    }

    struct Spares {
        buffers: VecDeque<Vec<Line>>,
        /// In all the buffers together.
        lines: usize,
    }

    impl Spares {
        const NONE: Self = Self {
            buffers: VecDeque::new(),
            lines: 0,
        };

        fn take(&mut self, count: usize) -> Option<Vec<Line>> {
            let place = self.buffers.iter().rposition(|kept| kept.len() == count)?;
            self.lines -= count;
            self.buffers.swap_remove_back(place)
        }

        /// Old buffers go to `evict`, until the rest are within `most_lines`.
        fn give(
            &mut self,
            buffer: Vec<Line>,
            most_lines: usize,
            protected: usize,
            evict: impl Fn(Vec<Line>),
        ) {
            self.lines += buffer.len();
            self.buffers.push_back(buffer);
            while ((self.lines > most_lines && self.buffers.len() > protected)
                || self.buffers.len() > MAX_BUFFERS)
                && let Some(old) = self.buffers.pop_front()
            {
                self.lines -= old.len();
                evict(old);
            }
        }
    }
}
