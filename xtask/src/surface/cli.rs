//! The command's subcommands, arguments, options and their values, as `-h` gives them.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::shell;

/// What clap appends to an entry's prose.
const FACTS: [&str; 4] = ["[default: ", "[possible values: ", "[alias", "[env: "];

pub fn list(program: &Path) -> Result<String> {
    let listing = describe(program, &[])?;
    // The algorithms stand beside every `--alg`, so they are written once.
    let algorithms = listing
        .lines()
        .find_map(|line| line.trim().strip_prefix("<ALG> "))
        .context("expected a command to take <ALG>, and to list its values")?;
    let folded = listing.replace(&format!("<ALG> {algorithms}"), "<ALG>");
    Ok(format!("<ALG> {algorithms}\n{folded}"))
}

fn describe(program: &Path, path: &[&str]) -> Result<String> {
    let help = shell::capture(Command::new(program).args(path).arg("-h"))?;
    let (mut listing, subcommands) = read_help(&help);
    for name in subcommands {
        listing += &describe(program, &[path, &[name]].concat())?;
    }
    Ok(listing)
}

/// One command's listing, and its subcommands.
fn read_help(help: &str) -> (String, Vec<&str>) {
    let (mut listing, mut subcommands) = (String::new(), Vec::new());
    let mut section = "";
    for line in help.lines() {
        let text = line.trim_start();
        // clap indents an entry by at most six spaces, and prose on a line of its own by ten.
        let (entry, prose) = match line.len() - text.len() {
            0 => {
                section = line;
                ("", "")
            }
            1..=6 => text.split_once("  ").unwrap_or((text, "")),
            _ => ("", text),
        };
        if let Some(usage) = line.strip_prefix("Usage: ") {
            listing += &format!("\n\n{usage}");
        } else if section == "Commands:" && !matches!(entry, "" | "help") {
            subcommands.push(entry);
        } else if entry.starts_with(['-', '<', '[']) && section != "Examples:" {
            listing += &format!("\n    {entry}");
        }
        if let Some(start) = FACTS.iter().filter_map(|fact| prose.find(fact)).min() {
            listing += &format!(" {}", &prose[start..]);
        }
    }
    (listing.replacen('\n', "", 1) + "\n", subcommands)
}

#[test]
fn prose_does_not_count_but_options_values_and_subcommands_do() {
    let help = "Signs\n\nUsage: q sign <KEY>\n\nCommands:\n  sub   Does\n  help  Prints\n\n\
        Arguments:\n  <KEY>  A key\n\nOptions:\n  -o, --output <FILE>  Where [default: -]\n\
        \x20     --to <FORM>\n          The form [possible values: a, b]\n\nExamples:\n  q sign k\n";
    let listing = "\nq sign <KEY>\n    <KEY>\n    -o, --output <FILE> [default: -]\n    \
        --to <FORM> [possible values: a, b]\n";
    assert_eq!(read_help(help), (listing.into(), vec!["sub"]));
}
