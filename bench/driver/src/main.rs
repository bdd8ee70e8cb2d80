//! The tasks that measure. xtask hands them over to this program.

mod bench;
mod count;
mod markdown;
mod prefixes;

use anyhow::Result;
use clap::Parser;
use xtask_support::{arm, paths, shell, tools};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Time each back end against the peers
    Bench(bench::Arguments),
    /// Count the instructions of the Arm back ends under QEMU, and model their cycles
    Count(count::Arguments),
    /// Redraw the plots of RepeatedAND's rounds
    Plot,
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Bench(arguments) => bench::run(&arguments),
        Task::Count(arguments) => count::run(&arguments),
        Task::Plot => plot(),
    }
}

/// Figures 1 and 2 of Drucker and Gueron's paper.
fn plot() -> Result<()> {
    let mut cargo = shell::cargo("run --release --locked --target-dir target --bin rounds --");
    cargo.current_dir(paths::root().join("bench/kernels"));
    shell::run(cargo.arg(paths::root().join("docs")))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Fails if `words` do not parse, or if a prefix among them chooses nothing.
    fn check(words: &str) -> Result<()> {
        match Task::try_parse_from(["xtask"].into_iter().chain(words.split_whitespace())) {
            Ok(Task::Bench(arguments)) => arguments.choose().map(drop),
            Ok(Task::Count(arguments)) => arguments.choose().map(drop),
            Err(error) if error.use_stderr() => Err(error.into()),
            _ => Ok(()),
        }
    }

    #[test]
    fn the_commands_of_the_docs_parse_and_choose_something() {
        let mut checked = 0;
        for path in paths::sources("md").unwrap() {
            let page = paths::read(&path).unwrap().replace("\\\n", "");
            for rest in page.split("cargo xtask ").skip(1) {
                let words = rest.split(['`', '#', '\n']).next().unwrap();
                let is_ours = matches!(words.split(' ').next(), Some("bench" | "count" | "plot"));
                // Capitals mark a pattern, such as `bench [PREFIX...]`.
                if is_ours && !words.contains(char::is_uppercase) {
                    check(words).unwrap_or_else(|error| panic!("{path}: {words}: {error}"));
                    checked += 1;
                }
            }
        }
        assert!(checked > 5, "only {checked} were found");
    }

    #[test]
    fn a_prefix_that_chooses_nothing_is_an_error() {
        for (words, cause) in [
            ("bench ml-kem kyber", "no name starts with"),
            ("bench --stopwatch newhope", "no name starts with"),
            (
                "bench ml-kem --peers wolfssl,openfhe",
                "no peer starts with",
            ),
            ("bench --round 3", "unexpected argument"),
            ("count q7681 kyber", "no name starts with"),
        ] {
            let error = check(words).unwrap_err().to_string();
            assert!(error.contains(cause), "{words}: {error}");
        }
    }
}
