//! `cargo xtask lint`.

use std::process::Command;

use anyhow::Result;

use crate::shell::{self, cargo};
use crate::test::python;
use crate::{arm, paths, tools};

/// Workspaces apart from the root's. Each is linted from its own folder, for its `.cargo/config.toml`.
const SIDE_WORKSPACES: [&str; 7] = [
    "bench",
    "bench/count",
    "bench/driver",
    "bench/kernels",
    "bench/tls",
    "checks",
    "fuzz",
];

pub fn run() -> Result<()> {
    // Their optional features build slow peers, so only the root is linted with all features.
    let side_workspaces = SIDE_WORKSPACES.map(|name| (paths::root().join(name), ""));
    let root = (paths::root().to_owned(), "--all-features");
    for (folder, features) in [root].into_iter().chain(side_workspaces) {
        eprintln!("In {}:", folder.display());
        let selection = format!("--workspace --locked {features}");
        shell::run(cargo("fmt --all --check").current_dir(&folder))?;
        let mut clippy = cargo(&format!("clippy {selection} --all-targets -- -D warnings"));
        let name = format!("clippy in {}", folder.display());
        shell::timed(&name, || {
            shell::run(for_linting(&mut clippy).current_dir(&folder))
        })?;
    }
    let clippy = "clippy --package quincunx --all-features -- -D warnings";
    let mut clippy = arm::cargo_for(arm::TARGET, clippy)?;
    shell::timed("clippy for Arm", || shell::run(for_linting(&mut clippy)))?;
    let mut rustdoc = cargo("doc --workspace --all-features --no-deps");
    for_linting(&mut rustdoc).env("RUSTDOCFLAGS", "-D warnings");
    shell::timed("rustdoc", || shell::run(&mut rustdoc))?;
    // The advisories are left out, because they need a download from outside the registries.
    let check = "--locked check --deny warnings licenses bans sources";
    shell::timed("cargo-deny", || shell::run(&mut tool("cargo-deny", check)?))?;
    lint_python()
}

fn for_linting(cargo: &mut Command) -> &mut Command {
    // The workspaces share what they can, and no build of the tests waits for their lock.
    cargo.env("CARGO_TARGET_DIR", paths::root().join("target/lint"));
    // Nothing is linked, so libfuzzer-sys need not compile its C++.
    cargo.env("CUSTOM_LIBFUZZER_PATH", "/dev/null")
}

fn lint_python() -> Result<()> {
    let mut files = [paths::sources("py")?, paths::sources("pyi")?].concat();
    shell::run(tool("ruff", "format --check")?.args(&files))?;
    shell::run(tool("ruff", "check")?.args(&files))?;
    files.retain(|file| !file.contains("/tests/"));
    // The types of numpy and the other imports come from the tests' environment.
    let python = format!("--python-executable={}", python::interpreter()?.display());
    shell::run(tool("mypy", "--strict")?.arg(python).args(files))
}

/// A tool from `PATH`, or else from conda-forge.
fn tool(name: &str, arguments: &str) -> Result<Command> {
    let mut tool = Command::new(match shell::which(name) {
        Some(program) => program,
        None => tools::conda_environment(name, &[name])?.join(name),
    });
    tool.args(arguments.split(' ')).current_dir(paths::root());
    Ok(tool)
}
