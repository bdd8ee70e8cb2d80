//! `cargo xtask count`: the instructions that the Arm back ends execute, under QEMU.

mod guest;
mod llvm;
mod report;
mod suites;

use std::collections::BTreeMap;
use std::thread;

use anyhow::{Context, Result, ensure};

use guest::{Guest, Run};
use suites::{PAPER, PAPER_NTT, SUITES, Setup, Suite};

#[derive(clap::Args)]
pub struct Arguments {
    /// Count only the names that start with one of these, such as q7681 or ml-kem
    #[arg(value_name = "PREFIX")]
    prefixes: Vec<String>,
    /// Print each count as a line of JSON, and no tables
    #[arg(long)]
    json: bool,
    /// How many signatures a mean is taken over
    #[arg(long, default_value_t = 256, value_parser = clap::value_parser!(u16).range(16..))]
    signatures: u16,
}

impl Arguments {
    pub fn choose(&self) -> Result<Vec<&'static Suite>> {
        let all = SUITES.each_ref().map(|suite| suite.name);
        let chosen = crate::prefixes::choose("name", &all, &self.prefixes)?;
        let is_chosen = |suite: &&Suite| chosen.iter().any(|name| name == suite.name);
        Ok(SUITES.iter().filter(is_chosen).collect())
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let chosen = arguments.choose()?;
    let with_peer = chosen.iter().flat_map(|x| x.setups()).any(Setup::is_peer);
    let guest = Guest::build(with_peer, arguments.signatures)?;
    let mut misses = Vec::new();
    for suite in chosen {
        eprintln!("Counting {}", suite.name);
        let runs = run_everywhere(&guest, suite)?;
        check_agreement(suite, &runs)?;
        if suite.name == PAPER_NTT {
            llvm::check_without_sve2(&runs)?;
            misses = missed_limits(&runs)?;
        }
        if arguments.json {
            print!("{}", report::json(suite, &runs));
        } else {
            print!("{}", report::tables(suite, &runs)?);
        }
    }
    ensure!(misses.is_empty(), "{}", misses.join("; "));
    Ok(())
}

fn run_everywhere(guest: &Guest, suite: &Suite) -> Result<Vec<Run>> {
    thread::scope(|scope| {
        let start = |setup| scope.spawn(move || guest.run(suite, setup));
        let threads = Vec::from_iter(suite.setups().map(start)).into_iter();
        let outcomes = threads.map(|thread| thread.join().expect("a run does not panic"));
        outcomes.collect()
    })
}

/// Each result that the guest printed is the same in every run, and is in two at least.
fn check_agreement(suite: &Suite, runs: &[Run]) -> Result<()> {
    let mut by_label: BTreeMap<&str, Vec<(&Run, &str)>> = BTreeMap::new();
    for run in runs {
        for (label, digest) in &run.results {
            by_label.entry(label).or_default().push((run, digest));
        }
    }
    for (label, results) in by_label {
        let (name, (first, expected)) = (suite.name, results[0]);
        ensure!(
            results.len() > 1,
            "{name} {label}: only {} gave a result, so nothing checks it",
            first.setup
        );
        for (run, digest) in results {
            ensure!(
                digest == expected,
                "{name} {label}: {} and {} give different results",
                first.setup,
                run.setup
            );
        }
    }
    Ok(())
}

fn missed_limits(runs: &[Run]) -> Result<Vec<String>> {
    let mut misses = Vec::new();
    for paper in PAPER {
        let (bits, limit) = (paper.bits, paper.our_limit());
        let run = runs.iter().find(|run| run.setup.sve_bits() == Some(bits));
        let count = run.and_then(|run| run.mean("forward"));
        let count = count.with_context(|| format!("no forward NTT was counted at {bits} bits"))?;
        if count > limit {
            misses.push(format!(
                "the forward NTT takes {count} instructions at {bits} bits; expected at most {limit}"
            ));
        }
    }
    Ok(misses)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_needs_a_second_run_that_agrees() {
        let check = |digests: &[&str]| {
            let run = |digest: &&str| Run {
                setup: suites::NEON,
                ops: Vec::new(),
                results: vec![("forward".into(), digest.to_string())],
            };
            let runs: Vec<Run> = digests.iter().map(run).collect();
            check_agreement(&SUITES[0], &runs).map_err(|error| error.to_string())
        };
        assert_eq!(check(&["1", "1"]), Ok(()));
        assert!(check(&["1", "1", "2"]).unwrap_err().contains("different"));
        assert!(check(&["1"]).unwrap_err().contains("nothing checks it"));
    }
}
