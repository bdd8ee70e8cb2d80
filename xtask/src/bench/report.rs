//! The results, as Markdown.

use std::fs;

use super::scheme::{Scheme, Target, counterpart};
use super::times::Times;
use crate::test::backends::backends;

/// Shared hosts are too noisy to tell apart two times that are closer than this.
const TIE: f64 = 1.1;
const NO_FIGURE: &str = "-";

/// The conditions of the run.
pub fn preamble(rounds: u16, absences: &[String], times: &Times) -> String {
    let mut facts = vec![
        format!(
            "CPU: {}. One thread.",
            cpu_model().as_deref().unwrap_or("unknown")
        ),
        format!("Interleaved rounds: {rounds}. A time is their median."),
        "Ours is the default build. A crate has the better time of its default build and its \
         build for this CPU."
            .into(),
    ];
    facts.extend(times.spread().map(|spread| {
        format!(
            "A typical figure's slowest round took {:.0}% longer than its fastest.",
            100.0 * spread
        )
    }));
    facts.extend_from_slice(absences);
    format!("# Benchmark\n\n{}", list(&facts))
}

/// One scheme's times, speed-ups and targets, for those of its names that are `chosen`.
pub fn section(scheme: &Scheme, chosen: &[&str], times: &Times) -> String {
    let mut names = scheme.names.to_vec();
    names.retain(|name| chosen.contains(name));
    let results = Results { names, times };
    let backends = results.with_figures(backends().into_iter().rev().map(|(name, _)| name));
    let peers = results.with_figures(scheme.rivals.iter().map(|rival| rival.peer.name));
    let rivals = scheme
        .rivals
        .iter()
        .filter(|rival| peers.contains(&rival.peer.name));
    let notes = rivals.map(|rival| format!("`{}`: {}", rival.peer.name, rival.differences));

    let mut blocks = vec![
        format!("## {}\n", scheme.title),
        "### Times, in nanoseconds\n".into(),
        results.figures(&[&backends[..], &peers].concat(), |who, name, op| {
            Some(format!("{:.0}", times.ns(who, name, op)?))
        }),
    ];
    if !peers.is_empty() {
        blocks.push(list(&Vec::from_iter(notes)));
        for backend in &backends {
            blocks.push(format!("### Speed-up of `{backend}`\n"));
            blocks.push(results.figures(&peers, |peer, name, op| {
                Some(format!("{:.2}", results.speed_up(backend, peer, name, op)?))
            }));
        }
    }
    if backends.contains(&"avx512") && backends.contains(&"avx2") {
        blocks.push("### Speed-up of `avx512` over our `avx2`\n".into());
        blocks.push(results.figures(&["Speed-up"], |_, name, op| {
            let ratio = times.ns("avx2", name, op)? / times.ns("avx512", name, op)?;
            Some(format!("{ratio:.2}"))
        }));
    }
    if !scheme.targets.is_empty() {
        blocks.push(
            "### Targets\n\nAn item of a batch stands against the peer's one-shot call.\n".into(),
        );
        blocks.push(results.targets(scheme.targets));
    }
    blocks.join("\n")
}

struct Results<'a> {
    names: Vec<&'a str>,
    times: &'a Times,
}

impl Results<'_> {
    fn with_figures(&self, all: impl Iterator<Item = &'static str>) -> Vec<&'static str> {
        let has_figures = |who: &&str| {
            self.names
                .iter()
                .any(|name| !self.times.ops(who, name).is_empty())
        };
        all.filter(has_figures).collect()
    }

    fn speed_up(&self, backend: &str, peer: &str, name: &str, op: &str) -> Option<f64> {
        Some(self.times.ns(peer, name, counterpart(op))? / self.times.ns(backend, name, op)?)
    }

    /// A row for each of our figures, with `cell(column, name, op)` in each of the `columns`.
    fn figures(
        &self,
        columns: &[&str],
        cell: impl Fn(&str, &str, &str) -> Option<String>,
    ) -> String {
        let mut rows = Vec::new();
        for &name in &self.names {
            for op in self.times.ops("portable", name) {
                let mut row = vec![name.into(), op.into()];
                let cells = columns.iter().map(|column| cell(column, name, op));
                row.extend(cells.map(|cell| cell.unwrap_or_else(|| NO_FIGURE.into())));
                rows.push(row);
            }
        }
        table(&["Name", "Operation"], columns, &rows)
    }

    fn targets(&self, targets: &[Target]) -> String {
        let mut rows = Vec::new();
        let (mut met, mut missed, mut unmeasured) = (0, 0, 0);
        for &Target {
            backend,
            peer,
            speed_ups,
        } in targets
        {
            for &(op, target) in speed_ups {
                let mut row = vec![
                    backend.into(),
                    peer.name.into(),
                    op.into(),
                    format!("{target:.1}"),
                ];
                for name in &self.names {
                    let (count, cell) = match self.speed_up(backend, peer.name, name, op) {
                        None => (&mut unmeasured, "not measured".into()),
                        Some(ratio) if ratio >= target => (&mut met, format!("{ratio:.2} met")),
                        Some(ratio) if ratio * TIE > target => {
                            (&mut missed, format!("{ratio:.2} missed narrowly"))
                        }
                        Some(ratio) => (&mut missed, format!("{ratio:.2} **missed**")),
                    };
                    *count += 1;
                    row.push(cell);
                }
                rows.push(row);
            }
        }
        let table = table(
            &["Back end", "Peer", "Operation", "Target"],
            &self.names,
            &rows,
        );
        format!(
            "{table}\n{met} met, {missed} missed, {unmeasured} not measured. \
             A narrow miss is within {:.0}%, which noise can explain.\n",
            100.0 * (TIE - 1.0)
        )
    }
}

/// A table with left-aligned `labels`, then right-aligned `columns`, padded to be read as text.
pub fn table(labels: &[&str], columns: &[&str], rows: &[Vec<String>]) -> String {
    let header: Vec<String> = labels
        .iter()
        .chain(columns)
        .map(|&title| title.into())
        .collect();
    let width = |i: usize| {
        rows.iter()
            .map(|row| row[i].len())
            .fold(header[i].len(), usize::max)
    };
    let is_label = |i: usize| i < labels.len();
    let rule: Vec<String> = (0..header.len())
        .map(|i| "-".repeat(width(i) - 1) + if is_label(i) { "-" } else { ":" })
        .collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(i, cell)| match is_label(i) {
            true => format!("| {cell:<0$} ", width(i)),
            false => format!("| {cell:>0$} ", width(i)),
        });
        cells.collect::<String>() + "|\n"
    };
    [&header, &rule].into_iter().chain(rows).map(line).collect()
}

/// Three significant digits, or every digit before the point.
pub fn figure(value: Option<f64>) -> String {
    match value {
        None => NO_FIGURE.into(),
        Some(value @ ..10.0) => format!("{value:.2}"),
        Some(value @ ..100.0) => format!("{value:.1}"),
        Some(value) => format!("{value:.0}"),
    }
}

/// The fastest back end that this CPU runs.
pub fn best_backend() -> &'static str {
    let best = backends().into_iter().rfind(|&(_, is_native)| is_native);
    best.map_or("portable", |(name, _)| name)
}

fn list(items: &[String]) -> String {
    items.iter().flat_map(|item| ["- ", item, "\n"]).collect()
}

fn cpu_model() -> Option<String> {
    let info = fs::read_to_string("/proc/cpuinfo").ok()?;
    let line = info.lines().find(|line| line.starts_with("model name"))?;
    Some(line.split_once(':')?.1.trim().into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::ml_dsa::KERNELS;
    use crate::bench::ml_kem::SCHEME;

    #[test]
    fn targets_are_judged_by_the_matching_operation() {
        let mut times = Times::default();
        for (who, op, ns) in [
            ("wolfssl", "encap", 3000),
            ("avx512", "encap", 2000),
            ("avx512", "encap-batch", 1500),
            ("wolfssl", "decap", 1900),
            ("avx512", "decap", 1000),
        ] {
            let line = format!(r#"{{"name":"ml-kem-768","op":"{op}","ns":{ns}}}"#);
            times.record(who, "default", &line).unwrap();
        }
        let report = section(&SCHEME, &["ml-kem-768"], &times).replace(' ', "");
        for expected in [
            "|avx512|wolfssl|encap|1.5|1.50met|",
            "|avx512|wolfssl|encap-batch|2.3|2.00**missed**|",
            "|avx512|wolfssl|decap|2.0|1.90missednarrowly|",
            "|avx512|wolfssl|keygen|1.3|notmeasured|",
            "1met,2missed,15notmeasured",
        ] {
            assert!(report.contains(expected), "{report}");
        }
    }

    #[test]
    fn kernels_are_compared_across_back_ends() {
        let mut times = Times::default();
        for (who, ns) in [
            ("portable", 900),
            ("avx2", 150),
            ("avx512", 100),
            ("wolfssl", 92),
        ] {
            let line = format!(r#"{{"name":"q8380417","op":"forward","ns":{ns}}}"#);
            times.record(who, "default", &line).unwrap();
        }
        let report = section(&KERNELS, &["q8380417"], &times).replace(' ', "");
        assert!(report.contains("|q8380417|forward|1.50|"), "{report}");
        assert!(report.contains("|forward|0.9|0.92met|"), "{report}");
    }
}
