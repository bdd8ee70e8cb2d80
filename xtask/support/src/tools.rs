//! Installing the programs that tasks need, from apt and conda-forge.

use std::fs::File;
use std::path::PathBuf;
use std::process::Command;
use std::{env, iter};

use anyhow::{Context, Result, ensure};

use crate::{paths, shell};

/// The emulators and valgrind run the programs that this machine builds.
pub fn ensure_x86_64_linux() -> Result<()> {
    ensure!(
        cfg!(all(target_os = "linux", target_arch = "x86_64")),
        "this needs an x86-64 Linux host"
    );
    Ok(())
}

/// Makes sure that `program` is on `PATH`, by installing the apt `package` if it is not.
pub fn ensure_program(program: &str, package: &str) -> Result<()> {
    match shell::which(program) {
        Some(_) => Ok(()),
        None => ensure_packages(&[package]),
    }
}

/// Installs those of the apt `packages` that are missing.
pub fn ensure_packages(packages: &[&str]) -> Result<()> {
    let mut missing = packages.to_vec();
    missing.retain(|package| !is_installed(package));
    if missing.is_empty() {
        return Ok(());
    }
    let install = || {
        let _lock = update_apt()?;
        let flags = ["install", "--yes", "--no-install-recommends"];
        shell::run(apt_get_as_root()?.args(flags).args(&missing))
    };
    install().with_context(|| format!("cannot install the packages `{}`", missing.join(" ")))
}

/// The cached files of one of the host's apt packages. Installing a server would start it.
pub fn unpacked_package(package: &str) -> Result<PathBuf> {
    paths::cached(package, |folder| {
        let _lock = update_apt()?;
        std::fs::create_dir_all(folder)?;
        shell::run(
            shell::command("apt-get -qq download")
                .arg(package)
                .current_dir(folder),
        )?;
        shell::run(
            Command::new("sh")
                .args(["-c", "dpkg-deb -x ./*.deb ."])
                .current_dir(folder),
        )
    })
}

/// Tasks may run side by side, and `apt-get update` fails rather than wait for its own lock.
fn update_apt() -> Result<File> {
    let lock = File::create(env::temp_dir().join("quincunx-apt.lock"))?;
    lock.lock()?;
    shell::run(apt_get_as_root()?.arg("update")).map(|()| lock)
}

/// The `bin` folder of a cached conda-forge environment `name` that holds `specs`.
pub fn conda_environment(name: &str, specs: &[&str]) -> Result<PathBuf> {
    let prefix = paths::cached(name, |prefix| {
        let installer = ["micromamba", "mamba", "conda"]
            .into_iter()
            .find_map(shell::which)
            .with_context(|| {
                let specs = specs.join(" ");
                format!("installing `{specs}` from conda-forge needs micromamba or conda on PATH")
            })?;
        let create = "create --yes --quiet --override-channels --channel conda-forge --prefix";
        let mut installer = Command::new(installer);
        shell::run(installer.args(create.split(' ')).arg(prefix).args(specs))
    })?;
    Ok(prefix.join("bin"))
}

/// The `cargo` of such an environment, with that environment's compiler.
pub fn conda_cargo(name: &str, specs: &[&str], arguments: &str) -> Result<Command> {
    let bin = conda_environment(name, specs)?;
    let inherited = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(iter::once(bin.clone()).chain(env::split_paths(&inherited)))?;
    let mut command = Command::new(bin.join("cargo"));
    command
        .args(arguments.split_whitespace())
        .current_dir(paths::root())
        .env("PATH", path)
        .env("RUSTC", bin.join("rustc"))
        .env_remove("CARGO");
    Ok(command)
}

/// Tasks may run side by side, and rustup has no lock of its own.
pub fn lock_rustup() -> Result<File> {
    let lock = File::create(paths::cache()?.join("rustup.lock"))?;
    lock.lock()?;
    Ok(lock)
}

fn is_installed(package: &str) -> bool {
    Command::new("dpkg-query")
        .args(["--show", "--showformat=${db:Status-Status}", package])
        .output()
        .is_ok_and(|output| output.stdout == b"installed")
}

fn apt_get_as_root() -> Result<Command> {
    ensure!(
        shell::which("apt-get").is_some(),
        "this system has no apt-get; use its own package manager"
    );
    let is_root = shell::capture(Command::new("id").arg("-u"))?.trim() == "0";
    ensure!(
        is_root || shell::which("sudo").is_some(),
        "apt-get needs root, and there is no sudo"
    );
    let mut command = Command::new(if is_root { "env" } else { "sudo" });
    command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]);
    command.args(["-o", "DPkg::Lock::Timeout=300"]);
    Ok(command)
}
