//! Installs the C libraries, and tests the installation as C and C++ programs see it.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::{CARGO_TEST, Session, artifacts};
use crate::install_c::{self, SONAME};
use crate::{shell, tools};

const C: &str = "gcc -std=c99";
const CPP: &str = "g++ -std=c++11 -pthread";
const WARNINGS: &str = "-Wall -Wextra -Wpedantic -Werror";
const SANITIZERS: &str = "-g -fsanitize=address,undefined -fno-sanitize-recover=all";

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

/// The same tests, on what `cargo xtask install-c` builds.
pub fn test_release() -> Result<()> {
    install_tools()?;
    test_installation(&install_c::build_release()?)
}

pub fn install_tools() -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "this needs a Linux host");
    tools::ensure_program("g++", "g++")?;
    tools::ensure_program("pkg-config", "pkg-config")
}

fn test_installation(messages: &[Value]) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let prefix = folder.path();
    install_c::install(messages, prefix, prefix)?;
    for (library, table) in [(SONAME, "--dynamic"), ("libquincunx.a", "--extern-only")] {
        let mut nm = Command::new("nm");
        nm.args([table, "--defined-only", "--portability"]);
        let listing = shell::capture(nm.arg(prefix.join("lib").join(library)))?;
        check_exports(library, &listing, &install_c::functions()?)?;
    }
    for (compiler, flags, source, linkage) in [
        (C, SANITIZERS, "tests/api.c", Linkage::Shared),
        (CPP, SANITIZERS, "tests/threads.cpp", Linkage::Static),
        (C, "-pthread", "tests/callers.c", Linkage::Shared),
        (C, "", "examples/exchange.c", Linkage::Shared),
        (C, "", "examples/exchange.c", Linkage::Static),
    ] {
        let compiler = shell::command(&format!("{compiler} {WARNINGS} {flags}"));
        build_and_run(prefix, compiler, source, linkage)?;
    }
    Ok(())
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

fn build_and_run(prefix: &Path, mut cc: Command, source: &str, linkage: Linkage) -> Result<()> {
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
    cc.arg(install_c::source().join(source));
    cc.args(flags.split_whitespace());
    cc.args(source.ends_with("callers.c").then_some("-lm"));
    shell::run(cc.arg("-o").arg(&program))?;
    let mut run = Command::new(program);
    if linkage == Linkage::Shared {
        run.env("LD_LIBRARY_PATH", prefix.join("lib"));
    }
    shell::run(&mut run)
}

#[test]
fn a_foreign_or_missing_symbol_is_an_error() {
    let check = |listing: &str| check_exports("library", listing, &["quincunx_sign".into()]);
    assert!(check("libquincunx.a[quincunx.o]:\nquincunx_sign T 0 9\n").is_ok());
    assert!(check("quincunx_sign T 0 9\nrust_eh_personality T 9 9\n").is_err());
    assert!(check("").is_err());
}
