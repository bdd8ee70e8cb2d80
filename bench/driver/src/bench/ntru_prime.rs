//! NTRU Prime's peers and tables. Its sets are those that `quincunx speed` reports.

use super::grid::{Grid, US, each_op};
use super::peers::{PQCRYPTO, SNTRUP};
use super::scheme::{Program, Rival, Scheme};
use super::times::Times;

const RIVALS: &[Rival] = &[
    Rival {
        peer: SNTRUP,
        differences: "has Streamlined NTRU Prime only. Its coins key ChaCha12, and its keys and \
            results are on the heap.",
    },
    Rival {
        peer: PQCRYPTO,
        differences: "takes no coins, so keygen and encap include the system's generator. It is \
            built once, with the flags that it sets for its own AVX2 code: \
            `-march=native` makes no difference.",
    },
];

pub const STREAMLINED: Scheme = Scheme {
    title: "Streamlined NTRU Prime",
    names: &["sntrup*"],
    program: Program::Speed,
    rivals: RIVALS,
};

pub const LPRIME: Scheme = Scheme {
    title: "NTRU LPRime",
    names: &["ntrulpr*"],
    program: Program::Speed,
    rivals: RIVALS.split_at(1).1,
};

/// The sets that are shown on every back end.
const MAIN_SETS: [&str; 2] = ["sntrup761", "ntrulpr761"];

pub fn table(times: &Times) -> Option<String> {
    Grid::new(times, each_op(times, &MAIN_SETS, ""))
        .best(US)
        .over(&[SNTRUP, PQCRYPTO])
        .also("avx2", US)
        .over(&[SNTRUP, PQCRYPTO])
        .also("portable", US)
        .finish(&["Set", "Operation"])
}

pub fn other_sizes(times: &Times) -> Option<String> {
    let mut names = [STREAMLINED.timed(times), LPRIME.timed(times)].concat();
    names.retain(|name| !MAIN_SETS.contains(name));
    let mut rows = each_op(times, &names, "");
    rows.retain(|row| !row.op.ends_with("-prepared"));
    Grid::new(times, rows)
        .best(US)
        .over(&[SNTRUP, PQCRYPTO])
        .finish(&["Set", "Operation"])
}

#[test]
fn a_new_set_needs_no_entry() {
    assert_eq!(STREAMLINED.chosen_by("s"), ["sntrup"]);
    assert_eq!(STREAMLINED.chosen_by("sntrup2"), ["sntrup2"]);
    assert!(LPRIME.chosen_by("sntrup2").is_empty());
    let times = Times::of(&["sntrup761", "sntrup2003"].map(|name| ("avx2", name, "encap", 1e3)));
    let text = other_sizes(&times).unwrap();
    assert!(
        text.contains("sntrup2003") && !text.contains("761"),
        "{text}"
    );
}
