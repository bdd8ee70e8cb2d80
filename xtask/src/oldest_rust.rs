//! The oldest Rust that the crates support: `rust-version`, in the root's manifest.

use std::fs::File;
use std::process::Command;

use anyhow::{Context, Result};

use crate::{paths, shell, tools};

pub const VERSION: &str = env!("CARGO_PKG_RUST_VERSION");

/// Its `cargo` with the whitespace-separated `arguments`, from rustup or else from conda-forge.
pub fn cargo(arguments: &str) -> Result<Command> {
    let mut command = match from_rustup() {
        Ok(command) => command,
        Err(cause) => tools::conda_cargo(&format!("rust-{VERSION}"), &[&format!("rust={VERSION}")])
            .with_context(|| format!("{cause:#}"))?,
    };
    command
        .args(arguments.split_whitespace())
        .current_dir(paths::root())
        .env("CARGO_TARGET_DIR", paths::root().join("target/oldest"));
    Ok(command)
}

fn from_rustup() -> Result<Command> {
    let rustup = |arguments: &[&str]| {
        let mut command = Command::new("rustup");
        command.args(arguments).env_remove("RUSTC");
        command
    };
    // Tasks may run side by side, and rustup has no lock of its own.
    let lock = File::create(paths::cache()?.join("rustup.lock"))?;
    lock.lock()?;
    let probe = rustup(&["run", VERSION, "cargo", "--version"]).output();
    if !probe.is_ok_and(|output| output.status.success()) {
        let mut install = rustup(&["toolchain", "install", VERSION]);
        shell::run(install.args(["--profile", "minimal", "--no-self-update"]))?;
    }
    Ok(rustup(&["run", VERSION, "cargo"]))
}
