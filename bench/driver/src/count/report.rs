//! The counts as JSON lines, or as Markdown tables.

use anyhow::{Context, Result};

use super::guest::Run;
use super::llvm::{self, CORES};
use super::suites::{BASELINE_NTT, NEON, PAPER, PAPER_NTT, PaperCounts, Suite};
use crate::markdown::table;

pub fn json(suite: &Suite, runs: &[Run]) -> String {
    let mut lines = String::new();
    for run in runs {
        let (name, backend, bits) = (suite.name, run.setup.backend(), run.setup.bits);
        for op in &run.ops {
            let (op, instructions) = (&op.name, op.mean());
            lines += &format!(
                r#"{{"name":"{name}","op":"{op}","backend":"{backend}","bits":{bits},"instructions":{instructions}}}"#
            );
            lines.push('\n');
        }
    }
    lines
}

pub fn tables(suite: &Suite, runs: &[Run]) -> Result<String> {
    let mut text = format!(
        "## {}\n\nInstructions:\n\n{}\n",
        suite.name,
        counts(suite, runs)
    );
    if runs.iter().any(|run| run.setup.is_peer()) {
        text += &format!(
            "Ours over the peer's on the same CPU, in bold where we take more:\n\n{}\n",
            peer_ratios(runs)?
        );
    }
    if suite.is_traced {
        text += &format!(
            "Cycles in llvm-mca's model, neon / sve:\n\n{}\n",
            cycles(runs)?
        );
    }
    Ok(text)
}

/// Every run's operations, in the order of their first appearance.
fn op_names(runs: &[Run]) -> Vec<&str> {
    let mut names = Vec::new();
    for op in runs.iter().flat_map(|run| &run.ops) {
        if !names.contains(&op.name.as_str()) {
            names.push(op.name.as_str());
        }
    }
    names
}

fn by_op(columns: &[String], rows: &[Vec<String>]) -> String {
    let columns: Vec<&str> = columns.iter().map(String::as_str).collect();
    table(&["Operation"], &columns, rows)
}

fn counts(suite: &Suite, runs: &[Run]) -> String {
    let row = |label: &str, figure: &dyn Fn(&Run) -> Option<u64>| {
        let cells = runs
            .iter()
            .map(|run| figure(run).map_or("-".into(), |x| x.to_string()));
        [label.into()]
            .into_iter()
            .chain(cells)
            .collect::<Vec<String>>()
    };
    let from_paper = |label: &str, figure: fn(&PaperCounts) -> u64| {
        row(label, &|run| {
            let bits = run.setup.sve_bits()?;
            PAPER.iter().find(|paper| paper.bits == bits).map(figure)
        })
    };
    let names = op_names(runs).into_iter();
    let mut rows: Vec<_> = names.map(|op| row(op, &|run| run.mean(op))).collect();
    match suite.name {
        PAPER_NTT => rows.extend([
            from_paper("forward, our limit", PaperCounts::our_limit),
            from_paper("forward, the paper's", |paper| paper.interleaved),
        ]),
        BASELINE_NTT => rows.push(from_paper("forward, the paper's", |paper| {
            paper.not_interleaved
        })),
        _ => {}
    }
    let columns: Vec<String> = runs.iter().map(|run| run.setup.to_string()).collect();
    by_op(&columns, &rows)
}

fn peer_ratios(runs: &[Run]) -> Result<String> {
    let neon: Vec<&Run> = runs
        .iter()
        .filter(|run| run.setup.implementation == "neon")
        .collect();
    let mut rows = Vec::new();
    for op in &neon.first().context("neon did not run")?.ops {
        let mut row = vec![op.name.clone()];
        for ours in &neon {
            let is_rival = |run: &&Run| run.setup.is_peer() && run.setup.cpu == ours.setup.cpu;
            let theirs = runs
                .iter()
                .find(is_rival)
                .and_then(|run| run.mean(&op.name));
            let both = ours.mean(&op.name).zip(theirs);
            let (ours, theirs) = both.with_context(|| format!("{} has no rival", op.name))?;
            row.push(match ours as f64 / theirs as f64 {
                ratio if ratio > 1.0 => format!("**{ratio:.2}**"),
                ratio => format!("{ratio:.2}"),
            });
        }
        rows.push(row);
    }
    let columns: Vec<String> = neon.iter().map(|run| run.setup.to_string()).collect();
    Ok(by_op(&columns, &rows))
}

fn cycles(runs: &[Run]) -> Result<String> {
    let neon = runs.iter().find(|run| run.setup == NEON);
    let mut rows = Vec::new();
    for op in &neon.context("neon did not run")?.ops {
        let mut row = vec![op.name.clone()];
        for (core, bits) in CORES {
            let sve = runs.iter().find(|run| run.setup.sve_bits() == Some(bits));
            let sve = sve.and_then(|run| run.op(&op.name));
            let sve = sve.with_context(|| format!("{} did not run at {bits} bits", op.name))?;
            let on_neon = llvm::cycles(&op.trace, core)?;
            row.push(match sve.trace == op.trace {
                true => format!("{on_neon} / same code"),
                false => format!("{on_neon} / {}", llvm::cycles(&sve.trace, core)?),
            });
        }
        rows.push(row);
    }
    Ok(by_op(
        &CORES.map(|(core, bits)| format!("{core}, {bits} bits")),
        &rows,
    ))
}
