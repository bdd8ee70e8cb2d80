//! What `cargo package` makes of the published crates.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::paths;
use crate::shell::{self, cargo};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The published crates, and their folders in `crates/`.
const PUBLISHED: [(&str, &str); 5] = [
    ("quincunx", "quincunx"),
    ("quincunx-age", "age"),
    ("quincunx-cli", "cli"),
    ("quincunx-rustls", "rustls"),
    ("quincunx-timing", "timing"),
];

/// Where [`unpack_into`] puts the crate `name`.
pub fn unpacked(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}-{VERSION}"))
}

pub fn test() -> Result<()> {
    unpack_into(tempfile::tempdir()?.path())
}

/// Packages the crates without compiling them, and checks that no source is left out.
pub fn unpack_into(folder: &Path) -> Result<()> {
    // Without a lock file, packaging the command does not look for the library in a registry.
    let mut package = cargo("package --quiet --no-verify --allow-dirty --exclude-lockfile");
    package.args(PUBLISHED.map(|(name, _)| format!("--package={name}")));
    shell::run(package.arg("--target-dir").arg(folder))?;
    PUBLISHED.iter().try_for_each(|(name, source)| {
        let mut tar = shell::command(&format!("tar -xzf package/{name}-{VERSION}.crate"));
        shell::run(tar.current_dir(folder))?;
        let source = paths::root().join("crates").join(source);
        check_files(&source, &unpacked(folder, name))
    })
}

fn check_files(source: &Path, unpacked: &Path) -> Result<()> {
    let sources = shell::capture(shell::command("find src -type f").current_dir(source))?;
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
