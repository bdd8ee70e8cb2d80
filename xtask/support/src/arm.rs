//! Building for aarch64 Linux and running the result under QEMU, with the tools that this needs.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{shell, tools};

pub const TARGET: &str = "aarch64-unknown-linux-gnu";
const QEMU: &str = "qemu-aarch64";
/// The newest Rust for which conda-forge has the target's standard library.
const CONDA_RUST: &str = "1.94.0";
const IS_CROSS: bool = !cfg!(target_arch = "aarch64");

/// Installs what [`cargo`] and [`qemu`] need. `cargo` does so itself.
pub fn install() -> Result<()> {
    cargo("").map(drop)
}

/// `cargo` with the whitespace-separated `arguments`, for aarch64 Linux, in the root of the
/// repository. What it builds is in the folder [`TARGET`] of the target folder.
pub fn cargo(arguments: &str) -> Result<Command> {
    ensure!(cfg!(target_os = "linux"), "this needs a Linux host");
    tools::ensure_program(QEMU, "qemu-user")?;
    let mut command = cargo_for(TARGET, arguments)?;
    if IS_CROSS {
        let linker = "aarch64-linux-gnu-gcc";
        tools::ensure_program(linker, "gcc-aarch64-linux-gnu")?;
        if !sysroot().join("lib/libc.so").exists() {
            tools::ensure_packages(&["libc6-dev-arm64-cross"])?;
        }
        command.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", linker);
    }
    Ok(command)
}

/// `cargo` for any `target`, with rustup's standard library or else conda-forge's. It sets no
/// linker, and works on any host.
pub fn cargo_for(target: &str, arguments: &str) -> Result<Command> {
    let mut command = match ensure_target(target) {
        Ok(()) => shell::cargo(arguments),
        Err(cause) => {
            let rust = format!("rust={CONDA_RUST}");
            let library = format!("rust-std-{target}={CONDA_RUST}");
            let name = format!("rust-{target}-{CONDA_RUST}");
            tools::conda_cargo(&name, &[&rust, &library], arguments)
                .context(format!("{cause:#}"))?
        }
    };
    command.env("CARGO_BUILD_TARGET", target);
    Ok(command)
}

/// Runs `program` on QEMU's model `cpu`, such as `neoverse-n1` or [`sve_cpu`].
pub fn qemu(cpu: &str, program: &Path) -> Command {
    let mut command = Command::new(QEMU);
    if IS_CROSS {
        command.arg("-L").arg(sysroot());
    }
    command.args(["-cpu", cpu]).arg(program);
    command
}

/// Compiles the C file `source` to a `plugin` for QEMU.
pub fn build_plugin(source: &Path, plugin: &Path) -> Result<()> {
    tools::ensure_program("cc", "gcc")?;
    let mut cc = shell::command("cc -O2 -Wall -Wextra -shared -fPIC -o");
    shell::run(cc.arg(plugin).arg(source))
}

/// QEMU's model of a CPU with every extension, whose programs start with vectors of `bits` bits.
pub fn sve_cpu(bits: usize) -> String {
    format!("max,sve-default-vector-length={}", bits / 8)
}

/// Makes sure that the compiler in use has the standard library of `target`.
pub fn ensure_target(target: &str) -> Result<()> {
    if has_target(target)? {
        return Ok(());
    }
    let _lock = tools::lock_rustup()?;
    shell::run(Command::new("rustup").args(["target", "add", target]))?;
    ensure!(
        has_target(target)?,
        "rustup added {target} to another compiler than the one in use"
    );
    Ok(())
}

fn has_target(target: &str) -> Result<bool> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    let folder = shell::capture(rustc.args(["--print", "target-libdir", "--target", target]))?;
    Ok(Path::new(folder.trim()).is_dir())
}

/// Where Debian keeps the C library for cross builds.
pub fn sysroot() -> &'static Path {
    Path::new("/usr/aarch64-linux-gnu")
}
