//! Checks that the release machine code keeps secrets out of its timing and its dead memory.
//!
//! `cargo xtask constant-time` runs every check on every back end; `docs/checks.md` explains them.

#[cfg(not(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
)))]
compile_error!("the constant-time checks run on x86-64 and aarch64 Linux only");

#[cfg(target_arch = "aarch64")]
mod arm_cpu;
mod check;
mod declassified;
mod divisions;
mod executable;
mod heap;
mod memcheck;
#[cfg(target_arch = "x86_64")]
mod operands;
mod planted;
mod probe;
mod replay;
mod residue;
mod subjects;
mod trace;

use anyhow::{Result, ensure};
use clap::Parser;

use check::{Check, Method};
use subjects::Secrets;

/// Runs one check on its planted leaks, then on the library.
#[derive(Parser)]
struct Arguments {
    /// Without one, only the back end is checked
    method: Option<Method>,
    /// Check only the subjects whose names start with one of these
    prefixes: Vec<String>,
    /// Fail unless the library runs on this back end (QUINCUNX_BACKEND selects it)
    #[arg(long)]
    backend: Option<String>,
    /// Fail unless the CPU has exactly these features, such as neon+sha3+sve256
    #[cfg(target_arch = "aarch64")]
    #[arg(long)]
    cpu: Option<String>,
    /// Take every subject, and trace it with every secret, instead of a sample
    #[arg(long)]
    full: bool,
}

fn main() -> Result<()> {
    let Arguments {
        method,
        prefixes,
        backend,
        #[cfg(target_arch = "aarch64")]
        cpu,
        full,
    } = Arguments::parse();
    let running = quincunx::backend()?;
    if let Some(expected) = backend {
        ensure!(
            running == expected,
            "the {running} back end is running; expected {expected}"
        );
    }
    #[cfg(target_arch = "aarch64")]
    if let Some(expected) = cpu {
        let features = arm_cpu::features();
        ensure!(
            features == expected,
            "the CPU has {features}; expected {expected}"
        );
    }
    let Some(method) = method else {
        return Ok(());
    };

    let mut subjects = subjects::matching(&prefixes)?;
    for subject in subjects.extract_if(.., |subject| subject.skipped_by.contains(&method)) {
        println!("skipped {}: this check cannot take it", subject.name);
    }
    if method != Method::Residue {
        subjects.retain(|subject| matches!(subject.secrets, Secrets::Given | Secrets::Drawn));
    }
    if method == Method::Memcheck
        && subjects
            .iter()
            .any(|subject| subject.secrets == Secrets::Drawn)
    {
        subjects.retain(|subject| subject.secrets != Secrets::Drawn);
        println!("skipped the subjects that draw system randomness: it is not marked as secret");
    }
    if method == Method::Trace && !full && subjects.iter().any(|subject| subject.sampled) {
        let total = subjects.len();
        subjects.retain(|subject| subject.sampled);
        println!(
            "tracing {} of {total} subjects; --full traces all",
            subjects.len()
        );
    }

    // Stepping costs microseconds, and these repeat the code of others at larger sizes.
    if cfg!(target_arch = "x86_64") && method == Method::Trace && full && prefixes.is_empty() {
        let extras = subjects.extract_if(.., |subject| subject.is_extra).count();
        println!("leaving {extras} subjects to a run with a prefix");
    }
    if matches!(method, Method::Memcheck | Method::Residue) && !full && prefixes.is_empty() {
        let extras = subjects.extract_if(.., |subject| subject.is_extra).count();
        println!("leaving {extras} subjects to --full");
    }

    let mut check: Box<dyn Check> = match method {
        Method::Memcheck => Box::new(memcheck::Memcheck::new()?),
        Method::Trace => Box::new(trace::Tracer::new(full)?),
        Method::Divisions => Box::new(divisions::DivisionScan::new()?),
        Method::Residue => Box::new(residue::Residue),
    };
    check::prove_on_planted_leaks(method, check.as_mut())?;
    check::examine_library(check.as_mut(), &subjects)
}
