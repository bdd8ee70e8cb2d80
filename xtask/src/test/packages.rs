//! What `cargo package` makes of the published crates.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::paths;
use crate::shell::{self, cargo};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The published crates, unpacked.
pub struct Packages {
    pub library: PathBuf,
    pub command: PathBuf,
    pub timing: PathBuf,
}

pub fn test() -> Result<()> {
    unpack_into(tempfile::tempdir()?.path()).map(drop)
}

/// Packages the crates without compiling them, and checks that no source is left out.
pub fn unpack_into(folder: &Path) -> Result<Packages> {
    // Without a lock file, packaging the command does not look for the library in a registry.
    let mut package = cargo("package --quiet --no-verify --allow-dirty --exclude-lockfile");
    for name in [
        "quincunx",
        "quincunx-cli",
        "quincunx-rustls",
        "quincunx-timing",
    ] {
        package.args(["--package", name]);
    }
    shell::run(package.arg("--target-dir").arg(folder))?;
    let unpack = |name: &str, source: &str| -> Result<PathBuf> {
        let archive = format!("package/{name}-{VERSION}.crate");
        shell::run(
            Command::new("tar")
                .args(["-xzf", &archive])
                .current_dir(folder),
        )?;
        let unpacked = folder.join(format!("{name}-{VERSION}"));
        check_files(&paths::root().join(source), &unpacked)?;
        Ok(unpacked)
    };
    unpack("quincunx-rustls", "crates/rustls")?;
    Ok(Packages {
        library: unpack("quincunx", "crates/quincunx")?,
        command: unpack("quincunx-cli", "crates/cli")?,
        timing: unpack("quincunx-timing", "crates/timing")?,
    })
}

fn check_files(source: &Path, unpacked: &Path) -> Result<()> {
    let mut find = Command::new("find");
    let sources = shell::capture(find.args(["src", "-type", "f"]).current_dir(source))?;
    let missing: Vec<&str> = sources
        .lines()
        .chain(source.join("build.rs").exists().then_some("build.rs"))
        .chain(["README.md", "LICENSE-APACHE", "LICENSE-MIT"])
        .filter(|name| !unpacked.join(name).is_file())
        .collect();
    ensure!(
        missing.is_empty(),
        "the package of {} lacks {missing:?}",
        source.display()
    );
    Ok(())
}

#[test]
fn the_build_script_and_the_assembly_must_be_packaged() {
    let empty = tempfile::tempdir().unwrap();
    let error = check_files(&super::artifacts::library(), empty.path())
        .unwrap_err()
        .to_string();
    assert!(error.contains("\"build.rs\"") && error.contains("sve/ntt.s"));
}
