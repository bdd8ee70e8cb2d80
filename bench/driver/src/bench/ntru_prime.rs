//! NTRU Prime's peers, targets and tables.

use super::grid::{Grid, US, each_op};
use super::peers::{PQCRYPTO, SNTRUP};
use super::scheme::{Program, Rival, Scheme, on_vectors};
use super::times::Times;
use crate::markdown::Table;

const RIVALS: &[Rival] = &[
    Rival {
        peer: SNTRUP,
        differences: "has Streamlined NTRU Prime only. Its coins key ChaCha12, and its keys and \
            results are on the heap.",
    },
    Rival {
        peer: PQCRYPTO,
        differences: "takes no coins, so keygen and encap include the system's generator. It is \
            built once, with the flags that it sets for its own AVX2 code.",
    },
];

pub const SNTRUP_761: Scheme = Scheme {
    title: "sntrup761",
    names: &["sntrup761"],
    program: Program::Speed,
    rivals: RIVALS,
    targets: &on_vectors(SNTRUP, &[("keygen", 1.5), ("encap", 1.5), ("decap", 1.5)]),
};

pub const NTRULPR_761: Scheme = Scheme {
    title: "ntrulpr761",
    names: &["ntrulpr761"],
    program: Program::Speed,
    rivals: RIVALS.split_at(1).1,
    targets: &on_vectors(PQCRYPTO, &[("keygen", 5.0), ("encap", 5.0), ("decap", 5.0)]),
};

pub const OTHER_SIZES: Scheme = Scheme {
    title: "NTRU Prime's other sizes",
    names: &[
        "sntrup653",
        "sntrup857",
        "sntrup953",
        "sntrup1013",
        "sntrup1277",
        "ntrulpr653",
        "ntrulpr857",
        "ntrulpr953",
        "ntrulpr1013",
        "ntrulpr1277",
    ],
    program: Program::Speed,
    rivals: RIVALS,
    targets: &[],
};

pub fn table(times: &Times) -> Option<Table> {
    let names = [SNTRUP_761.names[0], NTRULPR_761.names[0]];
    Grid::new(times, each_op(times, &names, ""))
        .best(US)
        .over(&[SNTRUP, PQCRYPTO])
        .also("avx2", US)
        .over(&[SNTRUP, PQCRYPTO])
        .also("portable", US)
        .finish("ntru-prime", &["Set", "Operation"])
}

pub fn other_sizes(times: &Times) -> Option<Table> {
    let mut rows = each_op(times, OTHER_SIZES.names, "");
    rows.retain(|row| !row.op.ends_with("-prepared"));
    Grid::new(times, rows)
        .best(US)
        .over(&[SNTRUP, PQCRYPTO])
        .finish("ntru-prime-sizes", &["Set", "Operation"])
}
