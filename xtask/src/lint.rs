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
    let mut clippy =
        arm::cargo_without_linker("clippy --package quincunx --all-features -- -D warnings")?;
    shell::timed("clippy for Arm", || shell::run(for_linting(&mut clippy)))?;
    let mut rustdoc = cargo("doc --workspace --all-features --no-deps");
    for_linting(&mut rustdoc).env("RUSTDOCFLAGS", "-D warnings");
    shell::timed("rustdoc", || shell::run(&mut rustdoc))?;
    shell::timed("cargo-deny", lint_dependencies)?;
    lint_python()
}

fn for_linting(cargo: &mut Command) -> &mut Command {
    // The workspaces share what they can, and no build of the tests waits for their lock.
    cargo.env("CARGO_TARGET_DIR", paths::root().join("target/lint"));
    // Nothing is linked, so libfuzzer-sys need not compile its C++.
    cargo.env("CUSTOM_LIBFUZZER_PATH", "/dev/null")
}

/// The advisories are left out, because they need a download from outside the registries.
fn lint_dependencies() -> Result<()> {
    let check = "--locked check --deny warnings licenses bans sources";
    run_tool("cargo-deny", &Vec::from_iter(check.split(' ')), &[])
}

fn lint_python() -> Result<()> {
    let files = [paths::sources("py")?, paths::sources("pyi")?].concat();
    let mut files = Vec::from_iter(files.iter().map(String::as_str));
    run_tool("ruff", &["format", "--check"], &files)?;
    run_tool("ruff", &["check"], &files)?;
    files.retain(|file| !file.contains("/tests/"));
    // The types of numpy and the other imports come from the tests' environment.
    let python = format!("--python-executable={}", python::interpreter()?.display());
    run_tool("mypy", &["--strict", &python], &files)
}

/// Runs a tool from `PATH`, or else from conda-forge.
fn run_tool(name: &str, arguments: &[&str], files: &[&str]) -> Result<()> {
    let program = match shell::which(name) {
        Some(program) => program,
        None => tools::conda_environment(name, &[name])?.join(name),
    };
    shell::run(
        Command::new(program)
            .args(arguments)
            .args(files)
            .current_dir(paths::root()),
    )
}
