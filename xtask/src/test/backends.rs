//! Runs the library's tests on each back end.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use xtask_support::cpu::{backends, best_native};

use super::artifacts::{LibraryTests, Program, in_library};
use super::{Session, Thoroughness, emulated};
use crate::{emulate, shell};

/// Runs `tests` on each back end but `tested`. Every back end gives the same bytes, so the longest
/// runs are left to that one, and a quick run takes only the tests that say something of a back end.
pub fn test_each(session: &mut Session, tests: &LibraryTests, tested: Option<&str>) -> Result<()> {
    for backend in lacking() {
        eprintln!("SAMPLED the tests of {backend}, which this CPU lacks, under Bochs");
    }
    emulate_lacking(session, tests, emulated::ACVP)?;
    let chosen = match session.thoroughness {
        Thoroughness::Quick => &emulated::ABOUT_A_BACK_END[..],
        Thoroughness::Full => &[],
    };
    let variables = session.ordinary_variables();
    native()
        .filter(|&backend| Some(backend) != tested)
        .try_for_each(|backend| run_natively(backend, &tests.integration, chosen, &variables))
}

/// Runs one scheme's `tests` in full on each back end.
pub fn prove(session: &mut Session, tests: &LibraryTests) -> Result<()> {
    emulate_lacking(session, tests, &emulated::ABOUT_A_BACK_END)?;
    let variables = session.native_variables();
    native().try_for_each(|backend| run_natively(backend, &tests.integration, &[], &variables))?;
    run_natively(best_native(), &tests.unit, &[], &variables)
}

fn emulate_lacking(session: &mut Session, tests: &LibraryTests, in_full: &[&str]) -> Result<()> {
    let mut runs = Vec::new();
    for backend in lacking() {
        for programs in [&tests.unit, &tests.integration] {
            runs.extend(emulated::runs(session, programs, in_full, |test| {
                on(backend, test)
            })?);
        }
    }
    start_bochs(session, "test backends, under Bochs", runs)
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

pub fn run_natively(
    backend: &str,
    tests: &[Program],
    chosen: &[&str],
    variables: &[(&str, OsString)],
) -> Result<()> {
    tests.iter().try_for_each(|test| {
        let mut command = on(backend, &test.path);
        command.arg("--quiet").args(&test.filters).args(chosen);
        shell::run(command.envs(variables.iter().cloned()))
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
