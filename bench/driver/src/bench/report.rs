//! Every time and speed-up of a run, as Markdown.

use super::saved::Run;
use super::scheme::Scheme;
use super::times::{BACKENDS, Times};
use crate::markdown::{list, table};

const NO_FIGURE: &str = "-";

/// The conditions of the run.
pub fn preamble(run: &Run) -> String {
    let rounds = match run.times.rounds().unwrap_or_default() {
        (fewest, most) if fewest < most => format!("{fewest} to {most}"),
        (_, all) => all.to_string(),
    };
    let mut facts = vec![
        format!("CPU: {}. One thread.", run.cpu),
        format!("Interleaved rounds: {rounds}. A time is their median."),
        "Ours is the default build. A crate has the better time of its default build and its \
         build for this CPU."
            .into(),
    ];
    facts.extend(run.times.spread().map(|spread| {
        format!(
            "A typical figure's slowest round took {:.0}% longer than its fastest.",
            100.0 * spread
        )
    }));
    facts.extend_from_slice(&run.absences);
    format!("# Benchmark\n\n{}", list(&facts))
}

/// One scheme's times and speed-ups, if any of its names was timed.
pub fn section(scheme: &Scheme, times: &Times) -> Option<String> {
    let names = scheme.timed(times);
    if names.is_empty() {
        return None;
    }
    let results = Results { names, times };
    let backends = results.with_figures(BACKENDS.into_iter());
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
                let peer = scheme.rivals.iter().find(|x| x.peer.name == peer)?.peer;
                Some(format!("{:.2}", times.speed_up(backend, peer, name, op)?))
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
    Some(blocks.join("\n"))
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
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::ml_dsa::KERNELS;
    use crate::bench::ml_kem::SCHEME;

    #[test]
    fn an_item_of_a_batch_stands_against_a_one_shot_call() {
        let times = Times::of(&[
            ("portable", "ml-kem-768", "encap-batch", 1500.0),
            ("wolfssl", "ml-kem-768", "encap", 3000.0),
        ]);
        let report = section(&SCHEME, &times).unwrap().replace(' ', "");
        assert!(report.contains("|encap-batch|2.00|"), "{report}");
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
        let report = section(&KERNELS, &times).unwrap().replace(' ', "");
        assert!(report.contains("|q8380417|forward|1.50|"), "{report}");
        assert!(report.contains("|q8380417|forward|0.92|"), "{report}");
    }
}
