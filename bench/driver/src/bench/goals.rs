//! The headline goals, against whichever peer is fastest at each figure, and the missed targets.

use super::scheme::{Peer, Scheme, counterpart};
use super::times::{Times, geometric_mean};
use super::{SCHEMES, ml_dsa, ml_kem};
use crate::markdown::{Table, figure, judged};

/// A title, the names and operations whose geometric mean is taken, and its goal.
type Goal<'a> = (&'a str, &'a [&'a str], &'a [&'a str], f64);

const GOALS_TABLE: &str = "goals";
const MISSES_TABLE: &str = "misses";
/// The tables that sum up every scheme.
pub const SUMMARIES: [&str; 2] = [GOALS_TABLE, MISSES_TABLE];

const KEMS: &[&str] = ml_kem::SCHEME.names;
const SIGNERS: &[&str] = ml_dsa::SCHEME.names;
const KEM_BATCHES: &[&str] = &["keygen-batch", "encap-batch", "decap-batch"];

const GOALS: [Goal; 5] = [
    ("ML-KEM, one-shot", KEMS, &["keygen", "encap", "decap"], 2.0),
    ("ML-KEM, batches", KEMS, KEM_BATCHES, 3.0),
    (
        "ML-DSA, one-shot",
        SIGNERS,
        &["keygen", "sign", "verify"],
        1.6,
    ),
    (
        "ML-DSA, batches",
        SIGNERS,
        &["sign-batch", "verify-batch"],
        2.0,
    ),
    (
        "Preimage at (1024, 27)",
        &["trapdoor-1024-27"],
        &["preimage"],
        100.0,
    ),
];

/// The fastest peer at a figure, and the speed-up of our fastest back end over it.
pub fn against_the_fastest(times: &Times, name: &str, op: &str) -> Option<(Peer, f64)> {
    let scheme = SCHEMES.iter().find(|scheme| scheme.names.contains(&name))?;
    let ratios = scheme.rivals.iter().filter_map(|rival| {
        let ratio = times.speed_up(times.best_backend(), rival.peer, name, op)?;
        Some((rival.peer, ratio))
    });
    ratios.min_by(|a, b| a.1.total_cmp(&b.1))
}

/// A goal has a row only if all its figures were measured.
pub fn table(times: &Times) -> Option<Table> {
    let row = |(title, names, ops, goal): Goal| {
        let figures = names
            .iter()
            .flat_map(|name| ops.iter().map(move |op| (name, op)));
        let best = figures.map(|(name, op)| against_the_fastest(times, name, op));
        let (mut peers, ratios): (Vec<Peer>, Vec<f64>) = best.collect::<Option<_>>()?;
        peers.sort();
        peers.dedup();
        let untimed = |scheme: &Scheme| {
            let rivals = scheme.rivals.iter().map(|rival| rival.peer);
            let has_time = |peer: &Peer| {
                let op = counterpart(ops[0]);
                names
                    .iter()
                    .any(|name| times.ns(peer.name, name, op).is_some())
            };
            titles(rivals.filter(|peer| !has_time(peer)))
        };
        let scheme = SCHEMES.iter().find(|x| x.names.contains(&names[0]))?;
        Some(vec![
            title.into(),
            judged(geometric_mean(&ratios), goal),
            goal.to_string(),
            figure(ratios.into_iter().reduce(f64::min)?),
            titles(peers.into_iter()),
            untimed(scheme),
        ])
    };
    let columns = ["Mean", "Goal", "Least", "Fastest peers", "Not timed"];
    let rows = GOALS.into_iter().filter_map(row).collect();
    Table::new(GOALS_TABLE, &["Against the fastest peer"], &columns, rows)
}

fn titles(peers: impl Iterator<Item = Peer>) -> String {
    Vec::from_iter(peers.map(|peer| peer.title)).join(", ")
}

/// Each target over a peer that was measured and missed, the furthest first.
pub fn misses(times: &Times) -> Option<Table> {
    let mut missed = Vec::new();
    for scheme in SCHEMES {
        for target in scheme.targets {
            for &(op, least) in target.speed_ups {
                missed.extend(scheme.names.iter().filter_map(|&name| {
                    let ratio = times.speed_up(target.backend, target.peer, name, op)?;
                    let labels = [name, op, target.backend, target.peer.title].map(String::from);
                    let row = [&labels[..], &[ratio, least].map(figure)].concat();
                    (ratio < least).then_some((ratio / least, row))
                }));
            }
        }
    }
    missed.sort_by(|a, b| a.0.total_cmp(&b.0));
    let rows = missed.into_iter().map(|(_, row)| row).collect();
    let labels = ["Name", "Operation", "Back end", "Peer"];
    Table::new(MISSES_TABLE, &labels, &["Speed-up", "Target"], rows)
}

#[test]
fn each_figure_stands_against_its_own_fastest_peer() {
    let mut figures = vec![("graviola", "ml-kem-768", "keygen", 100.0 / 512.0 * 4.0)];
    for name in KEMS {
        for op in GOALS[0].2 {
            figures.extend([("avx512", *name, *op, 100.0), ("wolfssl", name, op, 400.0)]);
        }
    }
    let text = table(&Times::of(&figures)).unwrap().text.replace(' ', "");
    // One of nine ratios is 2^9 times smaller than the others, which halves their mean.
    assert!(text.contains("2.00"), "{text}");
    assert!(
        text.contains("|2|0.01|graviola,wolfSSL|aws-lc-rs,libcrux"),
        "{text}"
    );
    assert!(!text.contains("batches"), "{text}");
    figures.pop();
    assert!(table(&Times::of(&figures)).is_none());
}
