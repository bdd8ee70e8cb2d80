//! The oldest Rust that the crates support: `rust-version`, in the root's manifest.

use std::process::Command;

use anyhow::{Context, Result};

use crate::{paths, shell, tools};

pub const VERSION: &str = env!("CARGO_PKG_RUST_VERSION");

/// Its `cargo` with the whitespace-separated `arguments`, from rustup or else from conda-forge.
pub fn cargo(arguments: &str) -> Result<Command> {
    let mut command = from_rustup(arguments).or_else(|cause| {
        let (name, spec) = (format!("rust-{VERSION}"), format!("rust={VERSION}"));
        tools::conda_cargo(&name, &[&spec], arguments).context(format!("{cause:#}"))
    })?;
    command.env("CARGO_TARGET_DIR", paths::root().join("target/oldest"));
    Ok(command)
}

fn from_rustup(arguments: &str) -> Result<Command> {
    let rustup = |arguments: String| {
        let mut command = shell::command(&format!("rustup {arguments}"));
        command.env_remove("RUSTC").current_dir(paths::root());
        command
    };
    let _lock = tools::lock_rustup()?;
    let probe = rustup(format!("run {VERSION} cargo --version")).output();
    if !probe.is_ok_and(|output| output.status.success()) {
        let install = format!("toolchain install {VERSION} --profile minimal --no-self-update");
        shell::run(&mut rustup(install))?;
    }
    Ok(rustup(format!("run {VERSION} cargo {arguments}")))
}
