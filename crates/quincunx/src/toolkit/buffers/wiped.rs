//! Aligned buffers of secret numbers, wiped when dropped.

use super::spares;
use crate::kernel::residues::Line;
use crate::kernel::wipe::wipe;
use alloc::vec::Vec;
use bytemuck::Pod;
use core::marker::PhantomData;
use core::ops::{Deref, DerefMut};

pub struct Wiped<T> {
    lines: Vec<Line>,
    len: usize,
    numbers: PhantomData<T>,
}

impl<T: Pod> Wiped<T> {
    pub fn zeros(len: usize) -> Self {
        let count = (len * size_of::<T>()).div_ceil(size_of::<Line>());
        Self {
            lines: spares::take(count),
            len,
            numbers: PhantomData,
        }
    }
}

impl<T: Pod> Clone for Wiped<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::zeros(self.len);
        copy.copy_from_slice(self);
        copy
    }
}

impl<T: Pod> Deref for Wiped<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &bytemuck::cast_slice(&self.lines)[..self.len]
    }
}

impl<T: Pod> DerefMut for Wiped<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut bytemuck::cast_slice_mut(&mut self.lines)[..self.len]
    }
}

impl<T> Drop for Wiped<T> {
    fn drop(&mut self) {
        wipe::<u8>(bytemuck::cast_slice_mut(&mut self.lines));
        spares::give(core::mem::take(&mut self.lines), 0);
    }
}
