//! Runs pytest on the extension module of the workspace's build.

use std::ffi::OsStr;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::Result;
use serde_json::Value;
use xtask_support::cpu::best_native;

use super::artifacts::{self, AS_JSON};
use super::session::Session;
use crate::shell::{self, cargo};
use crate::{paths, tools};

/// What the tests import. Change [`ENVIRONMENT`] with it, so that no cache is stale.
const PACKAGES: [&str; 4] = ["cryptography==51.*", "matplotlib", "numpy", "pytest"];
const ENVIRONMENT: &str = "python-packages-2";

/// What free-threaded Python leaves out: the files that import cryptography or matplotlib, and two
/// that are slow and start no Python thread.
const NOT_FREE_THREADED: [&str; 6] = [
    "toolkit/test_examples.py",
    "toolkit/test_seeds.py",
    "test_memory.py",
    "test_pyca.py",
    "toolkit/test_samplers.py",
    "toolkit/test_tutorial.py",
];

/// The Python that `QUINCUNX_PYTHON` names, or that of a cached environment with the tests' packages.
pub fn interpreter() -> Result<PathBuf> {
    if let Some(python) = env::var_os("QUINCUNX_PYTHON") {
        return Ok(path::absolute(python)?);
    }
    let folder = paths::cached(ENVIRONMENT, new_environment)?;
    Ok(folder.join("bin/python"))
}

/// Makes an environment with the tests' packages.
fn new_environment(folder: &Path) -> Result<()> {
    let mut create = Command::new(base_interpreter()?);
    shell::run(create.args(["-m", "venv"]).arg(folder))?;
    let python = folder.join("bin/python");
    let install = "-m pip install --quiet --no-compile --disable-pip-version-check".split(' ');
    shell::run(Command::new(&python).args(install).args(PACKAGES))
}

/// A Python that the module supports and that can make environments: the system's, or conda-forge's.
pub fn base_interpreter() -> Result<PathBuf> {
    let check = "import ensurepip, sys, venv; sys.exit(sys.version_info < (3, 11))";
    let serves = |python: &PathBuf| {
        let outcome = Command::new(python).args(["-c", check]).output();
        outcome.is_ok_and(|output| output.status.success())
    };
    match shell::which("python3").filter(serves) {
        Some(python) => Ok(python),
        None => Ok(tools::conda_environment("python-3.12", &["python=3.12"])?.join("python")),
    }
}

pub fn test(session: &mut Session) -> Result<()> {
    // First, so that the module that stays built is the one that later steps use.
    test_free_threaded(session)?;
    let Some(python) = session.need("the Python tests", interpreter())? else {
        return Ok(());
    };
    let folder = tempfile::tempdir()?;
    assemble_package(&build_workspace()?, &folder.path().join("quincunx"))?;
    shell::run(&mut pytest(session, &python, folder.path()))
}

/// Free-threaded CPython 3.14 has no stable ABI, so it needs a module of its own.
fn test_free_threaded(session: &mut Session) -> Result<()> {
    let specs = ["python-freethreading=3.14", "numpy", "pytest"];
    let bin = tools::conda_environment("python-3.14t", &specs);
    let Some(bin) = session.need("the tests on free-threaded Python", bin)? else {
        return Ok(());
    };
    let python = bin.join("python");
    // Another profile gives PyO3 a second place in the target folder, so neither build replaces the
    // other's. The library does not depend on PyO3, and is reused.
    let mut build = workspace_build();
    build.args(["--config", "profile.dev.package.pyo3-ffi.codegen-units=1"]);
    let messages = artifacts::messages(build.env("PYO3_PYTHON", &python))?;
    let folder = tempfile::tempdir()?;
    assemble_package(&messages, &folder.path().join("quincunx"))?;
    let left_out = NOT_FREE_THREADED.map(|file| format!("--ignore=bindings/python/tests/{file}"));
    shell::run(
        pytest(session, &python, folder.path())
            .args(left_out)
            .env("QUINCUNX_EXPECT_NO_GIL", "1"),
    )
}

/// Tests the package that is laid out in `folder`.
fn pytest(session: &Session, python: &Path, folder: &Path) -> Command {
    let mut command = Command::new(python);
    command
        .args("-m pytest --quiet -rs -p no:cacheprovider".split(' '))
        .envs(session.native_variables())
        .env("PYTHONPATH", folder)
        .env("QUINCUNX_EXPECT_BACKEND", best_native())
        .env_remove("QUINCUNX_BACKEND")
        .current_dir(paths::root());
    command
}

/// Lays out what the wheel holds, with the extension module that cargo's `messages` name.
pub fn assemble_package(messages: &[Value], package: &Path) -> Result<()> {
    fs::create_dir(package)?;
    let source = paths::root().join("bindings/python/quincunx");
    for entry in fs::read_dir(&source)? {
        let name = entry?.file_name();
        let extension = Path::new(&name).extension().and_then(OsStr::to_str);
        if matches!(extension, Some("py" | "pyi" | "typed")) {
            fs::copy(source.join(&name), package.join(&name))?;
        }
    }
    // Every CPython looks for this name, whichever ABI it has.
    let module = artifacts::file(messages, "_quincunx", env::consts::DLL_EXTENSION)?;
    fs::copy(module, package.join("_quincunx.so"))?;
    Ok(())
}

/// Builds the workspace's libraries and its command, and returns cargo's messages.
pub fn build_workspace() -> Result<Vec<Value>> {
    artifacts::messages(&mut workspace_build())
}

fn workspace_build() -> Command {
    // `cargo test` builds no cdylib. With one test, this has the same features, and reuses its library.
    let mut build = cargo("build --workspace --all-features --lib --test speed");
    build.arg(AS_JSON);
    build
}
