//! `cargo xtask surface`: the listings in `surface/` hold the whole public interface.

mod c;
mod cli;
mod rust;

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::test::{artifacts, python};
use crate::{paths, shell};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// The library, with all features
    Rust,
    /// The crate for rustls
    Rustls,
    /// The Python package, from its stubs
    Python,
    /// The C header
    C,
    /// The command, from its help
    Cli,
}

#[derive(clap::Args, Default)]
pub struct Arguments {
    /// Take only these listings
    #[arg(value_name = "PART")]
    parts: Vec<Part>,
    /// Rewrite the listings, instead of comparing them
    #[arg(long)]
    write: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut changed = Vec::new();
    for part in Part::value_variants() {
        if !arguments.parts.is_empty() && !arguments.parts.contains(part) {
            continue;
        }
        let name = part.to_possible_value().expect("no part is hidden");
        let file = format!("surface/{}.txt", name.get_name());
        let listing = list(*part)?;
        if arguments.write {
            fs::write(paths::root().join(&file), listing)?;
        } else if let Some(difference) = difference(&paths::read(&file)?, &listing) {
            eprintln!("{file} differs from the code:\n{difference}");
            changed.push(file);
        }
    }
    ensure!(
        changed.is_empty(),
        "the public surface differs from {}. Check that programs which follow the docs still \
         work; `cargo xtask surface --write` then records the change",
        changed.join(", ")
    );
    Ok(())
}

fn list(part: Part) -> Result<String> {
    match part {
        Part::Rust => rust::list("quincunx"),
        Part::Rustls => rust::list("quincunx-rustls"),
        Part::Python => shell::capture(
            Command::new(python::base_interpreter()?)
                .args(["xtask/src/surface/stubs.py", "bindings/python/quincunx"])
                .current_dir(paths::root()),
        ),
        Part::C => Ok(c::list(&paths::read("bindings/c/include/quincunx.h")?)),
        Part::Cli => cli::list(&artifacts::tested_command()?),
    }
}

fn difference(committed: &str, current: &str) -> Option<String> {
    let lines = similar::TextDiff::from_lines(committed, current);
    (committed != current).then(|| lines.unified_diff().to_string())
}

#[test]
fn a_changed_line_is_shown() {
    assert_eq!(difference("a\nb\n", "a\nb\n"), None);
    assert!(
        difference("a\nb\n", "a\nc\n")
            .unwrap()
            .ends_with("-b\n+c\n")
    );
    assert!(difference("a\nb\n", "b\na\n").is_some());
}
