//! The targets of trapdoors and integer Gaussians, and the schemes that are built on them.

use super::field::TWO_THREADS;
use super::peers::OPENFHE;
use super::report::{best_backend, table};
use super::scheme::{Program, Rival, Scheme, on_vectors};
use super::times::Times;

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
    targets: &on_vectors(OPENFHE, &[("preimage", 50.0), ("keygen", 10.0)]),
};

pub const GAUSSIAN: Scheme = Scheme {
    title: "Integer Gaussians, per sample",
    names: &["gaussian"],
    program: Program::Speed,
    rivals: &[Rival {
        peer: OPENFHE,
        differences: "is not constant-time.",
    }],
    targets: &on_vectors(OPENFHE, &[("fixed-centre", 12.0), ("any-centre", 30.0)]),
};

pub const GPV_AND_IBE: Scheme = Scheme {
    title: "GPV signatures and the identity-based KEM",
    names: &["gpv-1024", "ibe-2048"],
    program: Program::Speed,
    rivals: &[],
    targets: &[],
};

/// An operation on two threads, its counterpart on one, and its least speed-up at each size.
const MODES: [(&str, &str, [Option<f64>; 5]); 3] = [
    ("keygen-parallel", "keygen", [None; 5]),
    (
        "preimage-parallel",
        "preimage",
        [None, None, None, Some(1.5), Some(1.5)],
    ),
    ("preimage-batch", "preimage", [Some(1.8); 5]),
];

/// What a second thread gains on the fastest back end, if that was timed.
pub fn two_threads(times: &Times) -> Option<String> {
    let backend = best_backend();
    let row = |(size, &name): (usize, &&str)| {
        let cells = MODES.iter().map(|(op, alone, targets)| {
            let ns = times.ns(TWO_THREADS, name, op)?;
            let ratio = times.ns(backend, name, alone)? / ns;
            let verdict = match targets[size] {
                None => String::new(),
                Some(target) if ratio >= target => format!(", {target} met"),
                Some(target) => format!(", {target} **missed**"),
            };
            Some(format!("{ns:.0} ({ratio:.2}{verdict})"))
        });
        std::iter::once(Some(name.into())).chain(cells).collect()
    };
    let rows: Vec<Vec<String>> = SCHEME.names.iter().enumerate().filter_map(row).collect();
    let table = table(&["Name"], &MODES.map(|(op, ..)| op), &rows);
    (!rows.is_empty()).then(|| {
        format!("### Trapdoors on two threads of `{backend}`: nanoseconds (speed-up)\n\n{table}")
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test::backends::backends;

    #[test]
    fn two_threads_stand_against_one() {
        let mut times = Times::default();
        assert_eq!(two_threads(&times), None);
        let mut record = |who, op: &str, ns: u32| {
            let line = format!(r#"{{"name":"trapdoor-4096-108","op":"{op}","ns":{ns}}}"#);
            times.record(who, "default", &line).unwrap();
        };
        for (backend, _) in backends() {
            record(backend, "keygen", 800);
            record(backend, "preimage", 160);
        }
        for (op, ..) in MODES {
            record(TWO_THREADS, op, 100);
        }
        let report = two_threads(&times).unwrap().replace(' ', "");
        let row = "|100(8.00)|100(1.60,1.5met)|100(1.60,1.8**missed**)|";
        assert!(report.contains(row), "{report}");
    }
}
