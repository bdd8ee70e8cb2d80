//! Turns an example of any language into the shell script that runs it.

use anyhow::{Result, bail, ensure};

use super::long_commands;
use super::page::Example;

/// The script finds the example's code in the file `$EXAMPLE`. It only parses long commands.
pub fn of(example: &Example) -> Result<String> {
    let commands = match example.language.as_str() {
        "sh" => shell_commands(&example.code)?,
        "rust" => format!("rust-examples '{}'", example.place),
        "python" => r#"cp "$EXAMPLE" example.py; python example.py"#.into(),
        "c" => r#"cc -Wall -Werror -x c "$EXAMPLE" -o example \
            $(PKG_CONFIG_PATH=~/.local/lib/pkgconfig pkg-config --cflags --libs quincunx)
            LD_LIBRARY_PATH=~/.local/lib ./example"#
            .into(),
        "toml" => NEW_CRATE.into(),
        "text" => {
            let is_command = |line: &str| {
                let first = line.split_whitespace().next();
                matches!(first, Some("$" | "cargo" | "openssl" | "pip" | "quincunx"))
            };
            ensure!(
                !example.code.lines().any(is_command),
                "a `text` block holds a command; expected `sh`, so that it is run"
            );
            String::new()
        }
        other => bail!(
            "nothing covers a block labelled {other:?}; expected sh, rust, python, c or toml, \
             or text for what is not code"
        ),
    };
    Ok(format!(
        "set -eu -o pipefail\n{}\n{commands}\n",
        example.given
    ))
}

fn shell_commands(code: &str) -> Result<String> {
    let code = code.replace("\\\n", "");
    let lines = code.lines().map(long_commands::shortened);
    Ok(lines.collect::<Result<Vec<_>>>()?.join("\n"))
}

/// A crate with the example as the end of its manifest. `cargo tree` resolves every feature.
const NEW_CRATE: &str = r#"mkdir -p user/src; touch user/src/lib.rs; cp Cargo.lock user
    printf '[workspace]\n[package]\nname = "user"\nedition = "2024"\n' >user/Cargo.toml
    sed "s|CLONE|$PWD|" "$EXAMPLE" >>user/Cargo.toml
    cd user; cargo tree >/dev/null"#;

/// One program with every Rust example. Its argument is the place of the one to run.
pub fn rust_program(examples: impl Iterator<Item = Example>) -> String {
    let arms = examples.filter(|x| x.language == "rust").map(|example| {
        let end = match example.code.contains("fn main(") {
            true => "Ok(main().report())",
            false => "Ok(std::process::ExitCode::SUCCESS)",
        };
        format!("{:?} => {{\n{}\n{end} }}\n", example.place, example.code)
    });
    format!(
        "#![allow(unused, deprecated)]\nuse std::process::Termination as _;\n\
         fn main() -> Result<std::process::ExitCode, Box<dyn std::error::Error>> {{\n\
         match &std::env::args().nth(1).unwrap()[..] {{\n{}_ => unreachable!(), }} }}\n",
        String::from_iter(arms)
    )
}

#[test]
fn a_block_that_nothing_covers_is_an_error() {
    let is_covered = |language: &str, code: &str| {
        let example = Example {
            place: String::new(),
            language: language.into(),
            given: String::new(),
            code: code.into(),
        };
        of(&example).is_ok()
    };
    assert!(is_covered("sh", "quincunx man") && is_covered("text", "version, key"));
    for language in ["", "console", "rust,ignore", "text"] {
        assert!(!is_covered(language, "quincunx man"), "{language}");
    }
}
