//! Tables that are built at their first use.

use crate::kernel::mode;
use alloc::boxed::Box;
use once_cell::race::OnceBox;

/// Threads that race here each build the table, and one is kept. So there is no lock for a fork to
/// leave held.
pub struct Once<T>(OnceBox<T>);

impl<T> Once<T> {
    pub const fn new() -> Self {
        Self(OnceBox::new())
    }

    pub fn get_or_init(&self, build: impl FnOnce() -> T) -> &T {
        self.0.get_or_init(|| Box::new(mode::standard(build)))
    }
}
