//! The whole proof: every task in full, as parts that a later run need not repeat.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, thread};

use anyhow::{Context, Result, ensure};

use super::record::{Reads, Record};
use crate::{paths, test};

/// The arguments of a task, and what it reads.
type Part = (String, Reads);

/// These run side by side, since emulators and tracers use one core. The steps of `test` share a
/// build whose programs they replace, so they stay in one lane.
fn lanes() -> [Vec<Part>; 2] {
    let steps = test::steps().map(|(name, reads_docs)| {
        let reads = if reads_docs {
            Reads::Everything
        } else {
            Reads::Product
        };
        (format!("test --full {name}"), reads)
    });
    let others = [
        ("constant-time --full --only x86-64", Reads::Product),
        ("constant-time --full --only aarch64", Reads::Product),
        ("proof install", Reads::Packages),
        ("lint", Reads::Everything),
    ];
    [
        steps.collect(),
        others.map(|(task, reads)| (task.into(), reads)).into(),
    ]
}

pub fn prove() -> Result<()> {
    let record = Record(paths::root().join("target/proof"));
    fs::create_dir_all(&record.0)?;
    let lock = File::create(record.0.join("lock"))?;
    lock.try_lock()
        .context("another proof is running in this clone")?;
    // Building the tests replaces this program.
    let folder = tempfile::tempdir()?;
    let xtask = folder.path().join("xtask");
    fs::copy(env::current_exe()?, &xtask)?;

    let lanes = lanes();
    thread::scope(|scope| {
        let threads = lanes
            .each_ref()
            .map(|lane| scope.spawn(|| run_lane(&xtask, lane, &record)));
        (threads.into_iter()).try_for_each(|thread| thread.join().expect("a lane panicked"))
    })?;
    report(&lanes.concat(), &record)
}

fn run_lane(xtask: &Path, lane: &[Part], record: &Record) -> Result<()> {
    // Taken first, since `xtask` was built from the files as they are now.
    let digests: Vec<_> = lane
        .iter()
        .map(|(_, reads)| reads.digest())
        .collect::<Result<_>>()?;
    (lane.iter().zip(digests)).try_for_each(|(part, digest)| run_part(xtask, part, digest, record))
}

/// A part that fails does not stop the others. The report finds it.
fn run_part(xtask: &Path, (part, reads): &Part, digest: u64, record: &Record) -> Result<()> {
    if record.seconds(part, digest).is_some() || reads.digest()? != digest {
        return Ok(());
    }
    record.forget(part)?;
    let path = record.file(part, "log");
    eprintln!("$ cargo xtask {part} >{}", path.display());
    let (log, start) = (File::create(path)?, Instant::now());
    let mut task = Command::new(xtask);
    task.args(part.split(' '))
        .stdout(log.try_clone()?)
        .stderr(log);
    let (status, seconds) = (task.status()?, start.elapsed().as_secs());
    eprintln!(
        "{} after {seconds} s: {part}",
        if status.success() { "passed" } else { "FAILED" }
    );
    // A pass says nothing of files that changed under it.
    if status.success() && reads.digest()? == digest {
        record.note_pass(part, digest, seconds)?;
    }
    Ok(())
}

fn report(parts: &[Part], record: &Record) -> Result<()> {
    let mut lacking = Vec::new();
    for (part, reads) in parts {
        let log = record.file(part, "log");
        let Some(seconds) = record.seconds(part, reads.digest()?) else {
            lacking.push(format!("{part}: see {}", log.display()));
            continue;
        };
        println!("passed in {seconds:>4} s: {part}");
        let log = fs::read(log)?;
        for line in String::from_utf8_lossy(&log).lines() {
            if line.starts_with("SKIPPED ") || line.starts_with("SAMPLED ") {
                println!("    {line}");
            }
        }
    }
    ensure!(
        lacking.is_empty(),
        "these parts failed, or their files changed; another run repeats only them:\n{}",
        lacking.join("\n")
    );
    println!("Every part has passed on this code.");
    Ok(())
}

#[test]
fn each_part_is_a_task_with_files_of_its_own() {
    use clap::Parser;
    let (parts, record) = (lanes().concat(), Record("".into()));
    for (part, _) in &parts {
        crate::Task::try_parse_from(format!("xtask {part}").split(' ')).unwrap();
    }
    let files = parts.iter().map(|(part, _)| record.file(part, "log"));
    assert_eq!(
        std::collections::BTreeSet::from_iter(files).len(),
        parts.len()
    );
}

#[test]
fn a_failed_part_is_repeated_and_a_passed_one_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let (record, part) = (
        Record(folder.path().into()),
        ("part".into(), Reads::Product),
    );
    let parts = [part];
    for (program, has_passed) in [("false", false), ("true", true), ("false", true)] {
        run_part(
            Path::new(program),
            &parts[0],
            Reads::Product.digest().unwrap(),
            &record,
        )
        .unwrap();
        assert_eq!(report(&parts, &record).is_ok(), has_passed);
    }
}
