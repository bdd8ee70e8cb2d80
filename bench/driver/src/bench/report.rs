//! Every time and speed-up of a run, as Markdown.

use super::grid::{Grid, timed_by};
use super::saved::Run;
use super::scheme::Scheme;
use super::times::{BACKENDS, Times};
use crate::markdown::list;

/// The conditions of the run.
pub fn preamble(run: &Run) -> String {
    let rounds = match run.times.rounds().unwrap_or_default() {
        (fewest, most) if fewest < most => format!("{fewest} to {most}"),
        (_, all) => all.to_string(),
    };
    let mut facts = vec![
        format!("CPU: {}. One thread.", run.cpu),
        format!("Rounds: {rounds}. A time is the median of all their turns."),
        "A ratio is the median over paired turns, ± half the distance between its quartiles."
            .into(),
        "Ours is the default build. A crate has the better time of its default build and its \
         build for this CPU."
            .into(),
    ];
    facts.extend_from_slice(&run.absences);
    format!("# Benchmark\n\n{}", list(&facts))
}

/// One scheme's times and speed-ups, if any of its names was timed.
pub fn section(scheme: &Scheme, times: &Times) -> Option<String> {
    let names = scheme.timed(times);
    let grid = || Grid::new(times, timed_by(times, times.best_backend(), &names));
    let labels = ["Name", "Operation"];
    let peers = Vec::from_iter(scheme.rivals.iter().map(|rival| rival.peer));
    let mut all = grid();
    for who in BACKENDS.into_iter().chain(peers.iter().map(|x| x.name)) {
        all = all.figures(&format!("{who}, ns"), |name, op| times.ns(who, name, op));
    }
    let mut blocks = vec![format!("## {}\n", scheme.title), all.finish(&labels)?];
    for backend in BACKENDS {
        blocks.extend(grid().on(backend).over(&peers).finish(&labels));
    }
    Some(blocks.join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::ml_dsa::kernels;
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
        let all = [
            ("portable", 900.0),
            ("avx2", 150.0),
            ("avx512", 100.0),
            ("wolfssl", 92.0),
        ];
        let times = Times::of(&all.map(|(who, ns)| (who, "q8380417", "forward", ns)));
        let report = kernels(&times).unwrap().replace(' ', "");
        let row = "|forward|100|**0.92**|150|900|1.50|";
        assert!(report.contains(row), "{report}");
    }
}
