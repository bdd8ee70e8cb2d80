//! Tables that are built at their first use, with or without `std`.

#[cfg(feature = "std")]
pub use std::sync::OnceLock as Once;

#[cfg(not(feature = "std"))]
pub struct Once<T>(once_cell::race::OnceBox<T>);

#[cfg(not(feature = "std"))]
impl<T> Once<T> {
    pub const fn new() -> Self {
        Self(once_cell::race::OnceBox::new())
    }

    pub fn get_or_init(&self, build: impl FnOnce() -> T) -> &T {
        self.0.get_or_init(|| alloc::boxed::Box::new(build()))
    }
}
