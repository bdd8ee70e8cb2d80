//! The targets of fixed-weight sampling, and the reproductions of Drucker and Gueron's paper.

use anyhow::Result;

use super::peers::PQCRYPTO;
use super::report::{best_backend, figure, table};
use super::scheme::{Program, Rival, Scheme, on_vectors};
use super::times::Times;
use crate::{paths, shell};

const KERNELS: Program = Program::Kernels {
    scheme: "fixed-weight",
};

const THEIR_SORT: &[Rival] = &[Rival {
    peer: PQCRYPTO,
    differences: "is its AVX2 constant-time sort of 761 signed words alone, with no randomness \
        and no wiping.",
}];

pub const SCHEME: Scheme = Scheme {
    title: "Fixed weight",
    names: &["fixed-weight-761-250"],
    program: Program::Speed,
    rivals: THEIR_SORT,
    targets: &on_vectors(PQCRYPTO, &[("repeated-and", 3.0)]),
};

pub const SORT: Scheme = Scheme {
    title: "The constant-time sort",
    names: &["sort-761"],
    program: KERNELS,
    rivals: THEIR_SORT,
    targets: &on_vectors(PQCRYPTO, &[("sort32", 1.3)]),
};

pub const SIZES: Scheme = Scheme {
    title: "Fixed weight at the paper's lengths and weights",
    names: &[
        "weight-443-143",
        "weight-536-140",
        "weight-743-247",
        "weight-761-250",
        "weight-1024-200",
        "weight-10163-71",
        "weight-20326-134",
        "weight-32749-137",
        "weight-65498-261",
    ],
    program: KERNELS,
    rivals: &[],
    targets: &[],
};

pub const SAMPLINGS: Scheme = Scheme {
    title: "NTRU Prime with RepeatedAND, and with the specification's sampling",
    names: &["sampling-sntrup761", "sampling-ntrulpr761"],
    program: KERNELS,
    rivals: &[],
    targets: &[],
};

/// The paper's Table 2, in the order of [`SIZES`]: cycles for RepeatedAND, sorting and rejection.
const PAPER: [[u32; 3]; 9] = [
    [2006, 6710, 33871],
    [2377, 7589, 41510],
    [3414, 10722, 82928],
    [3086, 9000, 81674],
    [5072, 13811, 81251],
    [57086, 160313, 17460],
    [137130, 390546, 45301],
    [189791, 643000, 43699],
    [426333, 1502388, 141499],
];

/// The tables of `docs/performance.md`, for what was timed.
pub fn summaries(times: &Times) -> Vec<String> {
    let tables = [
        against_the_sort(times),
        table_2(times),
        whole_operations(times),
    ];
    tables.into_iter().flatten().collect()
}

fn against_the_sort(times: &Times) -> Option<String> {
    let backend = best_backend();
    let row = |job: &str, scheme: &Scheme| {
        let (name, (op, target)) = (scheme.names[0], scheme.targets[0].speed_ups[0]);
        let (ours, theirs) = (
            times.ns(backend, name, op)?,
            times.ns(PQCRYPTO.name, name, op)?,
        );
        let figures = [ours, theirs, theirs / ours].map(|value| figure(Some(value)));
        Some([&[job.into()], &figures[..], &[target.to_string()]].concat())
    };
    let rows = [
        row("RepeatedAND at (761, 250)", &SCHEME)?,
        row("Sorting 761 words", &SORT)?,
    ];
    let ours = format!("`{backend}`, ns");
    let table = table(&["Job"], &[&ours, "Its sort, ns", "Ratio", "Target"], &rows);
    Some(format!("### Against pqcrypto-ntruprime's sort\n\n{table}"))
}

fn table_2(times: &Times) -> Option<String> {
    let backend = best_backend();
    let row = |(name, cycles): (&&str, [u32; 3])| {
        let mut row = vec![name.strip_prefix("weight-")?.replace('-', ", ")];
        for op in ["repeated-and", "sorting", "rejection", "shuffle"] {
            row.push(figure(Some(times.ns(backend, name, op)? / 1e3)));
        }
        let thousands = cycles.map(|cycles| figure(Some(f64::from(cycles) / 1e3)));
        row.push(thousands.join(" / "));
        Some(row)
    };
    let rows = Vec::from_iter(SIZES.names.iter().zip(PAPER).filter_map(row));
    let paper = "The paper's first three, kilocycles";
    let columns = ["RepeatedAND", "Sorting", "Rejection", "Shuffle", paper];
    let table = table(&["L, W"], &columns, &rows);
    (!rows.is_empty()).then(|| format!("### The paper's Table 2: µs on `{backend}`\n\n{table}"))
}

fn whole_operations(times: &Times) -> Option<String> {
    let backend = best_backend();
    let row = |(name, op): (&str, &str)| {
        let default = times.ns(backend, name, op)? / 1e3;
        let specified = times.ns(backend, name, &format!("{op}-as-specified"))? / 1e3;
        let labels = [name.strip_prefix("sampling-")?.into(), op.into()];
        let figures = [default, specified, specified / default].map(|x| figure(Some(x)));
        Some([&labels[..], &figures].concat())
    };
    let cases = (SAMPLINGS.names.iter()).flat_map(|&name| [(name, "keygen"), (name, "encap")]);
    let rows = Vec::from_iter(cases.filter_map(row));
    let columns = ["RepeatedAND, µs", "As specified, µs", "Gain"];
    let table = table(&["Set", "Operation"], &columns, &rows);
    (!rows.is_empty()).then(|| format!("### Whole operations on `{backend}`\n\n{table}"))
}

/// `cargo xtask plot`: the paper's Figures 1 and 2.
pub fn plot() -> Result<()> {
    let mut cargo = shell::cargo("run --release --locked --target-dir target --bin rounds --");
    cargo.current_dir(paths::root().join("bench/kernels"));
    shell::run(cargo.arg(paths::root().join("docs")))
}

#[test]
fn the_specified_sampling_stands_against_the_default() {
    let mut times = Times::default();
    assert!(summaries(&times).is_empty());
    for (op, ns) in [("keygen", 8000), ("keygen-as-specified", 10000)] {
        let line = format!(r#"{{"name":"sampling-ntrulpr761","op":"{op}","ns":{ns}}}"#);
        times.record(best_backend(), "default", &line).unwrap();
    }
    let report = summaries(&times).concat().replace(' ', "");
    assert!(
        report.ends_with("|ntrulpr761|keygen|8.00|10.0|1.25|\n"),
        "{report}"
    );
}
