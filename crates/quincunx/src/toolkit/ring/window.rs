//! Parts of one list of [`Values`] that threads fill side by side.

use super::values::Values;
use alloc::vec::Vec;

/// The coefficients that are still to be written, in each plane.
pub struct Window<'a> {
    planes: Vec<&'a mut [u8]>,
    /// The bytes in a coefficient.
    step: usize,
}

impl Values {
    pub fn window(&mut self) -> Window<'_> {
        let (basis, mut rest) = (self.ring.basis(), &mut self.rows[..]);
        let plane = |_| {
            let lines = rest.split_off_mut(..self.stride);
            bytemuck::cast_slice_mut(lines.expect("each plane has its lines"))
        };
        Window {
            planes: (0..basis.planes.len().max(1)).map(plane).collect(),
            step: basis.step(),
        }
    }
}

impl<'a> Window<'a> {
    fn take(&mut self, len: usize) -> impl Iterator<Item = &'a mut [u8]> {
        let bytes = len * self.step;
        let front =
            move |plane: &mut &'a mut [u8]| plane.split_off_mut(..bytes).expect("there is room");
        self.planes.iter_mut().map(front)
    }

    /// Gives away its first `len` coefficients.
    pub fn split_off(&mut self, len: usize) -> Self {
        Self {
            planes: self.take(len).collect(),
            step: self.step,
        }
    }

    /// Writes its first coefficients, and moves past them. Inside a scope.
    pub fn append(&mut self, values: &Values) {
        for (i, plane) in self.take(values.len).enumerate() {
            plane.copy_from_slice(&bytemuck::cast_slice(values.plane(i))[..plane.len()]);
        }
    }
}
