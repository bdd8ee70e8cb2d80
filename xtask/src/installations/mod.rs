//! `cargo xtask proof install`: each product, installed outside the checkout, runs an exchange.
//!
//! The git URL gives the last commit, and the packages give the working tree.

mod rust;
mod wheel;

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::test::{c, packages};
use crate::{paths, shell};

/// Installing is what is tested, so nothing is optimised, and the builds share their dependencies.
const CONFIG: &str = r#"
[profile.dev]
debug = false
incremental = false
package."*".opt-level = 0
package.quincunx.opt-level = 0
"#;

pub fn prove() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let scratch = folder.path();
    fs::create_dir(scratch.join(".cargo"))?;
    fs::write(scratch.join(".cargo/config.toml"), CONFIG)?;
    packages::unpack_into(scratch)?;
    let library = packages::unpacked(scratch, "quincunx");
    let url = format!("file://{}", paths::root().display());

    shell::timed("the crate, from its package", || {
        rust::use_library(scratch, &format!("path = {library:?}"))
    })?;
    shell::timed("the command, from its package", || {
        rust::command_from_package(scratch)
    })?;
    shell::timed("the crate, from git", || {
        rust::use_library(scratch, &format!("git = {url:?}"))
    })?;
    shell::timed("the command, from git", || {
        rust::command_from_git(scratch, &url)
    })?;
    shell::timed("the wheel, from its package", || {
        wheel::from_package(scratch)
    })?;
    shell::timed("the wheel, from git", || wheel::from_git(scratch, &url))?;
    shell::timed("the C libraries, through pkg-config", c::test_release)
}

/// Runs `command` in `scratch`, and keeps what it builds there.
fn run_in(scratch: &Path, command: &mut Command) -> Result<()> {
    command.current_dir(scratch).env("TMPDIR", scratch);
    shell::run(command.env("CARGO_TARGET_DIR", scratch.join("target")))
}
