//! Trapdoors and integer Gaussians, and the schemes that are built on them.

use super::field::TWO_THREADS;
use super::grid::{Grid, MS, NS, Row, US, each_op};
use super::peers::OPENFHE;
use super::scheme::{Program, Rival, Scheme};
use super::times::Times;
use crate::markdown::figure;

pub const SCHEME: Scheme = Scheme {
    title: "Trapdoors at base 2",
    names: &[
        "trapdoor-512-24",
        "trapdoor-1024-27",
        "trapdoor-2048-55",
        "trapdoor-4096-108",
        "trapdoor-8192-214",
    ],
    program: Program::SpeedWithThreads,
    rivals: &[Rival {
        peer: OPENFHE,
        differences: "is its published binary, and is not constant-time. Its largest modulus has \
            216 bits, and so two digits more than ours.",
    }],
};

pub const MODULES: Scheme = Scheme {
    title: "Module trapdoors at base 2, per column",
    names: &["module-trapdoor"],
    program: Program::SpeedWithThreads,
    rivals: &[Rival {
        peer: OPENFHE,
        differences: "samples two columns in each call of `GaussSampSquareMat`, and is not constant-time.",
    }],
};

pub const GAUSSIAN: Scheme = Scheme {
    title: "Integer Gaussians, per sample",
    names: &["gaussian"],
    program: Program::Speed,
    rivals: &[Rival {
        peer: OPENFHE,
        differences: "is not constant-time.",
    }],
};

pub const GPV_AND_IBE: Scheme = Scheme {
    title: "GPV signatures and the identity-based KEM",
    names: &["gpv-1024", "ibe-2048"],
    program: Program::Speed,
    rivals: &[],
};

/// The paper's Table 2, in milliseconds: key generation, a preimage and A x.
const PAPER: [&str; 5] = [
    "9.5 / 27 / 0.33",
    "17.2 / 62.5 / 0.68",
    "283 / 629 / 23",
    "2,052 / 3,940 / 166",
    "16,560 / 28,360 / 1,236",
];

pub fn gaussians(times: &Times) -> Option<String> {
    let rows = [("Fixed", "fixed-centre"), ("Any", "any-centre")];
    Grid::new(
        times,
        rows.map(|(title, op)| Row::new(&[title], GAUSSIAN.names[0], op)),
    )
    .best(NS)
    .over(&[OPENFHE])
    .also("avx2", NS)
    .over(&[OPENFHE])
    .also("portable", NS)
    .finish(&["Centre"])
}

fn each_size(times: &Times) -> Grid<'_> {
    let row =
        |name: &&'static str| Row::new(&[&name["trapdoor-".len()..].replace('-', ", ")], name, "");
    Grid::new(times, SCHEME.names.iter().map(row))
}

pub fn table(times: &Times) -> Option<String> {
    each_size(times)
        .of_op("keygen")
        .titled("Key", MS)
        .over(&[OPENFHE])
        .of_op("preimage")
        .titled("Preimage", MS)
        .over(&[OPENFHE])
        .of_op("apply")
        .titled("A x", MS)
        .beside("The paper's three, ms", PAPER)
        .finish(&["Degree, bits"])
}

/// Preimages on the slower back ends.
pub fn other_backends(times: &Times) -> Option<String> {
    each_size(times)
        .of_op("preimage")
        .also("avx2", MS)
        .over(&[OPENFHE])
        .also("portable", MS)
        .finish(&["Degree, bits"])
}

/// A title, an operation on two threads, and its counterpart on one.
const MODES: [(&str, &str, &str); 3] = [
    ("Inside key generation", "keygen-parallel", "keygen"),
    ("Inside one preimage", "preimage-parallel", "preimage"),
    ("Across a batch", "preimage-batch", "preimage"),
];

/// What a second thread gains on the fastest back end.
pub fn two_threads(times: &Times) -> Option<String> {
    let add = |grid, (title, op, alone)| {
        Grid::column(grid, title, |name, _| {
            let alone = (times.best_backend(), name, alone);
            Some(times.ratio(alone, (TWO_THREADS, name, op))?.judged())
        })
    };
    let grid = MODES.into_iter().fold(each_size(times), add);
    grid.finish(&["Degree, bits"])
}

pub fn modules(times: &Times) -> Option<String> {
    let (name, best) = (MODULES.names[0], times.best_backend());
    let rows = times
        .ops(best, name)
        .into_iter()
        .map(|op| Row::new(&[op], name, op));
    Grid::new(times, rows)
        .best(MS)
        .ratios("Times as long as rank-1", |name, op| {
            times
                .ratio((best, name, op), (best, name, "rank-1"))
                .filter(|_| op.starts_with("rank") && op != "rank-1")
        })
        .over(&[OPENFHE])
        .ratios("Two threads over one", |name, op| {
            times.ratio(
                (best, name, op),
                (TWO_THREADS, name, &format!("{op}-parallel")),
            )
        })
        .finish(&["Operation"])
}

pub fn gpv_and_ibe(times: &Times) -> Option<String> {
    let mut rows = each_op(times, GPV_AND_IBE.names, "");
    rows.retain(|row| !row.op.contains('-'));
    for row in &mut rows {
        row.labels[0] = format!("`{}`", row.name);
    }
    Grid::new(times, rows)
        .titled("From bytes", US)
        .column("Prepared, µs", |name, op| {
            let ns = times.ns(times.best_backend(), name, &format!("{op}-prepared"))?;
            Some(figure(ns / 1e3))
        })
        .finish(&["Scheme", "Operation"])
}

#[test]
fn two_threads_stand_against_one() {
    let name = "trapdoor-4096-108";
    let mut figures = vec![
        ("avx2", name, "keygen", 800.0),
        ("avx2", name, "preimage", 160.0),
    ];
    assert!(two_threads(&Times::of(&figures)).is_none());
    figures.extend(MODES.map(|(_, op, ..)| (TWO_THREADS, name, op, 100.0)));
    let text = two_threads(&Times::of(&figures)).unwrap().replace(' ', "");
    assert!(text.ends_with("|4096,108|8.00|1.60|1.60|\n"), "{text}");
}
