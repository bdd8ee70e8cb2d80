//! Installs the C libraries, and tests the installation as C and C++ programs see it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::{CARGO_TEST, Session, artifacts};
use crate::install_c::{self, SONAME, Scheme};
use crate::{paths, shell, tools};

const C: &str = "gcc -std=c99 -pthread";
const CPP: &str = "g++ -std=c++11 -pthread";
const WARNINGS: &str = "-Wall -Wextra -Wpedantic -Werror";
const SANITIZERS: &str = "-g -fsanitize=address,undefined -fno-sanitize-recover=all";
/// The most bytes in a stripped static program that only verifies ML-DSA.
const VERIFIER_LIMIT: u64 = 500_000;

#[derive(Clone, Copy, PartialEq)]
enum Linkage {
    Shared,
    Static,
}

pub fn test(session: &mut Session) -> Result<()> {
    if session.need("the C tests", install_tools())?.is_none() {
        return Ok(());
    }
    // Building one of the crate's tests makes its libraries, from what the other steps compile.
    let build = format!("{CARGO_TEST} --no-run --test header");
    test_installation(&artifacts::build(&build)?)
}

/// The same tests, on what `cargo xtask install-c` builds, and those of a library of ML-DSA alone.
pub fn test_release() -> Result<()> {
    install_tools()?;
    test_installation(&install_c::build_release(&[])?)?;
    let folder = tempfile::tempdir()?;
    let prefix = folder.path();
    install_c::install(&install_c::build_release(&[Scheme::MlDsa])?, prefix, prefix)?;
    check_libraries(prefix)?;
    let compiler = format!("{C} {SANITIZERS}");
    shell::run(&mut build(
        prefix,
        &compiler,
        "tests/only_ml_dsa.c",
        Linkage::Shared,
    )?)?;
    check_verifier(prefix)
}

pub fn install_tools() -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "this needs a Linux host");
    tools::ensure_program("g++", "g++")?;
    tools::ensure_program("cmake", "cmake")?;
    tools::ensure_program("make", "make")?;
    tools::ensure_program("pkg-config", "pkg-config")
}

fn test_installation(messages: &[Value]) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let prefix = folder.path();
    install_c::install(messages, prefix, prefix)?;
    check_libraries(prefix)?;
    for (compiler, flags, source, linkage) in [
        (C, SANITIZERS, "tests/api.c", Linkage::Shared),
        (C, SANITIZERS, "tests/handles/main.c", Linkage::Shared),
        (CPP, SANITIZERS, "tests/threads.cpp", Linkage::Static),
        (C, "", "tests/handles/main.c", Linkage::Static),
        (C, "", "tests/callers.c", Linkage::Shared),
        (C, "", "examples/exchange.c", Linkage::Shared),
        (C, "", "examples/exchange.c", Linkage::Static),
    ] {
        shell::run(&mut build(
            prefix,
            &format!("{compiler} {flags}"),
            source,
            linkage,
        )?)?;
    }
    check_cmake(prefix)
}

fn check_libraries(prefix: &Path) -> Result<()> {
    for (library, table) in [(SONAME, "--dynamic"), ("libquincunx.a", "--extern-only")] {
        let mut nm = Command::new("nm");
        nm.args([table, "--defined-only", "--portability"]);
        let listing = shell::capture(nm.arg(prefix.join("lib").join(library)))?;
        check_exports(library, &listing, &install_c::functions()?)?;
    }
    Ok(())
}

fn check_cmake(prefix: &Path) -> Result<()> {
    let folder = prefix.join("consumer");
    let mut configure = Command::new("cmake");
    configure.arg(format!("-DCMAKE_PREFIX_PATH={}", prefix.display()));
    configure
        .arg("-S")
        .arg(install_c::source().join("tests/cmake"));
    shell::capture(configure.arg("-B").arg(&folder))?;
    shell::capture(shell::command("cmake --build").arg(&folder))?;
    shell::run(&mut Command::new(folder.join("shared")))?;
    // The static program must not need it.
    fs::remove_file(prefix.join("lib").join(SONAME))?;
    shell::run(&mut Command::new(folder.join("static")))
}

fn check_verifier(prefix: &Path) -> Result<()> {
    let compiler = format!("{C} -O2 -s");
    let mut verify = build(prefix, &compiler, "examples/verify.c", Linkage::Static)?;
    let size = fs::metadata(verify.get_program())?.len();
    eprintln!("The static ML-DSA verifier has {size} bytes");
    ensure!(
        size < VERIFIER_LIMIT,
        "expected under {VERIFIER_LIMIT} bytes, not {size}"
    );
    verify.current_dir(stored_files().join("ml-dsa-65"));
    shell::run(verify.args(["public.raw", "../message", "signature"]))
}

fn stored_files() -> PathBuf {
    paths::root().join("crates/cli/tests/stored")
}

fn check_exports(library: &str, listing: &str, declared: &[String]) -> Result<()> {
    let mut exported: Vec<&str> = listing
        .lines()
        // An archive's listing names each member on a line that ends in a colon.
        .filter(|line| !line.ends_with(':'))
        .filter_map(|line| line.split_whitespace().next())
        .collect();
    exported.sort_unstable();
    ensure!(
        !exported.is_empty() && exported == declared,
        "{library} exports {exported:?}; expected exactly the header's {declared:?}"
    );
    Ok(())
}

/// Compiles `source`, and gives the command that runs it.
fn build(prefix: &Path, compiler: &str, source: &str, linkage: Linkage) -> Result<Command> {
    let mut query = Command::new("pkg-config");
    query.env("PKG_CONFIG_PATH", prefix.join("lib/pkgconfig"));
    query.args(["--cflags", "--libs", "quincunx"]);
    let flags = match linkage {
        Linkage::Shared => shell::capture(&mut query)?,
        Linkage::Static => {
            shell::capture(query.arg("--static"))?.replace("-lquincunx", "-l:libquincunx.a")
        }
    };
    let program = prefix.join("program");
    let mut cc = shell::command(&format!("{compiler} {WARNINGS}"));
    cc.arg(install_c::source().join(source));
    cc.args(flags.split_whitespace());
    cc.args(source.ends_with("callers.c").then_some("-lm"));
    shell::run(cc.arg("-o").arg(&program))?;
    let mut run = Command::new(program);
    run.env("STORED_FILES", stored_files());
    if linkage == Linkage::Shared {
        run.env("LD_LIBRARY_PATH", prefix.join("lib"));
    }
    Ok(run)
}

#[test]
fn a_foreign_or_missing_symbol_is_an_error() {
    let check = |listing: &str| check_exports("library", listing, &["quincunx_sign".into()]);
    assert!(check("libquincunx.a[quincunx.o]:\nquincunx_sign T 0 9\n").is_ok());
    assert!(check("quincunx_sign T 0 9\nrust_eh_personality T 9 9\n").is_err());
    assert!(check("").is_err());
}
