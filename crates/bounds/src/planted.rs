//! Errors that the build script plants in the kernels' copies, each behind a switch.

use std::cell::Cell;

#[derive(Clone, Copy, PartialEq)]
pub enum Error {
    /// ML-KEM's inverse NTT does not reduce in its third layer.
    DroppedReduction,
    /// One lane of ML-DSA's twiddles has its neighbour's, which leaves every bound as it was.
    WrongTwiddle,
    /// The ladder in four lanes multiplies a sum that it has not carried.
    MissingCarry,
    /// The carries in ten limbs stop one step early.
    ShortCarry,
}

thread_local!(static PLANTED: Cell<Option<Error>> = const { Cell::new(None) });

impl Error {
    /// It lasts for the calling test.
    pub fn plant(self) {
        PLANTED.set(Some(self));
    }

    pub fn is_planted(self) -> bool {
        PLANTED.get() == Some(self)
    }
}
