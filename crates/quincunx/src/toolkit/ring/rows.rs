//! The memory behind an element: aligned, and wiped when dropped.

use crate::kernel::residues::Line;
use crate::kernel::wipe::wipe;
use crate::toolkit::buffers::spares;
use alloc::{vec, vec::Vec};
use core::ops::{Deref, DerefMut};

pub struct Rows {
    lines: Vec<Line>,
    /// Whether the memory goes back to the spares.
    is_reused: bool,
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
            is_reused: false,
        }
    }

    /// Zeros whose memory, with `std`, comes from the spares and goes back to them.
    pub fn scratch(count: usize) -> Self {
        Self {
            lines: spares::take(count),
            is_reused: true,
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
        if self.len() >= spares::LARGE_LINES {
            let mut copy = Self::scratch(self.len());
            copy.copy_from_slice(self);
            return copy;
        }
        Self {
            lines: self.lines.clone(),
            is_reused: false,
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
        if self.is_reused {
            spares::give(core::mem::take(&mut self.lines), MOST_SCRATCH);
        }
    }
}
