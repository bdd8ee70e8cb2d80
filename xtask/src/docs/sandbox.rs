//! A user's machine, in a temporary folder: a clone, and a home with every product installed.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;

use super::page::{Example, Page};
use super::{scripts, terminal};
use crate::test::{artifacts, c, openssl, python};
use crate::{install_c, install_openssl, paths, shell};

/// The crates that a Rust example may use.
const CRATES: [&str; 6] = [
    "quincunx",
    "quincunx_rustls",
    "rustls",
    "kem",
    "signature",
    "rand_core",
];

pub struct Sandbox {
    folder: TempDir,
    variables: Vec<(&'static str, OsString)>,
    /// The names at the top of the clone that no example wrote.
    original: Vec<OsString>,
}

/// Fails where the examples cannot run.
pub fn install_tools() -> Result<()> {
    c::install_tools()?;
    crate::tools::ensure_program("script", "bsdutils")?;
    crate::tools::ensure_program("curl", "curl")?;
    crate::tools::ensure_packages(&["openssl"])?;
    nginx()?;
    python::interpreter().and(openssl::locate()).map(drop)
}

fn nginx() -> Result<PathBuf> {
    Ok(crate::tools::unpacked_package("nginx")?.join("usr/sbin/nginx"))
}

impl Sandbox {
    pub fn new(pages: &[Page]) -> Result<Self> {
        install_tools()?;
        let folder = tempfile::tempdir()?;
        let [clone, home, bin] = ["clone", "home", "home/bin"].map(|name| folder.path().join(name));
        fs::create_dir_all(&bin)?;
        for file in paths::sources("")? {
            let copy = clone.join(&file);
            fs::create_dir_all(copy.parent().expect("it is in the clone"))?;
            fs::copy(paths::root().join(file), copy)?;
        }
        link(&paths::root().join("../shared"), folder.path())?;
        share_settings(&home)?;

        let built = python::build_workspace()?;
        fs::copy(artifacts::command_among(&built)?, bin.join("quincunx"))?;
        link(&openssl::locate()?, &bin.join("openssl"))?;
        link(&nginx()?, &bin.join("nginx"))?;
        compile_rust(pages, &built, &bin)?;
        install_c::install(&built, &home.join(".local"), &home.join(".local"))?;
        // nginx and curl use the system's OpenSSL.
        let text = install_openssl::configure(Path::new("/usr/bin/openssl"), &home.join(".local"))?;
        install_openssl::install(&built, &text, &home.join(".local"))?;
        python::assemble_package(&built, &home.join("quincunx"))?;
        let python = python::interpreter()?;

        let inherited = env::var_os("PATH").unwrap_or_default();
        let first = [home.join(".local/bin"), bin, python.with_file_name("")].into_iter();
        let path = env::join_paths(first.chain(env::split_paths(&inherited)))?;
        let variables = vec![
            ("PATH", path),
            ("HOME", home.clone().into()),
            ("PYTHONPATH", home.clone().into()),
            ("EXAMPLE", folder.path().join("example").into()),
            ("QUINCUNX_VECTORS", paths::vectors().into()),
        ];
        let mut original = names_in(&clone)?;
        original.push("target".into());
        Ok(Self {
            folder,
            variables,
            original,
        })
    }

    /// Clears away what the last example wrote, and gives the command that runs `script`.
    pub fn prepare(&self, script: &str, example: &Example) -> Result<Command> {
        let clone = self.folder.path().join("clone");
        let mut written = names_in(&clone)?;
        written.retain(|name| !self.original.contains(name));
        for path in written.iter().map(|name| clone.join(name)) {
            fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path))?;
        }
        fs::write(self.folder.path().join("example"), &example.code)?;
        fs::write(self.folder.path().join("script"), script)?;
        let mut command = terminal::around("bash -x ../script");
        command.current_dir(clone).envs(self.variables.clone());
        command.env_remove("CARGO_TARGET_DIR");
        Ok(command)
    }
}

fn names_in(folder: &Path) -> Result<Vec<OsString>> {
    let entries = fs::read_dir(folder)?;
    entries.map(|entry| Ok(entry?.file_name())).collect()
}

fn link(target: &Path, place: &Path) -> Result<()> {
    shell::capture(Command::new("ln").arg("-s").args([target, place])).map(drop)
}

/// Lets the tools find their settings and caches under the new `home`.
fn share_settings(home: &Path) -> Result<()> {
    let real = env::home_dir().context("there is no home folder")?;
    let names = [".cache", ".cargo", ".config", ".m2", ".pyenv", ".rustup"];
    let mut folders = names.iter().map(|name| real.join(name));
    folders.try_for_each(|folder| match folder.exists() {
        true => link(&folder, home),
        false => Ok(()),
    })
}

/// Links the examples with the libraries that the tests use, so that cargo builds nothing.
fn compile_rust(pages: &[Page], built: &[Value], bin: &Path) -> Result<()> {
    let source = bin.join("rust-examples.rs");
    let program = scripts::rust_program(pages.iter().flat_map(Page::examples));
    fs::write(&source, &program)?;
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    rustc.current_dir(paths::root()).arg(&source);
    rustc.args(["--edition", "2024", "--out-dir"]).arg(bin);
    for name in CRATES {
        let library = artifacts::file(built, name, "rlib")?;
        rustc.arg(format!("--extern={name}={}", library.display()));
        // Cargo also links a member's library into the folder above that of the dependencies.
        let folder = library.with_file_name("");
        rustc
            .arg("-L")
            .arg(folder.join("deps"))
            .arg("-L")
            .arg(folder);
    }
    ensure!(
        rustc.status()?.success(),
        "a Rust example does not compile; its place stands above it in this program:\n{program}"
    );
    Ok(())
}
