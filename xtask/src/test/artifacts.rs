//! Builds programs and asks cargo where it put them.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{CARGO_TEST, emulated, filters};
use crate::shell::{self, cargo};
use crate::{arm, paths};

pub const AS_JSON: &str = "--message-format=json-render-diagnostics";

/// A program that cargo built.
pub struct Program {
    pub name: String,
    pub path: PathBuf,
    /// If there are any, only its tests whose names contain one of these are wanted.
    pub filters: Vec<&'static str>,
}

impl Program {
    /// The tests that are wanted, from `launch`, which starts it. Each filter must select one.
    pub fn tests(&self, mut launch: Command) -> Result<Vec<String>> {
        let tests = filters::list(launch.args(&self.filters))?;
        filters::check(&tests, &self.filters).with_context(|| format!("in `{}`", self.name))?;
        Ok(tests)
    }
}

/// The library's test programs.
pub struct LibraryTests {
    /// These try every back end that the CPU has, in one run.
    pub unit: Vec<Program>,
    /// These use the back end that the library selects.
    pub integration: Vec<Program>,
}

impl LibraryTests {
    pub fn build() -> Result<Self> {
        Self::from_messages(&build_tests()?)
    }

    pub fn build_for_arm() -> Result<Self> {
        let mut cargo = arm::cargo("test --package quincunx --all-features --tests --no-run")?;
        Self::from_messages(&messages(cargo.arg(AS_JSON))?)
    }

    fn from_messages(messages: &[Value]) -> Result<Self> {
        let tests = Self {
            unit: executables(messages, &library(), "lib"),
            integration: executables(messages, &library(), "test"),
        };
        ensure!(
            !tests.unit.is_empty() && !tests.integration.is_empty(),
            "expected the library to have both unit and integration tests"
        );
        for name in emulated::NATIVE_ONLY {
            ensure!(
                tests.integration.iter().any(|test| test.name == name),
                "`NATIVE_ONLY` has {name}; expected an integration test of that name"
            );
        }
        Ok(tests)
    }

    /// Fails unless each of `unit_filters` selects a unit test. The programs must be for this CPU.
    pub fn check_unit_filters(&self, unit_filters: &[&str]) -> Result<()> {
        self.unit.iter().try_for_each(|unit| {
            filters::check(&filters::list(&mut in_library(&unit.path))?, unit_filters)
        })
    }

    /// Only the integration tests of `scheme`, and the unit tests that `unit_filters` select.
    pub fn of_scheme(mut self, scheme: &str, unit_filters: &[&'static str]) -> Result<Self> {
        let is_its = |test: &Program| test.name.starts_with(scheme);
        ensure!(
            self.integration.iter().any(is_its),
            "the library has no integration test called {scheme}"
        );
        self.integration
            .retain(|test| is_its(test) || test.name == "backend");
        for unit in &mut self.unit {
            unit.filters = unit_filters.to_vec();
        }
        Ok(self)
    }
}

/// One of the library's integration tests, with the library at `opt-level` 0 and only `features`.
pub fn unoptimised_test(name: &str, features: &str) -> Result<Program> {
    let unoptimised = "--config profile.dev.package.quincunx.opt-level=0";
    let messages = build(&format!(
        "test --package quincunx --test {name} --no-run {unoptimised} \
         --no-default-features --features {features}"
    ))?;
    let built = messages
        .iter()
        .find(|message| message["target"]["name"] == "quincunx");
    ensure!(
        built.is_some_and(|library| library["profile"]["opt_level"] == "0"),
        "expected cargo to build the library at opt-level 0"
    );
    let test = executables(&messages, &library(), "test").pop();
    test.with_context(|| format!("cargo built no test called {name}"))
}

/// A command that starts where `cargo test` starts the library's tests.
pub fn in_library(program: impl AsRef<Path>) -> Command {
    let mut command = Command::new(program.as_ref());
    command.current_dir(library());
    command
}

/// The `quincunx` command, as users build it.
pub fn release_command() -> Result<PathBuf> {
    command_among(&build("build --release --package quincunx-cli")?)
}

/// The `quincunx` command that the tests run.
pub fn tested_command() -> Result<PathBuf> {
    // Naming one of its tests builds the command, and none of the other tests.
    command_among(&build(&format!("{CARGO_TEST} --no-run --test speed"))?)
}

pub fn command_among(messages: &[Value]) -> Result<PathBuf> {
    let mut programs = messages.to_vec();
    programs.retain(|message| message["profile"]["test"] == false);
    let built = executables(&programs, &paths::root().join("crates/cli"), "bin").pop();
    Ok(built.context("cargo built no `quincunx` command")?.path)
}

pub fn library() -> PathBuf {
    paths::root().join("crates/quincunx")
}

/// Builds every test of the workspace, and returns cargo's messages.
pub fn build_tests() -> Result<Vec<Value>> {
    build(&format!("{CARGO_TEST} --no-run"))
}

pub fn build(arguments: &str) -> Result<Vec<Value>> {
    messages(cargo(arguments).arg(AS_JSON))
}

/// Runs a `cargo` command that has the argument [`AS_JSON`].
pub fn messages(cargo: &mut Command) -> Result<Vec<Value>> {
    Ok(shell::capture(cargo)?
        .lines()
        .map(serde_json::from_str)
        .collect::<Result<_, _>>()?)
}

/// The file with `extension` that cargo built for the target `name`.
pub fn file(messages: &[Value], name: &str, extension: &str) -> Result<PathBuf> {
    let named = messages.iter().filter(|x| x["target"]["name"] == name);
    let files = named.filter_map(|x| x["filenames"].as_array()).flatten();
    let mut files = files.filter_map(Value::as_str).map(PathBuf::from);
    let file = files.find(|path| path.extension().is_some_and(|found| found == extension));
    file.with_context(|| format!("cargo built no .{extension} file for {name}"))
}

pub fn executables(messages: &[Value], package: &Path, kind: &str) -> Vec<Program> {
    let manifest = package.join("Cargo.toml");
    let mut found: Vec<Program> = messages
        .iter()
        .filter(|message| message["manifest_path"].as_str() == manifest.to_str())
        .filter(|message| message["target"]["kind"][0] == kind)
        .filter_map(|message| {
            Some(Program {
                name: message["target"]["name"].as_str()?.into(),
                path: message["executable"].as_str()?.into(),
                filters: Vec::new(),
            })
        })
        .collect();
    found.sort_by(|a, b| a.name.cmp(&b.name));
    found
}
