//! The crate as a dependency, and the command through `cargo install`.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use super::run_in;
use crate::shell::{self, cargo};
use crate::test::packages::unpacked;

/// Runs a new program whose manifest says `quincunx = { source }`.
pub fn use_library(scratch: &Path, source: &str) -> Result<()> {
    let project = tempfile::tempdir_in(scratch)?;
    let manifest = project.path().join("Cargo.toml");
    let package = "[package]\nname = \"user\"\nedition = \"2024\"";
    fs::write(
        &manifest,
        format!("{package}\n[dependencies]\nquincunx = {{ {source} }}\n"),
    )?;
    fs::create_dir(project.path().join("src"))?;
    fs::write(
        project.path().join("src/main.rs"),
        include_str!("exchange.rs.in"),
    )?;
    run_in(scratch, cargo("run --manifest-path").arg(manifest))
}

pub fn command_from_package(scratch: &Path) -> Result<()> {
    let mut install = cargo("install --path");
    install.arg(unpacked(scratch, "quincunx-cli"));
    // The other packages stand in for the registry.
    for name in ["quincunx", "quincunx-age", "quincunx-timing"] {
        let path = unpacked(scratch, name);
        install.arg(format!("--config=patch.crates-io.{name}.path={path:?}"));
    }
    use_command(scratch, &mut install)
}

pub fn command_from_git(scratch: &Path, url: &str) -> Result<()> {
    use_command(
        scratch,
        cargo("install quincunx-cli --locked --git").arg(url),
    )
}

fn use_command(scratch: &Path, install: &mut Command) -> Result<()> {
    let root = tempfile::tempdir_in(scratch)?;
    // `cargo install` does not look for the configuration of the folder that it runs in.
    install.args(["--debug", "--config", ".cargo/config.toml", "--root"]);
    run_in(scratch, install.arg(root.path()))?;
    let quincunx = |arguments: &str| {
        let mut command = Command::new(root.path().join("bin/quincunx"));
        shell::capture(command.args(arguments.split(' ')).current_dir(root.path()))
    };
    quincunx("keygen ml-kem-768 -o key")?;
    quincunx("pubkey key -o public")?;
    let sent = quincunx("encap public -c ciphertext")?;
    let received = quincunx("decap key ciphertext")?;
    ensure!(
        sent.trim().len() == 64 && sent == received,
        "expected the installed command to print the same 32-byte secret twice"
    );
    Ok(())
}
