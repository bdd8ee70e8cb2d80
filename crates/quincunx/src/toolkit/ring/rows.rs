//! The memory behind an element: aligned, and wiped when dropped.

use crate::kernel::residues::Line;
use crate::kernel::wipe::wipe;
use crate::toolkit::buffers::spares;
use alloc::{vec, vec::Vec};
use core::ops::{Deref, DerefMut, Range};

/// The lines of each prime that a conversion works on at a time, so that they stay in the cache.
pub const CHUNK: usize = 64;

/// Runs `$body` with `$Lane` as the integer type of so many bytes.
macro_rules! with_lanes {
    ($bytes:expr, $Lane:ident => $body:block) => {
        match $bytes {
            2 => {
                type $Lane = u16;
                $body
            }
            4 => {
                type $Lane = u32;
                $body
            }
            _ => {
                type $Lane = u64;
                $body
            }
        }
    };
}
pub(crate) use with_lanes;

/// `range` in pieces of at most `len`. Unlike `chunks` and `step_by`, it never divides.
#[inline]
pub fn runs(mut range: Range<usize>, len: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    core::iter::from_fn(move || {
        let run = range.start..range.end.min(range.start.saturating_add(len));
        range.start = run.end;
        (!run.is_empty()).then_some(run)
    })
}

pub struct Rows {
    lines: Vec<Line>,
    /// If the memory goes back to the spares: how many of their newest buffers stay, however large.
    protected: Option<usize>,
}

/// No operation holds more scratch rows than this at once, so none allocates them twice.
const MOST_SCRATCH: usize = 5;

impl Rows {
    /// A large element reuses memory too, since its page faults would cost more than its arithmetic.
    pub fn zero(lines: usize) -> Self {
        if lines >= spares::LARGE_LINES {
            return Self::scratch(lines);
        }
        Self {
            lines: vec![Line::default(); lines],
            protected: None,
        }
    }

    /// Zeros whose memory, with `std`, comes from the spares and goes back to them.
    pub fn scratch(count: usize) -> Self {
        Self {
            lines: spares::take(count),
            protected: Some(MOST_SCRATCH),
        }
    }

    /// [`zero`](Self::zero), for what may be too large to keep.
    pub fn of_matrix(lines: usize) -> Self {
        let mut rows = Self::zero(lines);
        rows.protected = rows.protected.and(Some(0));
        rows
    }

    /// Scratch that holds at least `count` words.
    pub fn scratch_words(count: usize) -> Self {
        Self::scratch(count.div_ceil(size_of::<Line>() / 8))
    }

    pub fn lanes<T: bytemuck::Pod>(&self) -> &[T] {
        bytemuck::cast_slice(&self.lines)
    }

    pub fn lanes_mut<T: bytemuck::Pod>(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.lines)
    }
}

impl Clone for Rows {
    fn clone(&self) -> Self {
        if self.len() >= spares::LARGE_LINES {
            let mut copy = Self::scratch(self.len());
            copy.protected = self.protected;
            copy.copy_from_slice(self);
            return copy;
        }
        Self {
            lines: self.lines.clone(),
            protected: None,
        }
    }
}

impl Deref for Rows {
    type Target = [Line];

    fn deref(&self) -> &[Line] {
        &self.lines
    }
}

impl DerefMut for Rows {
    fn deref_mut(&mut self) -> &mut [Line] {
        &mut self.lines
    }
}

impl Drop for Rows {
    fn drop(&mut self) {
        wipe(self.lanes_mut::<u8>());
        if let Some(protected) = self.protected {
            spares::give(core::mem::take(&mut self.lines), protected);
        }
    }
}
