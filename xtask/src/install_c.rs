//! `cargo xtask install-c`: the C header, both libraries and the pkg-config file.

use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::test::artifacts;
use crate::{paths, shell, tools};

/// `bindings/c/build.rs` writes this name into the shared library.
pub const SONAME: &str = "libquincunx.so.0";

#[derive(clap::Args)]
pub struct Arguments {
    /// Install into include/ and lib/ of this folder, replacing an earlier installation
    #[arg(long, value_name = "DIR")]
    prefix: PathBuf,
    /// Put the files under this staging folder, as packagers do
    #[arg(long, value_name = "DIR")]
    destdir: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    ensure!(
        cfg!(target_os = "linux"),
        "this installs only on Linux; elsewhere, use `cargo build --release -p quincunx-c`"
    );
    let prefix = path::absolute(&arguments.prefix)?;
    let folder = match &arguments.destdir {
        Some(stage) => stage.join(prefix.strip_prefix("/")?),
        None => prefix.clone(),
    };
    // A folder that cannot be written is found before the long build.
    create_folders(&folder)?;
    install(&build_release()?, &prefix, &folder)?;
    eprintln!(
        "Installed quincunx.h, libquincunx and quincunx.pc in {}",
        folder.display()
    );
    Ok(())
}

pub fn build_release() -> Result<Vec<Value>> {
    artifacts::build("build --release --locked --package quincunx-c")
}

pub fn source() -> PathBuf {
    paths::root().join("bindings/c")
}

/// Installs the libraries that cargo's `messages` name into `folder`, for use from `prefix`.
pub fn install(messages: &[Value], prefix: &Path, folder: &Path) -> Result<()> {
    let description = pkg_config_file(prefix)?;
    create_folders(folder)?;
    // Each file is finished here and then renamed, so a running program keeps its old library.
    let stage = tempfile::tempdir_in(folder.join("lib"))?;
    let staged = |name: &str| stage.path().join(name);
    fs::copy(
        artifacts::file(messages, "quincunx_c", "so")?,
        staged(SONAME),
    )?;
    make_archive(&artifacts::file(messages, "quincunx_c", "a")?, stage.path())?;
    fs::copy(source().join("include/quincunx.h"), staged("quincunx.h"))?;
    fs::write(staged("quincunx.pc"), description)?;
    for (subfolder, name) in [
        ("lib", SONAME),
        ("lib", "libquincunx.a"),
        ("include", "quincunx.h"),
        ("lib/pkgconfig", "quincunx.pc"),
    ] {
        let destination = folder.join(subfolder).join(name);
        fs::rename(staged(name), &destination)
            .with_context(|| format!("cannot write {}", destination.display()))?;
    }
    let link = folder.join("lib/libquincunx.so");
    shell::run(Command::new("ln").args(["-sf", SONAME]).arg(link))
}

fn create_folders(folder: &Path) -> Result<()> {
    ["include", "lib/pkgconfig"].iter().try_for_each(|name| {
        let path = folder.join(name);
        fs::create_dir_all(&path).with_context(|| format!("cannot create {}", path.display()))
    })
}

fn pkg_config_file(prefix: &Path) -> Result<String> {
    let prefix = prefix.to_str().context("expected a prefix in UTF-8")?;
    Ok(fs::read_to_string(source().join("quincunx.pc.in"))?
        .replace("@VERSION@", env!("CARGO_PKG_VERSION"))
        .replace("@PREFIX@", &prefix.replace(' ', "\\ ").replace('#', "\\#")))
}

/// Rust's archive exports all of its standard library, which would clash with another Rust library's.
/// So it is linked into one object, in which every symbol but ours is local.
fn make_archive(from_cargo: &Path, folder: &Path) -> Result<()> {
    tools::ensure_program("objcopy", "binutils")?;
    let object = folder.join("quincunx.o");
    let mut ld = shell::command("ld --relocatable --gc-sections --force-group-allocation");
    for name in functions()? {
        ld.arg(format!("--require-defined={name}"));
    }
    shell::run(ld.arg(from_cargo).arg("-o").arg(&object))?;
    let mut objcopy = shell::command("objcopy --wildcard --keep-global-symbol=quincunx_*");
    objcopy.args(["--remove-section=.llvmbc", "--remove-section=.llvmcmd"]);
    shell::run(objcopy.arg(&object))?;
    let archive = folder.join("libquincunx.a");
    shell::run(shell::command("ar crsD").arg(archive).arg(object))
}

/// The functions that the header declares, sorted.
pub fn functions() -> Result<Vec<String>> {
    let header = fs::read_to_string(source().join("include/quincunx.h"))?;
    let mut names: Vec<String> = header
        .lines()
        .filter_map(|line| line.split_once('(')?.0.rsplit([' ', '*']).next())
        .filter(|name| name.starts_with("quincunx_"))
        .map(String::from)
        .collect();
    names.sort();
    Ok(names)
}
