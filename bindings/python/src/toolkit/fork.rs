//! Tells a lock that another thread holds from one that a fork left locked for ever.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};

/// The forks between the import and this process. `getpid` would cost each draw a system call.
static FORKS: AtomicU32 = AtomicU32::new(0);

#[cfg(unix)]
pub fn start_counting() -> std::io::Result<()> {
    extern "C" fn count() {
        FORKS.fetch_add(1, Relaxed);
    }
    #[allow(unsafe_code)]
    // SAFETY: The handler only adds to an atomic, and Python never unloads an extension.
    match unsafe { libc::pthread_atfork(None, None, Some(count)) } {
        0 => Ok(()),
        code => Err(std::io::Error::from_raw_os_error(code)),
    }
}

/// The threads that hold or want a lock: their number in the low half, and their process's count of
/// forks in the high half. One word holds both, so that no thread sees one without the other.
#[derive(Default)]
pub struct Users(AtomicU64);

/// Counts as one of the [`Users`] until it is dropped.
pub struct User<'a>(&'a Users);

impl Users {
    /// `None` if the lock had users when the process forked, since those will never leave.
    pub fn join(&self) -> Option<User<'_>> {
        let here = u64::from(FORKS.load(Relaxed));
        let joined = self.0.fetch_update(AcqRel, Acquire, |users| {
            let (forks, count) = (users >> 32, users & u64::from(u32::MAX));
            (forks == here || count == 0).then_some((here << 32) + count + 1)
        });
        joined.ok().map(|_| User(self))
    }
}

impl Drop for User<'_> {
    fn drop(&mut self) {
        self.0.0.fetch_sub(1, Release);
    }
}
