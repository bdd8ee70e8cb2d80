//! `cargo xtask constant-time`: runs the checks of `checks/` on every back end.

mod aarch64;
pub mod x86_64;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{paths, shell, tools};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Architecture {
    #[value(name = "x86-64")]
    X86_64,
    Aarch64,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// Check only the subjects whose names start with one of these, such as ml-kem-768/decap
    #[arg(value_name = "PREFIX")]
    prefixes: Vec<String>,
    /// Take every subject and every secret, instead of a sample; with a prefix, trace on every back end
    #[arg(long)]
    full: bool,
    /// Check the back ends of one architecture
    #[arg(long, value_name = "ARCHITECTURE")]
    only: Option<Architecture>,
}

impl Arguments {
    pub fn full(prefixes: &[&str]) -> Self {
        Self {
            prefixes: prefixes.iter().map(|&prefix| prefix.into()).collect(),
            full: true,
            only: None,
        }
    }

    /// Tells the checker which check to run, and on which subjects.
    fn select(&self, checker: &mut Command, method: &str) {
        checker
            .arg(method)
            .args(self.full.then_some("--full"))
            .args(&self.prefixes);
    }
}

pub fn run(arguments: Arguments) -> Result<()> {
    tools::ensure_x86_64_linux()?;
    ensure!(
        release_profile(&workspace())? == release_profile(paths::root())?,
        "`[profile.release]` differs between Cargo.toml and checks/Cargo.toml; expected the same"
    );
    if arguments.only != Some(Architecture::Aarch64) {
        x86_64::run(&arguments)?;
    }
    if arguments.only != Some(Architecture::X86_64) {
        shell::timed("constant-time on aarch64", || aarch64::run(&arguments))?;
    }
    Ok(())
}

fn workspace() -> PathBuf {
    paths::root().join("checks")
}

/// The settings in the `[profile.release]` table of `workspace`.
fn release_profile(workspace: &Path) -> Result<Vec<String>> {
    let manifest = fs::read_to_string(workspace.join("Cargo.toml"))?;
    let table = manifest
        .lines()
        .skip_while(|line| *line != "[profile.release]")
        .skip(1);
    Ok(table
        .take_while(|line| !line.starts_with('['))
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(String::from)
        .collect())
}

fn valgrind_options(log: &Path) -> [String; 3] {
    let log = format!("--log-file={}", log.display());
    ["--quiet".into(), "--error-limit=no".into(), log]
}

/// Valgrind reports the planted leaks too, so its log is shown only after a failure.
fn explain_with_log(valgrind: &mut Command, log: &Path) -> Result<()> {
    shell::run(valgrind).with_context(|| {
        let reports = fs::read_to_string(log).unwrap_or_default();
        format!("valgrind's log, with the planted leaks first:\n{reports}")
    })
}
