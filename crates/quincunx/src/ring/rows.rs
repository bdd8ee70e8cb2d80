//! The memory behind an element: aligned, and wiped when dropped.

use crate::kernel::residues::Line;
use crate::kernel::wipe::wipe;
use crate::sample::spares;
use alloc::{vec, vec::Vec};
use core::ops::{Deref, DerefMut};

pub struct Rows {
    lines: Vec<Line>,
    /// Whether the memory goes back to this thread's spares.
    is_scratch: bool,
}

/// No operation holds more scratch rows than this at once, so none allocates them twice.
const MOST_SCRATCH: usize = 4;

impl Rows {
    pub fn zero(lines: usize) -> Self {
        Self {
            lines: vec![Line::default(); lines],
            is_scratch: false,
        }
    }

    /// Zeros for use within one operation. With `std`, a thread reuses the same memory each time.
    pub fn scratch(count: usize) -> Self {
        Self {
            lines: spares::take(count),
            is_scratch: true,
        }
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
        Self {
            lines: self.lines.clone(),
            is_scratch: false,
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
        if self.is_scratch {
            spares::give(core::mem::take(&mut self.lines), MOST_SCRATCH);
        }
    }
}
