//! The buffers that a thread keeps for reuse. They were wiped, so they hold zeros.
//!
//! They let in-place ring operations do without the allocator. A trapdoor operation uses megabytes
//! of them, and fresh pages would cost more than the arithmetic on them. Without `std` none is kept.

use crate::kernel::residues::Line;
use alloc::{vec, vec::Vec};

/// `count` lines of zeros.
pub fn take(count: usize) -> Vec<Line> {
    #[cfg(feature = "std")]
    if let Ok(Some(buffer)) = kept::SPARES.try_with(|spares| spares.borrow_mut().take(count)) {
        return buffer;
    }
    vec![Line::default(); count]
}

/// Takes back a wiped buffer. The newest `protected` stay, however large they are.
#[cfg(feature = "std")]
pub fn give(buffer: Vec<Line>, protected: usize) {
    // While the thread ends, the buffer is simply freed.
    let _ = kept::SPARES.try_with(|spares| spares.borrow_mut().give(buffer, protected));
}

#[cfg(not(feature = "std"))]
pub fn give(_: Vec<Line>, _: usize) {}

/// Frees the memory that ring and trapdoor operations keep for this thread: their scratch space, and
/// that of large dropped elements. It holds no secret, and is freed anyway when the thread ends.
#[cfg(feature = "std")]
pub fn free_scratch() {
    let _ = kept::SPARES.try_with(core::cell::RefCell::take);
}

#[cfg(feature = "std")]
mod kept {
    use super::{Line, Vec};
    use core::cell::RefCell;
    use std::collections::VecDeque;

    /// The most that a thread keeps: 128 MiB, in 1024 buffers. Old ones make room.
    const MAX_LINES: usize = (128 << 20) / size_of::<Line>();
    const MAX_BUFFERS: usize = 1024;

    std::thread_local! {
        pub static SPARES: RefCell<Spares> =
            const { RefCell::new(Spares { buffers: VecDeque::new(), lines: 0 }) };
    }

    #[derive(Default)]
    pub struct Spares {
        buffers: VecDeque<Vec<Line>>,
        /// In all the buffers together.
        lines: usize,
    }

    impl Spares {
        pub fn take(&mut self, count: usize) -> Option<Vec<Line>> {
            let place = self.buffers.iter().rposition(|kept| kept.len() == count)?;
            self.lines -= count;
            self.buffers.swap_remove_back(place)
        }

        pub fn give(&mut self, buffer: Vec<Line>, protected: usize) {
            self.lines += buffer.len();
            self.buffers.push_back(buffer);
            while (self.lines > MAX_LINES && self.buffers.len() > protected)
                || self.buffers.len() > MAX_BUFFERS
            {
                self.lines -= self.buffers.pop_front().map_or(0, |oldest| oldest.len());
            }
        }
    }
}
