//! What all checks share: they prove themselves on planted leaks, then examine the library.

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;

use crate::subjects::Subject;
use crate::{declassified, planted};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Method {
    /// Follow secrets to branches and addresses (run it under valgrind)
    Memcheck,
    /// Step through with several secrets and compare the traces
    Trace,
    /// Scan the machine code of all back ends for integer divisions
    Divisions,
    /// Look for secrets in the dead stack, the freed heap and the vector registers
    Residue,
}

pub enum Verdict {
    /// With a note on how much was examined.
    Clean(String),
    /// With what leaks, and where.
    Leak(String),
}

pub trait Check {
    fn examine(&mut self, subject: &Subject) -> Verdict;

    /// Examines library code that no subject need reach, if the method is able to.
    fn examine_remainder(&mut self) -> Option<Verdict> {
        None
    }
}

/// Fails unless `check` catches each leak planted for it and passes the harmless look-alikes.
pub fn prove_on_planted_leaks(method: Method, check: &mut dyn Check) -> Result<()> {
    let mut caught = Vec::new();
    for leak in planted::leaks()
        .iter()
        .filter(|leak| leak.caught_by.contains(&method))
    {
        let name = &leak.subject.name;
        if !leak.runs_here {
            println!("skipped the planted leak {name}: this CPU lacks its instructions");
            continue;
        }
        let Verdict::Leak(report) = check.examine(&leak.subject) else {
            bail!("the check missed the planted leak {name}");
        };
        // Valgrind names the place in its own log.
        ensure!(
            method == Method::Memcheck || report.contains(leak.place),
            "the check blamed the wrong place for the planted leak {name}: {report}"
        );
        caught.push(name.clone());
    }
    ensure!(!caught.is_empty(), "no leak is planted for this check");
    println!(
        "caught {} planted leaks: {}",
        caught.len(),
        caught.join(", ")
    );

    let mut counted = 0;
    for subject in planted::look_alikes() {
        let (verdict, count) = declassified::count_during(|| check.examine(&subject));
        if let Verdict::Leak(report) = verdict {
            bail!("false alarm on {}: {report}", subject.name);
        }
        counted += count;
    }
    // The division scan has no declassify hook.
    ensure!(
        counted > 0 || method == Method::Divisions,
        "the check did not count the planted declassification"
    );
    Ok(())
}

/// Prints a verdict on each subject, and fails if any is a leak.
pub fn examine_library(check: &mut dyn Check, subjects: &[Subject]) -> Result<()> {
    let mut leaks = 0;
    let mut report = |name: &str, verdict: Verdict| match verdict {
        Verdict::Clean(note) => println!("ok    {name:<32} {note}"),
        Verdict::Leak(cause) => {
            println!("LEAK  {name:<32} {cause}");
            leaks += 1;
        }
    };
    for subject in subjects {
        report(&subject.name, check.examine(subject));
    }
    if let Some(verdict) = check.examine_remainder() {
        report("every library function", verdict);
    }
    ensure!(leaks == 0, "{leaks} subjects leak");
    Ok(())
}
