//! `cargo xtask emulate`: runs x86-64 Linux programs on an emulated CPU that has AVX-512.

mod bochs;
mod boot;
pub mod debian;
mod initramfs;
mod installation;

use std::ffi::OsString;
use std::process::Command;
use std::time::Duration;
use std::{fs, iter};

use anyhow::{Result, ensure};

use crate::shell;
pub use installation::install;
use installation::{BOCHS, BUSYBOX, VMLINUX};

#[derive(clap::Args)]
pub struct Arguments {
    /// Set a variable in the program's environment, which is otherwise empty
    #[arg(long = "env", value_name = "NAME=VALUE", value_parser = parse_variable)]
    variables: Vec<(String, String)>,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", default_value_t = 900, value_parser = clap::value_parser!(u64).range(1..))]
    timeout: u64,
    /// The program and its arguments; files that they name are copied into the guest
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
}

fn parse_variable(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    Ok((name.into(), value.into()))
}

/// Runs one program, and returns its exit code.
pub fn run(arguments: Arguments) -> Result<u8> {
    let mut command = Command::new(&arguments.command[0]);
    command.args(&arguments.command[1..]);
    command.envs(arguments.variables);
    let timeout = Duration::from_secs(arguments.timeout);
    Ok(exit_codes(&[command], timeout)?[0])
}

/// Runs `commands` in one boot, printing their output, and fails if any of them does.
pub fn run_all(commands: &[Command], timeout: Duration) -> Result<()> {
    for command in commands {
        eprintln!("bochs$ {}", shell::describe(command));
    }
    let codes = exit_codes(commands, timeout)?;
    for (command, code) in iter::zip(commands, codes) {
        let shown = shell::describe(command);
        ensure!(code == 0, "`{shown}` failed in Bochs (exit code {code})");
    }
    Ok(())
}

/// Runs `commands` in turn in one boot, with both their output streams going to standard output.
///
/// Each sees its own arguments, variables and folder, the files that its arguments name, `crates/`
/// and the test vectors. Nothing that it writes reaches the host.
fn exit_codes(commands: &[Command], timeout: Duration) -> Result<Vec<u8>> {
    let installed = install()?;

    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    let initramfs = initramfs::build(&folder.join("tree"), &installed.join(BUSYBOX), commands)?;
    let vmlinux = fs::read(installed.join(VMLINUX))?;
    boot::write_images(folder, &vmlinux, &initramfs, &bochs::kernel_command_line())?;
    let logs = bochs::run(&installed.join(BOCHS), folder, timeout)?;

    let codes: Vec<u8> = logs
        .lines()
        .filter_map(|line| line.split_once(initramfs::EXIT_MARKER)?.1.parse().ok())
        .collect();
    ensure!(
        codes.len() == commands.len(),
        "the guest stopped after {} of {} commands:\n{logs}",
        codes.len(),
        commands.len()
    );
    Ok(codes)
}
