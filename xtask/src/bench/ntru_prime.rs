//! NTRU Prime's peers and targets, and its table in `docs/performance.md`.

use super::peers::{PQCRYPTO, SNTRUP};
use super::report::{best_backend, figure, table};
use super::scheme::{Program, Rival, Scheme, on_vectors};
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

const ONE_SHOT: [&str; 3] = ["keygen", "encap", "decap"];

/// Every operation at 761, then the one-shot calls of the other sizes.
pub fn summaries(times: &Times) -> Vec<String> {
    let backend = best_backend();
    let micros =
        |who: &str, name: &str, op: &str| figure(times.ns(who, name, op).map(|ns| ns / 1e3));
    let ratio = |peer: &str, name: &str, op: &str| {
        let both = times.ns(peer, name, op).zip(times.ns(backend, name, op));
        figure(both.map(|(theirs, ours)| theirs / ours))
    };

    let mut at_761 = Vec::new();
    for name in [SNTRUP_761.names[0], NTRULPR_761.names[0]] {
        for op in times.ops(backend, name) {
            at_761.push(vec![
                name.into(),
                op.into(),
                micros(backend, name, op),
                ratio(SNTRUP.name, name, op),
                ratio(PQCRYPTO.name, name, op),
                micros("portable", name, op),
            ]);
        }
    }
    let mut others = Vec::new();
    for &name in OTHER_SIZES.names {
        if !times.ops(backend, name).is_empty() {
            let row = |cell: &dyn Fn(&str) -> String| ONE_SHOT.map(cell).join(" / ");
            others.push(vec![
                name.into(),
                row(&|op| micros(backend, name, op)),
                row(&|op| ratio(SNTRUP.name, name, op)),
                row(&|op| ratio(PQCRYPTO.name, name, op)),
            ]);
        }
    }

    let ours = format!("`{backend}`, µs");
    let columns = [&ours, "`sntrup`", PQCRYPTO.name, "`portable`, µs"];
    let first = table(&["Set", "Operation"], &columns, &at_761);
    let second = table(&["Set"], &columns[..3], &others);
    let tables = [
        (!at_761.is_empty()).then(|| format!("### NTRU Prime at 761\n\n{first}")),
        (!others.is_empty()).then(|| format!("### NTRU Prime: keygen / encap / decap\n\n{second}")),
    ];
    tables.into_iter().flatten().collect()
}
