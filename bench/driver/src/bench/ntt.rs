//! The rings' transforms: their peer, their targets, and how their time grows.

use super::grid::{Grid, US, each_op};
use super::peers::TFHE_NTT;
use super::scheme::{Program, Rival, Scheme, on_vectors};
use super::times::{Times, geometric_mean};
use crate::markdown::{Table, judged};

const OPS: [&str; 2] = ["forward", "inverse"];
const NO_SLOWER: &[(&str, f64)] = &[(OPS[0], 1.0), (OPS[1], 1.0)];
/// The least speed-up in the geometric mean over all names and operations.
const MEAN_TARGET: f64 = 1.2;

pub const SCHEME: Scheme = Scheme {
    title: "NTT",
    names: &["ntt-1024-30", "ntt-4096-50", "ntt-4096-62"],
    program: Program::Speed,
    rivals: &[Rival {
        peer: TFHE_NTT,
        differences: "transforms in place and wipes nothing, where ours fills another element and \
            wipes its stack. Its inverse is timed with `normalize`. It picks AVX-512 at run time.",
    }],
    targets: &on_vectors(TFHE_NTT, NO_SLOWER),
};

pub const GROWTH: Scheme = Scheme {
    title: "NTT by degree, at 50 bits",
    names: &["ntt-growth"],
    program: Program::Speed,
    rivals: &[],
    targets: &[],
};

pub fn table(times: &Times) -> Option<Table> {
    Grid::new(times, each_op(times, SCHEME.names, "ntt-"))
        .best(US)
        .over(&[TFHE_NTT])
        .also("avx2", US)
        .also("portable", US)
        .finish("ntt", &["Degree, bits", "Operation"])
}

pub fn means(times: &Times) -> Option<Table> {
    let row = |backend: &str| {
        let figures = SCHEME
            .names
            .iter()
            .flat_map(|name| OPS.map(|op| (name, op)));
        let ratios = figures.map(|(name, op)| times.speed_up(backend, TFHE_NTT, name, op));
        let mean = geometric_mean(&ratios.collect::<Option<Vec<_>>>()?);
        Some(vec![
            format!("`{backend}`"),
            judged(mean, MEAN_TARGET),
            MEAN_TARGET.to_string(),
        ])
    };
    let rows = SCHEME.targets.iter().filter_map(|x| row(x.backend));
    let columns = ["Geometric mean over tfhe-ntt", "Target"];
    Table::new("ntt-means", &["Back end"], &columns, rows.collect())
}

/// Nanoseconds over n log2 n.
pub fn growth(times: &Times) -> Option<Table> {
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
    Table::new("ntt-growth", &["log₂ n"], &titles, OPS.map(row).to_vec())
}

#[test]
fn a_mean_needs_all_its_times_and_growth_is_per_butterfly_input() {
    let mut figures = vec![("avx2", "ntt-growth", "forward-1024", 2048.0)];
    for (op, peer_ns) in OPS.into_iter().zip([100.0, 400.0]) {
        for name in SCHEME.names {
            figures.extend([("avx2", *name, op, 100.0), ("tfhe-ntt", name, op, peer_ns)]);
        }
    }
    let text = |table: Option<Table>| table.unwrap().text.replace(' ', "");
    assert!(text(means(&Times::of(&figures))).ends_with("|`avx2`|2.00|1.2|\n"));
    assert!(text(growth(&Times::of(&figures))).ends_with("|forward|0.20|\n"));
    figures.pop();
    assert!(means(&Times::of(&figures)).is_none());
}
