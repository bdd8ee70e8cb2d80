//! Starting programs on one core.

use anyhow::Result;

/// Does `work` on one core. The programs that it starts stay there.
#[cfg(target_os = "linux")]
pub fn on_one_core<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    use anyhow::Context;
    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

    let (allowed, mut one) = (sched_getaffinity(None)?, CpuSet::new());
    // The first core takes most interrupts.
    let last = (0..CpuSet::MAX_CPU).rfind(|&core| allowed.is_set(core));
    one.set(last.context("no core is allowed")?);
    sched_setaffinity(None, &one).context("cannot pin to one core")?;
    let outcome = work();
    sched_setaffinity(None, &allowed)?;
    outcome
}

#[cfg(not(target_os = "linux"))]
pub fn on_one_core<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    static NOTE: std::sync::Once = std::sync::Once::new();
    NOTE.call_once(|| eprintln!("note: the sides are pinned to one core only on Linux"));
    work()
}

#[cfg(target_os = "linux")]
#[test]
fn only_the_programs_that_are_started_inside_are_pinned() {
    let cores = || crate::shell::capture(&mut std::process::Command::new("nproc"));
    let before = cores().unwrap();
    assert_eq!(on_one_core(cores).unwrap(), "1\n");
    assert_eq!(cores().unwrap(), before);
}
