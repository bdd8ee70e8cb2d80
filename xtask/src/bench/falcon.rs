//! Falcon's peer and targets, and the share of its solver's NTTs in key generation.

use super::peers::FN_DSA;
use super::report::{figure, table};
use super::scheme::{Program, Rival, Scheme, Target};
use super::times::Times;
use crate::test::backends::backends;

pub const SCHEME: Scheme = Scheme {
    title: "Falcon",
    names: &["falcon-512", "falcon-1024"],
    program: Program::Speed,
    rivals: &[Rival {
        peer: FN_DSA,
        differences: "follows a draft of FN-DSA, with other encodings and hashing. It pads its \
            signatures. Its prepared key is decoded once, but holds no tree.",
    }],
    targets: &[Target {
        backend: "avx512",
        peer: FN_DSA,
        speed_ups: &[
            ("keygen", 1.2),
            ("sign", 1.6),
            ("sign-prepared", 2.5),
            ("verify", 2.5),
        ],
    }],
};

pub const SOLVER: Scheme = Scheme {
    title: "The NTTs of Falcon's solver",
    names: &["solver-512", "solver-1024"],
    program: Program::Kernels { scheme: "falcon" },
    rivals: &[],
    targets: &[],
};

/// For each back end, the NTTs of one run of the solver, against `portable` and a whole key.
pub fn summaries(times: &Times) -> Option<String> {
    let mut rows = Vec::new();
    for (&name, &solver) in SCHEME.names.iter().zip(SOLVER.names) {
        for (backend, _) in backends().into_iter().rev() {
            let Some(ns) = times.ns(backend, solver, "attempt") else {
                continue;
            };
            let portable = times.ns("portable", solver, "attempt");
            let keygen = times.ns(backend, name, "keygen");
            rows.push(vec![
                name.into(),
                backend.into(),
                figure(Some(ns / 1e3)),
                figure(portable.map(|portable| portable / ns)),
                figure(keygen.map(|keygen| 100.0 * ns / keygen)),
            ]);
        }
    }
    let columns = ["µs", "Speed-up over `portable`", "% of keygen"];
    let table = table(&["Set", "Back end"], &columns, &rows);
    (!rows.is_empty()).then(|| {
        format!(
            "### The NTTs of one run of Falcon's solver\n\n{table}\n\
             A key takes another run whenever the solver fails, so the share is a lower bound.\n"
        )
    })
}
