//! Signals that would end the command with its work half done.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, mpsc};
use std::time::Duration;
use std::{fs, io, thread};

use signal_hook::consts::{
    SIGABRT, SIGALRM, SIGHUP, SIGINT, SIGPROF, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGVTALRM,
    SIGXCPU, SIGXFSZ,
};
use signal_hook::{flag, low_level};

const ENDING: [c_int; 10] = [
    SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGVTALRM, SIGPROF,
];

/// A handler cannot be removed. While this is set, it does what the signal would have done.
static ACTS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
/// The signal that is waiting, or zero.
static PENDING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static HAS_HANDLERS: AtomicBool = AtomicBool::new(false);

/// Gives status 2 past `ulimit -f` and `ulimit -v`. By default a signal ends the process, and may
/// dump its secrets.
pub fn report_limits_as_errors() -> io::Result<()> {
    // The write then fails like one to a full disk.
    flag::register(SIGXFSZ, Arc::default())?;
    // When an allocation fails, Rust says so and aborts.
    flag::register_conditional_shutdown(SIGABRT, crate::EXIT_ERROR.into(), Arc::new(true.into()))?;
    Ok(())
}

/// While it lives, a signal that would end the process waits. There is one at a time.
pub struct Held(());

pub fn hold() -> io::Result<Held> {
    if !HAS_HANDLERS.swap(true, SeqCst) {
        let ignored = ignored_mask().unwrap_or(0);
        for signal in ENDING.into_iter().filter(|n| ignored >> (n - 1) & 1 == 0) {
            flag::register_conditional_default(signal, ACTS_AT_ONCE.clone())?;
            flag::register_usize(signal, PENDING.clone(), signal as usize)?;
        }
    }
    ACTS_AT_ONCE.store(false, SeqCst);
    Ok(Held(()))
}

/// Whether a signal is being held.
pub fn is_pending() -> bool {
    PENDING.load(SeqCst) != 0
}

impl Held {
    /// Runs `work`, which may block for ever. A signal that comes meanwhile acts once `clean_up` has run.
    pub fn meanwhile<T>(
        &self,
        work: impl FnOnce() -> T,
        clean_up: impl Fn() + Sync,
    ) -> io::Result<T> {
        const PAUSE: Duration = Duration::from_millis(50);
        let act = || {
            if is_pending() {
                clean_up();
                drop(Self(()));
            }
        };
        thread::scope(|scope| {
            let (working, ended) = mpsc::channel::<()>();
            thread::Builder::new().spawn_scoped(scope, move || {
                while ended.recv_timeout(PAUSE) == Err(mpsc::RecvTimeoutError::Timeout) {
                    act();
                }
                // The same signal may have ended the input early.
                act();
            })?;
            let outcome = work();
            drop(working);
            Ok(outcome)
        })
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        ACTS_AT_ONCE.store(true, SeqCst);
        if is_pending() {
            // It does not return.
            let _ = low_level::emulate_default_handler(PENDING.load(SeqCst) as c_int);
        }
    }
}

/// The signals that must stay ignored, as under `nohup`. Only Linux tells them to safe code.
fn ignored_mask() -> Option<u128> {
    let status = fs::read("/proc/self/status").ok()?;
    let status = String::from_utf8_lossy(&status);
    let mask = status
        .lines()
        .find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}
