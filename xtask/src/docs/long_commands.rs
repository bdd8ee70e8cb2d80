//! The commands that build, install or time things. Only their arguments are parsed.

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use clap::error::ErrorKind;

use crate::{Task, paths};

/// A line of shell, without its comment and the variables that it sets for its command.
pub fn words(line: &str) -> Vec<&str> {
    let words = line.split_whitespace();
    let words = words.take_while(|word| !word.starts_with('#'));
    words.skip_while(|word| word.contains('=')).collect()
}

/// What runs in place of `line`: the line itself, unless it is long.
pub fn shortened(line: &str) -> Result<String> {
    let words = words(line);
    let own = words.split(|&word| word == "--").next().unwrap_or_default();
    let typed = own.join(" ");
    Ok(match own {
        ["cargo", "xtask", ..] => parse_task(&words[1..]).map(|()| String::new())?,
        // Cargo finds the packages, features and targets, and prints its plan instead of building.
        ["cargo", "build" | "check" | "doc" | "run" | "test", ..] => {
            // `cargo run` has no plan to print, and `cargo build` takes its options.
            let typed = typed.replacen("cargo run", "cargo build", 1);
            format!("RUSTC_BOOTSTRAP=1 {typed} -Z unstable-options --unit-graph >/dev/null")
        }
        ["cargo", "install", "--path", folder, ..] => {
            format!("test -f {folder}/Cargo.toml; {typed} --help >/dev/null")
        }
        // cargo-fuzz is not installed, so only its target is looked for.
        ["cargo", "fuzz", "run", arguments @ ..] => {
            let file = |name| format!("fuzz/fuzz_targets/{name}.rs");
            let is_target = |name| paths::root().join(file(name)).exists();
            ensure!(arguments.iter().any(is_target), "`{line}` names no target");
            String::new()
        }
        ["cargo", "install", ..] | ["pip", "install", ..] => format!("{typed} --help >/dev/null"),
        [".ci/run"] => "sh -n .ci/run".into(),
        ["cargo" | "pip", ..] => {
            bail!("nothing covers `{line}`; add its kind to xtask/src/docs/long_commands.rs")
        }
        _ => line.into(),
    })
}

/// The arguments of `bench` and `count` are left to a test of `bench/driver`.
fn parse_task(words: &[&str]) -> Result<()> {
    match Task::try_parse_from(words) {
        Ok(Task::Proof(arguments)) => arguments.check(),
        Err(error) if error.kind() != ErrorKind::DisplayHelp => Err(error.into()),
        _ => Ok(()),
    }
    .with_context(|| format!("`cargo {}` does not parse", words.join(" ")))
}

/// Parses the tasks that the prose names, but for patterns such as `cargo xtask test [STEP...]`.
#[cfg(test)]
pub fn parse_mentions(page: &super::Page) -> Result<()> {
    page.parser().try_for_each(|event| match event {
        pulldown_cmark::Event::Code(code) if !code.contains(char::is_uppercase) => {
            match &words(&code)[..] {
                ["cargo", task @ ..] if matches!(task, ["xtask", _, ..]) => parse_task(task),
                _ => Ok(()),
            }
        }
        _ => Ok(()),
    })
}

#[test]
fn a_wrong_or_unknown_long_command_is_an_error() {
    assert_eq!(
        shortened("quincunx man # all").unwrap(),
        "quincunx man # all"
    );
    assert_eq!(shortened("A=1 cargo xtask bench ml # why").unwrap(), "");
    for line in [
        "cargo xtask test --round 3",
        "cargo xtask proof kyber",
        "cargo fuzz run kyber",
        "cargo publish",
    ] {
        assert!(shortened(line).is_err(), "{line}");
    }
}
