//! `cargo xtask install-c`: the C header, both libraries, and the files for pkg-config and CMake.

use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use serde_json::Value;

use crate::test::artifacts;
use crate::{paths, shell, tools};

/// `bindings/c/build.rs` writes this name into the shared library.
pub const SONAME: &str = "libquincunx.so.0";

const CMAKE_FOLDER: &str = "lib/cmake/quincunx";

/// Each is a feature of `quincunx-c`.
#[derive(Clone, Copy, ValueEnum)]
pub enum Scheme {
    MlKem,
    XWing,
    NtruPrime,
    MlDsa,
    Falcon,
    Gpv,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// Install into include/ and lib/ of this folder, replacing an earlier installation
    #[arg(long, value_name = "DIR")]
    prefix: PathBuf,
    /// Put the files under this staging folder, as packagers do
    #[arg(long, value_name = "DIR")]
    destdir: Option<PathBuf>,
    /// Build only these schemes, instead of all; x-wing brings ml-kem
    #[arg(long, value_name = "SCHEME,...", value_delimiter = ',')]
    schemes: Vec<Scheme>,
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
    eprintln!("Building the libraries, which takes a few minutes the first time.");
    install(&build_release(&arguments.schemes)?, &prefix, &folder)?;
    eprintln!(
        "Installed quincunx.h, libquincunx, quincunx.pc and the CMake package in {}",
        folder.display()
    );
    Ok(())
}

/// With no `schemes`, it builds all.
pub fn build_release(schemes: &[Scheme]) -> Result<Vec<Value>> {
    let mut build = String::from("build --release --locked --package quincunx-c");
    if !schemes.is_empty() {
        build += " --no-default-features";
    }
    for scheme in schemes.iter().filter_map(Scheme::to_possible_value) {
        build += &format!(" --features {}", scheme.get_name());
    }
    artifacts::build(&build)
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
    let cmake_files = ["quincunx-config.cmake", "quincunx-config-version.cmake"];
    for name in cmake_files {
        fs::write(staged(name), template(&format!("cmake/{name}"))?)?;
    }
    for (subfolder, name) in [
        ("lib", SONAME),
        ("lib", "libquincunx.a"),
        ("include", "quincunx.h"),
        ("lib/pkgconfig", "quincunx.pc"),
        (CMAKE_FOLDER, cmake_files[0]),
        (CMAKE_FOLDER, cmake_files[1]),
    ] {
        let destination = folder.join(subfolder).join(name);
        fs::rename(staged(name), &destination)
            .with_context(|| format!("cannot write {}", destination.display()))?;
    }
    let link = folder.join("lib/libquincunx.so");
    shell::run(Command::new("ln").args(["-sf", SONAME]).arg(link))
}

fn create_folders(folder: &Path) -> Result<()> {
    ["include", "lib/pkgconfig", CMAKE_FOLDER]
        .iter()
        .try_for_each(|name| {
            let path = folder.join(name);
            fs::create_dir_all(&path).with_context(|| format!("cannot create {}", path.display()))
        })
}

fn pkg_config_file(prefix: &Path) -> Result<String> {
    let prefix = prefix.to_str().context("expected a prefix in UTF-8")?;
    Ok(template("quincunx.pc.in")?
        .replace("@PREFIX@", &prefix.replace(' ', "\\ ").replace('#', "\\#")))
}

fn template(name: &str) -> Result<String> {
    Ok(fs::read_to_string(source().join(name))?
        .replace("@VERSION@", env!("CARGO_PKG_VERSION"))
        .replace("@SONAME@", SONAME))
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
    ld.args(backtrace_replacement(from_cargo)?);
    shell::capture(ld.arg(from_cargo).arg("-o").arg(&object))?;
    let mut objcopy = shell::command("objcopy --wildcard --keep-global-symbol=quincunx_*");
    objcopy.args(["--remove-section=.llvmbc", "--remove-section=.llvmcmd"]);
    shell::run(objcopy.arg(&object))?;
    let archive = folder.join("libquincunx.a");
    shell::run(shell::command("ar crsD").arg(archive).arg(object))
}

/// The linker's option for `bindings/c/src/backtrace.rs`. If a standard library names its printer
/// otherwise, the archive keeps it, and the proof's check of the verifier's size fails.
fn backtrace_replacement(archive: &Path) -> Result<Option<String>> {
    let table = shell::capture(shell::command("readelf --syms --wide").arg(archive))?;
    let function = |parts: &[&str]| {
        let globals = table
            .lines()
            .filter(|line| line.contains(" FUNC    GLOBAL "));
        let mut names = globals.filter_map(|line| line.split_whitespace().last());
        names.find(|name| parts.iter().all(|part| name.contains(part)))
    };
    let ours = function(&["quincunx_c", "omit_backtrace"]);
    let ours = ours.context("expected `omit_backtrace` in cargo's archive")?;
    let theirs = function(&["BacktraceLock", "DisplayBacktrace", "3fmt"]);
    // The quotes admit the `$` and `.` of a mangled name.
    Ok(theirs.map(|theirs| format!("--defsym=\"{theirs}\"=\"{ours}\"")))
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

#[test]
fn the_schemes_are_the_default_features() {
    let schemes = Scheme::value_variants().iter();
    let schemes = schemes.filter_map(Scheme::to_possible_value);
    let mut names = Vec::from_iter(schemes.map(|scheme| scheme.get_name().to_owned()));
    names.sort();
    let manifest = fs::read_to_string(source().join("Cargo.toml")).unwrap();
    assert!(manifest.contains(&format!("default = {names:?}")));
}
