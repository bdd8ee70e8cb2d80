//! Checks that each filter of a `cargo test` in the docs selects a test, in a block or in prose.

use std::process::Command;

use anyhow::{Context, Result};
use pulldown_cmark::Event;
use serde_json::Value;

use super::long_commands::words;
use super::page::Page;
use crate::test::{artifacts, filters};

/// The other options whose value is the next word, and so is no filter.
const WITH_A_VALUE: [&str; 7] = [
    "--features",
    "-F",
    "--manifest-path",
    "--profile",
    "--skip",
    "--target",
    "--test-threads",
];

/// What a `cargo test` asks for.
#[derive(Default)]
struct Selection<'a> {
    packages: Vec<&'a str>,
    /// The kind of a target, and its name unless it is the library.
    targets: Vec<(&'a str, &'a str)>,
    /// The test program's options that narrow what a filter selects.
    flags: Vec<&'a str>,
    filters: Vec<&'a str>,
}

pub fn check(pages: &[Page]) -> Result<()> {
    let built = artifacts::build_tests()?;
    for page in pages {
        for line in lines(page) {
            check_line(&line, &built).with_context(|| format!("{}: `{line}`", page.path))?;
        }
    }
    Ok(())
}

fn lines(page: &Page) -> Vec<String> {
    let mut code = Vec::from_iter(page.examples().into_iter().map(|example| example.code));
    code.extend(page.parser().filter_map(|event| match event {
        Event::Code(code) => Some(code.into_string()),
        _ => None,
    }));
    let code = code.join("\n").replace("\\\n", "");
    code.lines().map(String::from).collect()
}

fn check_line(line: &str, built: &[Value]) -> Result<()> {
    let ["cargo", "test", arguments @ ..] = &words(line)[..] else {
        return Ok(());
    };
    let selection = Selection::parse(arguments);
    for filter in &selection.filters {
        let mut tests = Vec::new();
        for program in built.iter().filter_map(|x| selection.program(x)) {
            let mut program = Command::new(program);
            tests.extend(filters::list(program.args(&selection.flags).arg(filter))?);
        }
        filters::check(&tests, &[filter])?;
    }
    Ok(())
}

impl<'a> Selection<'a> {
    fn parse(arguments: &[&'a str]) -> Self {
        let (mut selection, mut rest) = (Self::default(), arguments.iter().copied());
        while let Some(word) = rest.next() {
            match word {
                "-p" | "--package" => selection.packages.extend(rest.next()),
                "--lib" => selection.targets.push(("lib", "")),
                "--test" | "--bin" | "--example" => {
                    let target = rest.next().map(|name| (&word[2..], name));
                    selection.targets.extend(target);
                }
                "--exact" | "--ignored" => selection.flags.push(word),
                "|" | "&&" => break,
                _ if WITH_A_VALUE.contains(&word) => drop(rest.next()),
                // Capitals mark a pattern, such as `cargo test FILTER`.
                _ if word.starts_with('-') || word.contains(char::is_uppercase) => {}
                _ => selection.filters.push(word),
            }
        }
        selection
    }

    /// The test program of one of cargo's messages, if it is asked for.
    fn program<'m>(&self, message: &'m Value) -> Option<&'m str> {
        let (id, target) = (message["package_id"].as_str()?, &message["target"]);
        // An id leaves out a name that is also its folder's.
        let is_package =
            |name: &&str| id.contains(&format!("#{name}@")) || id.contains(&format!("/{name}#"));
        let is_target = |&(kind, name): &(&str, &str)| {
            target["kind"][0] == kind && (name.is_empty() || target["name"] == name)
        };
        let is_wanted = message["profile"]["test"] == true
            && (self.packages.is_empty() || self.packages.iter().any(is_package))
            && (self.targets.is_empty() || self.targets.iter().any(is_target));
        message["executable"].as_str().filter(|_| is_wanted)
    }
}

#[test]
fn a_filter_must_select_a_test_of_the_program_that_is_named() {
    let built = [serde_json::json!({
        "package_id": "path+file:///clone/xtask#0.1.0",
        "target": {"kind": ["bin"], "name": "xtask"},
        "profile": {"test": true},
        "executable": std::env::current_exe().unwrap(),
    })];
    let passes = |text: String| {
        let path = String::new();
        let lines = lines(&Page { path, text });
        lines.iter().all(|line| check_line(line, &built).is_ok())
    };
    for (arguments, is_sound) in [
        (
            "-p xtask --features a --bin xtask -- docs:: proof:: # kyber",
            true,
        ),
        ("-p xtask -- docs:: kyber", false),
        ("-p quincunx docs::", false),
        ("--lib docs::", false),
        ("docs:: -- --ignored", false),
    ] {
        assert_eq!(passes(format!("`cargo test {arguments}`")), is_sound);
        assert_eq!(
            passes(format!("```sh\ncargo test {arguments}\n```")),
            is_sound
        );
    }
}
