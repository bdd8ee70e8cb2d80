//! Fixed-weight sampling against a sort, and the reproductions of Drucker and Gueron's paper.

use super::grid::{Grid, NS, Row, US};
use super::peers::PQCRYPTO;
use super::scheme::{Program, Rival, Scheme};
use super::times::Times;
use crate::markdown::figure;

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
};

pub const SORT: Scheme = Scheme {
    title: "The constant-time sort",
    names: &["sort-761"],
    program: KERNELS,
    rivals: THEIR_SORT,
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
};

pub const SAMPLINGS: Scheme = Scheme {
    title: "NTRU Prime with RepeatedAND, and with the specification's sampling",
    names: &["sampling-sntrup761", "sampling-ntrulpr761"],
    program: KERNELS,
    rivals: &[],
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

pub fn against_the_sort(times: &Times) -> Option<String> {
    let rows = [
        Row::new(
            &["RepeatedAND at (761, 250)"],
            SCHEME.names[0],
            "repeated-and",
        ),
        Row::new(&["Sorting 761 words"], SORT.names[0], "sort32"),
    ];
    Grid::new(times, rows)
        .figures("pqcrypto's sort, ns", |name, op| {
            times.ns(PQCRYPTO.name, name, op)
        })
        .best(NS)
        .over(&[PQCRYPTO])
        .also("avx2", NS)
        .over(&[PQCRYPTO])
        .finish(&["Job"])
}

pub fn table_2(times: &Times) -> Option<String> {
    let row =
        |name: &&'static str| Row::new(&[&name["weight-".len()..].replace('-', ", ")], name, "");
    let methods = [
        ("RepeatedAND", "repeated-and"),
        ("Sorting", "sorting"),
        ("Rejection", "rejection"),
        ("Shuffle", "shuffle"),
    ];
    let grid = Grid::new(times, SIZES.names.iter().map(row));
    let thousands = |row: [u32; 3]| {
        row.map(|cycles| figure(f64::from(cycles) / 1e3))
            .join(" / ")
    };
    (methods.iter())
        .fold(grid, |grid, (title, op)| grid.of_op(op).titled(title, US))
        .beside("The paper's first three, kilocycles", PAPER.map(thousands))
        .finish(&["Length, weight"])
}

pub fn whole_operations(times: &Times) -> Option<String> {
    let rows = SAMPLINGS.names.iter().flat_map(|name| {
        ["keygen", "encap"].map(|op| Row::new(&[&name["sampling-".len()..], op], name, op))
    });
    let backend = times.best_backend();
    let specified = |op: &str| format!("{op}-as-specified");
    Grid::new(times, rows)
        .titled("RepeatedAND", US)
        .figures("As specified, µs", |name, op| {
            Some(times.ns(backend, name, &specified(op))? / 1e3)
        })
        .ratios("Gain", |name, op| {
            times.ratio((backend, name, &specified(op)), (backend, name, op))
        })
        .finish(&["Set", "Operation"])
}

#[test]
fn the_specified_sampling_stands_against_the_default() {
    assert!(table_2(&Times::default()).is_none());
    let times = Times::of(&[
        ("avx2", "sampling-ntrulpr761", "keygen", 8e3),
        ("avx2", "sampling-ntrulpr761", "keygen-as-specified", 1e4),
    ]);
    let text = whole_operations(&times).unwrap().replace(' ', "");
    assert!(
        text.ends_with("|ntrulpr761|keygen|8.00|10.0|1.25|\n"),
        "{text}"
    );
}
