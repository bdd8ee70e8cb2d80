//! Falcon's peer and table, and the share of its solver's NTTs in key generation.

use super::grid::{Grid, US, each_op};
use super::peers::FN_DSA;
use super::scheme::{Program, Rival, Scheme};
use super::times::{BACKENDS, Times};
use crate::markdown::{figure, sparse_table};

pub const SCHEME: Scheme = Scheme {
    title: "Falcon",
    names: &["falcon-512", "falcon-1024"],
    program: Program::Speed,
    rivals: &[Rival {
        peer: FN_DSA,
        differences: "follows a draft of FN-DSA, with other encodings and hashing. It pads its \
            signatures. Its prepared key is decoded once, but holds no tree.",
    }],
};

pub const SOLVER: Scheme = Scheme {
    title: "The NTTs of Falcon's solver",
    names: &["solver-512", "solver-1024"],
    program: Program::Kernels { scheme: "falcon" },
    rivals: &[],
};

pub fn table(times: &Times) -> Option<String> {
    Grid::new(times, each_op(times, SCHEME.names, "falcon-"))
        .best(US)
        .over(&[FN_DSA])
        .also("avx2", US)
        .also("portable", US)
        .finish(&["Set", "Operation"])
}

/// For each back end, the solver's NTT, and the share of one run's transforms in a whole key.
pub fn solver(times: &Times) -> Option<String> {
    let row = |name: &str, solver: &str, backend: &str| {
        let ns = |op| times.ns(backend, solver, op);
        let share = ns("attempt").zip(times.ns(backend, name, "keygen"));
        Some(vec![
            solver.strip_prefix("solver-")?.into(),
            format!("`{backend}`"),
            figure(ns("forward")? / 1e3),
            figure(ns("inverse")? / 1e3),
            (times.ratio(
                ("portable", solver, "forward"),
                (backend, solver, "forward"),
            )?)
            .to_string(),
            share.map_or_else(String::new, |(part, all)| {
                format!("{:.0}%", 1e2 * part / all)
            }),
        ])
    };
    let mut rows = Vec::new();
    for (name, solver) in SCHEME.names.iter().zip(SOLVER.names) {
        rows.extend(
            BACKENDS
                .iter()
                .filter_map(|backend| row(name, solver, backend)),
        );
    }
    let columns = [
        "Forward, µs",
        "Inverse, µs",
        "Forward, over `portable`",
        "Share of key generation",
    ];
    sparse_table(&["n", "Back end"], &columns, rows)
}
