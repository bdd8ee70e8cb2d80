//! `cargo xtask bench`, `count` and `plot`, which are the commands of `bench/driver`.

use std::env;
use std::ffi::OsString;
use std::process::{self, Command};

use anyhow::Result;

use crate::{paths, shell};

/// The driver parses them, `--help` included.
#[derive(clap::Args, Default)]
#[command(disable_help_flag = true)]
pub struct Arguments {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<OsString>,
}

pub fn hand_over(task: &str, arguments: &Arguments) -> Result<()> {
    let mut driver = cargo("run");
    driver.args(["--", task]).args(&arguments.words);
    // The arguments may be paths from the caller's folder.
    let status = driver.current_dir(env::current_dir()?).status()?;
    // The driver has printed its own error.
    process::exit(status.code().unwrap_or(1))
}

pub fn test() -> Result<()> {
    shell::run(&mut cargo("test"))
}

fn cargo(action: &str) -> Command {
    let root = paths::root();
    let mut cargo = shell::cargo(&format!("{action} --quiet --locked --manifest-path"));
    cargo.arg(root.join("bench/driver/Cargo.toml"));
    // The driver's dependencies are already built there, for xtask.
    cargo.arg("--target-dir").arg(root.join("target"));
    cargo
}
