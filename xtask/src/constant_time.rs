//! `cargo xtask constant-time`: runs the checks of `checks/` on every back end.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::shell::{self, cargo};
use crate::{emulate, paths, tools};

const EMULATOR_TIMEOUT: Duration = Duration::from_secs(4 * 3600);

#[derive(clap::Args)]
pub struct Arguments {
    /// Check only the subjects whose names start with one of these, such as ml-kem-768/decap
    #[arg(value_name = "PREFIX")]
    prefixes: Vec<String>,
    /// Take every subject, and trace it with every secret on every back end, instead of a sample
    #[arg(long)]
    full: bool,
}

impl Arguments {
    pub fn full(prefixes: &[&str]) -> Self {
        Self {
            prefixes: prefixes.iter().map(|&prefix| prefix.into()).collect(),
            full: true,
        }
    }
}

pub fn run(arguments: Arguments) -> Result<()> {
    tools::ensure_x86_64_linux()?;
    tools::ensure_program("valgrind", "valgrind")?;
    let checker = shell::timed("building the constant-time checker", build)?;
    let on = |backend: &str| {
        let mut command = Command::new(&checker);
        command.env("QUINCUNX_BACKEND", backend);
        command.args(["--backend", backend]);
        command
    };
    let check = |method: &str, backend: &str| {
        let mut command = on(backend);
        command.arg(method);
        command.args(arguments.full.then_some("--full"));
        command.args(&arguments.prefixes);
        command
    };

    let check_narrower = || {
        // The scan reads the code of all back ends, whichever one runs.
        shell::run(&mut check("divisions", "portable"))?;
        for backend in ["portable", "avx2"] {
            under_valgrind(
                &check("memcheck", backend),
                &checker.with_file_name("valgrind.log"),
            )?;
            shell::run(&mut check("residue", backend))?;
            if arguments.full {
                shell::run(&mut check("trace", backend))?;
            }
        }
        Ok(())
    };
    let check_avx512 = || {
        let mut checks = vec![check("residue", "avx512"), check("trace", "avx512")];
        if on("avx512").output()?.status.success() {
            return checks.iter_mut().try_for_each(shell::run);
        }
        eprintln!("This CPU cannot run the avx512 back end, so it is checked under Bochs.");
        if arguments.full {
            // The C library copies through other registers on such a CPU, whatever the back end.
            checks.push(check("residue", "avx2"));
        }
        emulate::run_all(&checks, EMULATOR_TIMEOUT)
    };

    thread::scope(|scope| {
        let avx512 = scope.spawn(|| shell::timed("constant-time on avx512", check_avx512));
        let narrower: Result<()> =
            shell::timed("constant-time on portable and avx2", check_narrower);
        narrower.and(avx512.join().expect("the avx512 checks panicked"))
    })
}

/// Builds the checker with the product's release profile, and returns its path.
fn build() -> Result<PathBuf> {
    let workspace = paths::root().join("checks");
    ensure!(
        release_profile(&workspace)? == release_profile(paths::root())?,
        "`[profile.release]` differs between Cargo.toml and checks/Cargo.toml; expected the same"
    );
    let mut build = cargo("build --release --locked --target-dir target");
    shell::run(build.current_dir(&workspace))?;
    Ok(workspace.join("target/release/quincunx-checks"))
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

/// Valgrind reports the planted leaks too, so its log is shown only after a failure.
fn under_valgrind(check: &Command, log: &Path) -> Result<()> {
    let mut command = Command::new("valgrind");
    command.args(["--quiet", "--error-limit=no"]);
    command.arg(format!("--log-file={}", log.display()));
    command.arg(check.get_program()).args(check.get_args());
    command.envs(
        check
            .get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    shell::run(&mut command).with_context(|| {
        let reports = fs::read_to_string(log).unwrap_or_default();
        format!("valgrind's log, with the planted leaks first:\n{reports}")
    })
}
