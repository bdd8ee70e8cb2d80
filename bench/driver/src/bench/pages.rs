//! What `--write` writes: the page of full tables, the summary's table and the chart.

use std::fs;

use anyhow::{Context, Result};

use super::saved::Run;
use super::sections::{INTRODUCTION, SECTIONS};
use super::{SCHEMES, chart};
use crate::markdown::list;
use crate::paths;

const FULL_TABLES: &str = "docs/benchmarks.md";
const SUMMARY: &str = "docs/performance.md";
const CHART: &str = "docs/speed.svg";
/// The line of [`SUMMARY`] that the headline table follows.
const MARKER: &str = "<!-- table: headlines -->\n";

pub fn write(run: &Run) -> Result<()> {
    let page = full_tables(run, &paths::read(FULL_TABLES)?);
    let mut files = vec![(FULL_TABLES, page)];
    // A summary of part of the benchmark would drop the losses of the rest.
    let lacking = chart::lacking(&run.times).join(", ");
    if lacking.is_empty() {
        let table = chart::headline_table(&run.times);
        files.push((SUMMARY, spliced(&paths::read(SUMMARY)?, &table)?));
        files.push((CHART, chart::draw(&run.times, &run.cpu)));
    } else {
        eprintln!("note: {CHART} and the headlines stay as they are, as the run lacks {lacking}");
    }
    files.into_iter().try_for_each(|(path, text)| {
        fs::write(paths::root().join(path), text).with_context(|| format!("cannot write {path}"))
    })
}

/// A section has a table for each CPU. A new one replaces that of its own CPU, and stands first.
fn full_tables(run: &Run, old: &str) -> String {
    let (mut page, cpu) = (String::from(INTRODUCTION), format!("\nCPU: {}. ", run.cpu));
    for (heading, caption, table) in SECTIONS {
        let heading = format!("\n## {heading}\n");
        let mut tables = tables_under(&heading, old).unwrap_or_default();
        if let Some(table) = table(&run.times) {
            tables.retain(|table| !table.contains(&cpu));
            tables.insert(0, format!("\n{table}{cpu}Timed in turns.\n"));
        }
        if tables.is_empty() {
            continue;
        }
        page += &heading;
        if !caption.is_empty() {
            page += &format!("\n{caption}\n");
        }
        page += &tables.concat();
    }
    page + "\n## How the peers' work differs\n\n" + &list(&differences())
}

/// Each with the line that names its CPU.
fn tables_under(heading: &str, page: &str) -> Option<Vec<String>> {
    let section = page.split_once(heading)?.1.split("\n## ").next()?;
    let tables = section[section.find("\n|")?..].split_inclusive(".\n");
    Some(tables.map(String::from).collect())
}

fn differences() -> Vec<String> {
    let rivals = SCHEMES.iter().flat_map(|scheme| {
        let rivals = scheme.rivals.iter();
        rivals.map(|rival| (rival.peer.title, rival.differences, scheme.title))
    });
    let mut rivals = Vec::from_iter(rivals);
    rivals.sort_by_key(|&(peer, differences, _)| (peer.to_lowercase(), differences));
    let groups = rivals.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1));
    let item = |group: &[(&str, &str, &str)]| {
        let schemes = Vec::from_iter(group.iter().map(|rival| rival.2)).join("; ");
        format!("{} ({schemes}) {}", group[0].0, group[0].1)
    };
    groups.map(item).collect()
}

fn spliced(page: &str, table: &str) -> Result<String> {
    let halves = page.split_once(MARKER);
    let (before, mut rest) = halves.with_context(|| format!("{SUMMARY} has no line {MARKER}"))?;
    while rest.starts_with('|') {
        rest = rest.split_once('\n').map_or("", |(_, below)| below);
    }
    Ok([before, MARKER, table, rest].concat())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::times::Times;

    #[test]
    fn the_page_is_as_generated_and_a_part_of_a_run_replaces_only_the_tables_of_its_cpu() {
        let old = paths::read(FULL_TABLES).unwrap();
        let mut run = Run::default();
        assert!(
            full_tables(&run, &old) == old,
            "run `cargo xtask bench --write`"
        );
        run.cpu = "Z80".into();
        run.times = Times::of(&[("avx2", "ml-kem-512", "keygen", 100.0)]);
        let first = full_tables(&run, &old);
        let added = tables_under("\n## ML-KEM\n", &first).unwrap().remove(0);
        assert!(added.ends_with(" 0.10 |\n\nCPU: Z80. Timed in turns.\n"));
        assert!(first.replace(&added, "") == old);
        run.times = Times::of(&[("avx2", "ml-kem-512", "keygen", 200.0)]);
        assert!(full_tables(&run, &first) == first.replace(&added, &added.replace("0.10", "0.20")));
    }

    #[test]
    fn the_headlines_replace_only_their_predecessor() {
        let page = format!("| 0 |\n\n{MARKER}| 1 |\n| 2 |\n\n| 3 |\n");
        let expected = format!("| 0 |\n\n{MARKER}| x |\n\n| 3 |\n");
        assert_eq!(spliced(&page, "| x |\n").unwrap(), expected);
        assert!(spliced("| 0 |\n", "| x |\n").is_err());
        let summary = paths::read(SUMMARY).unwrap();
        assert!(summary.contains(MARKER));
    }
}
