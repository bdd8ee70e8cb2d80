//! Every time, speed-up and target of a run, as Markdown.

use super::saved::Run;
use super::scheme::{Scheme, Target};
use super::times::{BACKENDS, Times};
use crate::markdown::table;

/// Shared hosts are too noisy to tell apart two times that are closer than this.
const TIE: f64 = 1.1;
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

/// One scheme's times, speed-ups and targets, if any of its names was timed.
pub fn section(scheme: &Scheme, times: &Times) -> Option<String> {
    let mut names = scheme.names.to_vec();
    names.retain(|name| !times.ops("portable", name).is_empty());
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
    if !scheme.targets.is_empty() {
        blocks.push(
            "### Targets\n\nAn item of a batch stands against the peer's one-shot call.\n".into(),
        );
        blocks.push(results.targets(scheme.targets));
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
                    let (count, cell) = match self.times.speed_up(backend, peer, name, op) {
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

fn list(items: &[String]) -> String {
    items.iter().flat_map(|item| ["- ", item, "\n"]).collect()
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
            ("portable", "encap", 9000),
            ("wolfssl", "encap", 3000),
            ("avx512", "encap", 2000),
            ("avx512", "encap-batch", 1500),
            ("wolfssl", "decap", 1900),
            ("avx512", "decap", 1000),
        ] {
            let line = format!(r#"{{"name":"ml-kem-768","op":"{op}","ns":{ns}}}"#);
            times.record(who, "default", &line).unwrap();
        }
        let report = section(&SCHEME, &times).unwrap().replace(' ', "");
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
        let report = section(&KERNELS, &times).unwrap().replace(' ', "");
        assert!(report.contains("|q8380417|forward|1.50|"), "{report}");
        assert!(report.contains("|forward|0.9|0.92met|"), "{report}");
    }
}
