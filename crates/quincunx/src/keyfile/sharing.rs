//! How the clones of a key share it. Without atomic compare-and-swap, they stay on one thread.

#[cfg(target_has_atomic = "ptr")]
pub(super) use {crate::support::once::Once, alloc::sync::Arc as Counted};
#[cfg(not(target_has_atomic = "ptr"))]
pub(super) use {alloc::rc::Rc as Counted, core::cell::OnceCell as Once};
