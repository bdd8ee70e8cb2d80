//! The library's emulated tests as one aarch64 program; see `tests/one_program/mod.rs`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::{artifacts, emulated};
use crate::arm;

pub fn build() -> Result<PathBuf> {
    let mut cargo = arm::cargo("rustc --package quincunx --all-features --lib --profile test")?;
    cargo.args([artifacts::AS_JSON, "--", "--cfg", "quincunx_one_program"]);
    let messages = artifacts::messages(&mut cargo)?;
    let built = artifacts::executables(&messages, &artifacts::library(), "lib").pop();
    Ok(built.context("cargo built no tests for Arm")?.path)
}

/// Checks that the program's `listing` has each module of the integration tests that it should.
pub fn check_complete(listing: &str) -> Result<()> {
    let tests = artifacts::library().join("tests");
    for entry in fs::read_dir(&tests)? {
        let folder = entry?.path();
        if !folder.join("main.rs").exists() {
            continue;
        }
        for entry in fs::read_dir(&folder)? {
            let file = entry?.path();
            if file.is_file() {
                let module = file.strip_prefix(&tests)?.with_extension("");
                let module = module.to_string_lossy().replace('/', "::");
                check_module(&module, &fs::read_to_string(&file)?, listing)?;
            }
        }
    }
    Ok(())
}

fn check_module(module: &str, source: &str, listing: &str) -> Result<()> {
    let is_emulated = source.split("#[test]").skip(1).any(|test| {
        let (_, declaration) = test.split_once("fn ").unwrap_or_default();
        let (name, _) = declaration.split_once('(').unwrap_or_default();
        emulated::is_about_a_back_end(&format!("{module}::{name}"))
    });
    ensure!(
        !is_emulated || listing.contains(&format!("one_program::{module}::")),
        "{module} has tests for an emulator; expected tests/one_program/mod.rs to include it"
    );
    Ok(())
}

#[test]
fn a_missing_module_with_emulated_tests_is_an_error() {
    let (plain, pinned) = ("#[test]\nfn keys() {}", "#[test]\nfn pinned_keys() {}");
    let listing = "one_program::kem::vectors::keys: test\n";
    assert!(check_module("kem::vectors", plain, listing).is_ok());
    assert!(check_module("kem::objects", plain, listing).is_ok());
    assert!(check_module("kem::objects", pinned, listing).is_err());
    assert!(check_module("dsa::vectors", plain, listing).is_err());
}
