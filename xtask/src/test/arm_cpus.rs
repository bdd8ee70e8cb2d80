//! Runs the library's tests under QEMU on each kind of Arm CPU, and builds it for macOS.

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use xtask_support::cpu::best_on_arm;

use super::artifacts::{self, LibraryTests};
use super::{Session, Thoroughness, emulated, filters, one_program};
use crate::{arm, shell};

const MACOS: &str = "aarch64-apple-darwin";

/// A part of the names of the tests that check the back end, the vector length and the extensions.
const SELECTION: &str = "the_back_end";
const THREADS: &str = "vector_lengths::";
/// What the SHA3 extension changes.
const KECCAK: &[&str] = &["hash::", "ml_kem::acvp::", "ml_dsa::acvp::"];
/// What the vector length changes.
const SVE_FAMILIES: &[&str] = &[
    "kernel::q3329::",
    "kernel::q8380417::tests::arithmetic::",
    "kernel::q8380417::tests::sampling::",
    "kernel::residues::",
    "ml_kem::acvp::",
    "ml_dsa::acvp::",
    "products::primes_with_too_few_roots",
];

/// A model of QEMU's, and what the library must find on it.
struct Cpu {
    model: String,
    sve_bits: Option<usize>,
    sha3: bool,
    /// Parts of the names of the tests in its quick run.
    sample: &'static [&'static str],
}

fn cpus() -> Vec<Cpu> {
    let cpu = |model: &str, sve_bits, sha3, sample| Cpu {
        model: model.into(),
        sve_bits,
        sha3,
        sample,
    };
    let mut cpus = vec![
        cpu("neoverse-n1", None, false, &emulated::ABOUT_A_BACK_END[..]),
        cpu("max,sve=off", None, true, KECCAK),
        cpu("a64fx", Some(512), false, SVE_FAMILIES),
    ];
    for bits in [128, 256, 384, 512, 1024, 2048] {
        // Every scheme runs at one length: the one that is no power of two.
        let sample = match bits {
            384 => &emulated::ABOUT_A_BACK_END,
            _ => SVE_FAMILIES,
        };
        cpus.push(cpu(&arm::sve_cpu(bits), Some(bits), true, sample));
    }
    cpus
}

impl Cpu {
    /// Starts `program` on the widest back end that this CPU has.
    fn on_widest(&self, program: &Path) -> Command {
        let mut command = self.start(program);
        command.env("QUINCUNX_BACKEND", self.sve_bits.map_or("neon", |_| "sve"));
        command
    }

    /// Starts `program` on the back end that the library selects.
    fn on_default(&self, program: &Path) -> Command {
        let mut command = self.start(program);
        command.env("QUINCUNX_EXPECT_BACKEND", best_on_arm(self.sve_bits));
        command
    }

    fn start(&self, program: &Path) -> Command {
        let mut command = arm::qemu(&self.model, program);
        command
            .current_dir(artifacts::library())
            .env_remove("QUINCUNX_BACKEND")
            .env_remove("QUINCUNX_EXPECT_BACKEND")
            .env(
                "QUINCUNX_EXPECT_SVE_BITS",
                self.sve_bits.unwrap_or(0).to_string(),
            )
            .env("QUINCUNX_EXPECT_SHA3", u8::from(self.sha3).to_string());
        command
    }
}

pub fn test_each(session: &mut Session) -> Result<()> {
    if session.need("the Arm CPUs", arm::install())?.is_none() {
        return Ok(());
    }
    let runs = shell::timed("building the tests for Arm", || {
        runs_of_one_program(session)
    })?;
    start(session, runs);
    match session.thoroughness {
        Thoroughness::Quick => Ok(()),
        Thoroughness::Full => shell::timed("building for macOS", || build_for_macos(session)),
    }
}

/// Runs the tests of one scheme in full, on each CPU.
pub fn prove(session: &mut Session, scheme: &str, unit_filters: &[&'static str]) -> Result<()> {
    let parts = [unit_filters, &[SELECTION]].concat();
    let tests = LibraryTests::build_for_arm()?.of_scheme(scheme, &parts)?;
    let runs = full_runs(session, &tests)?;
    start(session, runs);
    Ok(())
}

fn start(session: &mut Session, mut runs: Vec<Command>) {
    session.in_background(move || {
        shell::timed("test arm, under QEMU", || {
            runs.iter_mut().try_for_each(shell::run)
        })
    });
}

fn runs_of_one_program(session: &mut Session) -> Result<Vec<Command>> {
    let program = one_program::build()?;
    let tests = filters::list(&mut arm::qemu("max", &program))?;
    one_program::check_complete(&tests.join("\n"))?;
    let variables = session.sample_variables()?;

    let mut runs = Vec::new();
    let mut add = |mut run: Command, parts: &[&str]| {
        filters::check(&tests, parts)?;
        run.arg("--quiet").args(parts).envs(variables.clone());
        runs.push(run);
        anyhow::Ok(())
    };
    for cpu in cpus() {
        add(cpu.on_default(&program), &[SELECTION])?;
        add(
            cpu.on_widest(&program),
            &[cpu.sample, &[SELECTION]].concat(),
        )?;
    }
    let mut threads = arm::qemu("max", &program);
    threads
        .env("QUINCUNX_BACKEND", "sve")
        .env("QUINCUNX_EXPECT_EVERY_LENGTH", "1");
    add(threads, &[THREADS])?;
    if session.thoroughness == Thoroughness::Full {
        for cpu in cpus() {
            let mut run = cpu.on_widest(&program);
            run.arg("--quiet").args(emulated::ACVP);
            run.args(cpu.sample.iter().filter(|&&part| part == "vectors::"));
            run.envs(session.ordinary_variables());
            runs.push(run);
        }
    }
    Ok(runs)
}

fn full_runs(session: &mut Session, tests: &LibraryTests) -> Result<Vec<Command>> {
    let mut runs = Vec::new();
    for cpu in cpus() {
        for programs in [&tests.unit, &tests.integration] {
            runs.extend(emulated::runs(
                session,
                programs,
                &emulated::ABOUT_A_BACK_END,
                |test| cpu.on_widest(test),
            )?);
        }
    }
    Ok(runs)
}

/// A build, since `cargo check` assembles nothing. An rlib needs no linker, and so no SDK.
fn build_for_macos(session: &mut Session) -> Result<()> {
    if let Err(cause) = arm::ensure_target(MACOS) {
        // Only rustup has this target, so not even a strict run insists on it.
        session.note_skipped("the build for macOS", &cause);
        return Ok(());
    }
    // Optimising would add minutes, and assemble nothing more.
    let unoptimised = "--config profile.dev.package.quincunx.opt-level=0";
    shell::run(&mut shell::cargo(&format!(
        "build --package quincunx --target {MACOS} --all-features {unoptimised}"
    )))
}
