//! The rings' transforms: their peer, and how their time grows.

use super::grid::{Grid, US, each_op};
use super::peers::TFHE_NTT;
use super::scheme::{Program, Rival, Scheme};
use super::times::Times;
use crate::markdown::sparse_table;

const OPS: [&str; 2] = ["forward", "inverse"];

pub const SCHEME: Scheme = Scheme {
    title: "NTT",
    names: &["ntt-1024-30", "ntt-4096-50", "ntt-4096-62"],
    program: Program::Speed,
    rivals: &[Rival {
        peer: TFHE_NTT,
        differences: "transforms in place and wipes nothing, where ours fills another element and \
            wipes its stack. Its inverse is timed with `normalize`. It picks AVX-512 at run time.",
    }],
};

pub const GROWTH: Scheme = Scheme {
    title: "NTT by degree, at 50 bits",
    names: &["ntt-growth"],
    program: Program::Speed,
    rivals: &[],
};

pub fn table(times: &Times) -> Option<String> {
    Grid::new(times, each_op(times, SCHEME.names, "ntt-"))
        .best(US)
        .over(&[TFHE_NTT])
        .also("avx2", US)
        .over(&[TFHE_NTT])
        .also("portable", US)
        .finish(&["Degree, bits", "Operation"])
}

/// Nanoseconds over n log2 n.
pub fn growth(times: &Times) -> Option<String> {
    let logs = 8..=17u32;
    let row = |op: &str| {
        let cells = logs.clone().map(|log| {
            let ns = times.ns(
                times.best_backend(),
                GROWTH.names[0],
                &format!("{op}-{}", 1 << log),
            );
            ns.map_or_else(String::new, |ns| {
                format!("{:.2}", ns / f64::from(log << log))
            })
        });
        Vec::from_iter([op.into()].into_iter().chain(cells))
    };
    let titles = Vec::from_iter(logs.clone().map(|log| log.to_string()));
    let titles = Vec::from_iter(titles.iter().map(String::as_str));
    sparse_table(&["log₂ n"], &titles, OPS.map(row).to_vec())
}

#[test]
fn growth_is_per_butterfly_input() {
    let times = Times::of(&[("avx2", "ntt-growth", "forward-1024", 2048.0)]);
    let text = growth(&times).unwrap().replace(' ', "");
    assert!(text.ends_with("|forward|0.20|\n"), "{text}");
}
