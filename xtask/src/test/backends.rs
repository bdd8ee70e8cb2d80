//! Runs the library's tests on each back end.

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use xtask_support::cpu::{backends, sve_bits};

use super::artifacts::{LibraryTests, Program, in_library};
use super::{Session, arm_cpus, emulated};
use crate::{emulate, shell};

/// The back end that the library must select on this CPU.
pub fn best_native() -> &'static str {
    if cfg!(target_arch = "aarch64") {
        return arm_cpus::default_backend(sve_bits());
    }
    native()
        .last()
        .expect("every CPU runs the portable back end")
}

/// Runs `tests` on each back end but `tested`.
pub fn test_each(session: &mut Session, tests: &LibraryTests, tested: Option<&str>) -> Result<()> {
    let mut runs = Vec::new();
    for backend in lacking() {
        for programs in [&tests.unit, &tests.integration] {
            runs.extend(emulated::runs(session, programs, |test| on(backend, test))?);
        }
    }
    start_bochs(session, "test backends, under Bochs", runs)?;
    for backend in native().filter(|&backend| Some(backend) != tested) {
        run_natively(session, backend, &tests.integration)?;
    }
    Ok(())
}

/// The back ends that this CPU runs.
pub fn native() -> impl Iterator<Item = &'static str> {
    backends()
        .into_iter()
        .filter_map(|(name, is_native)| is_native.then_some(name))
}

/// The back ends that need Bochs. The step `arm` emulates those of Arm.
pub fn lacking() -> impl Iterator<Item = &'static str> {
    backends()
        .into_iter()
        .filter(|_| cfg!(target_arch = "x86_64"))
        .filter_map(|(name, is_native)| (!is_native).then_some(name))
}

pub fn on(backend: &str, test: &Path) -> Command {
    let mut command = in_library(test);
    command.env("QUINCUNX_BACKEND", backend);
    command
}

pub fn run_natively(session: &Session, backend: &str, tests: &[Program]) -> Result<()> {
    tests.iter().try_for_each(|test| {
        let mut command = on(backend, &test.path);
        command.arg("--quiet").args(&test.filters);
        shell::run(command.envs(session.native_variables()))
    })
}

/// Starts `runs` in one boot, in the background.
pub fn start_bochs(session: &mut Session, name: &'static str, runs: Vec<Command>) -> Result<()> {
    let what = "the back ends that this CPU lacks";
    if !runs.is_empty() && session.need(what, emulate::install())?.is_some() {
        let timeout = session.emulator_timeout();
        session.in_background(move || shell::timed(name, || emulate::run_all(&runs, timeout)));
    }
    Ok(())
}
