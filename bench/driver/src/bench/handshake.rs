//! X25519, the hybrids that use it, and TLS handshakes.

use super::grid::{Grid, US, each_op};
use super::peers::{AWS_LC_IN_TLS, DALEK, GRAVIOLA};
use super::ratio::Ratio;
use super::scheme::{Program, Rival, Scheme};
use super::times::Times;

pub const X25519: Scheme = Scheme {
    title: "X25519",
    names: &["x25519"],
    program: Program::Kernels { scheme: "x25519" },
    rivals: &[
        Rival {
            peer: AWS_LC_IN_TLS,
            differences: "has its default build only. It draws keys from its own generator and \
                keeps them on the heap, and it refuses a zero secret. Ours is the bare kernel \
                with the wipe of its stack, and a system call for each key.",
        },
        Rival {
            peer: DALEK,
            differences: "does not wipe its stack.",
        },
    ],
};

pub const X_WING: Scheme = Scheme {
    title: "X-Wing",
    names: &["x-wing"],
    program: Program::Speed,
    rivals: &[],
};

pub const TLS: Scheme = Scheme {
    title: "TLS",
    names: &["tls-x25519mlkem768", "tls-mlkem768", "tls-mlkem1024"],
    program: Program::Tls,
    rivals: &[
        Rival {
            peer: AWS_LC_IN_TLS,
            differences: "is rustls's own provider, in its default build only. It draws keys \
                from its own generator.",
        },
        Rival {
            peer: GRAVIOLA,
            differences: "is its ML-KEM-768 and its X25519, called directly. It neither joins \
                the two shares nor puts them on the heap, as a group of rustls must.",
        },
    ],
};

pub fn x25519(times: &Times) -> Option<String> {
    let mut rows = each_op(times, X25519.names, "");
    for row in &mut rows {
        row.labels.remove(0);
    }
    Grid::new(times, rows)
        .best(US)
        .over(&[AWS_LC_IN_TLS, DALEK])
        .also("avx2", US)
        .over(&[AWS_LC_IN_TLS])
        .also("portable", US)
        .over(&[DALEK])
        .finish(&["Operation"])
}

pub fn x_wing(times: &Times) -> Option<String> {
    let backend = times.best_backend();
    let mut rows = each_op(times, X_WING.names, "");
    rows.retain(|row| !row.op.contains('-'));
    for row in &mut rows {
        row.labels.remove(0);
    }
    Grid::new(times, rows)
        .best(US)
        .figures("In a batch, µs", |name, op| {
            Some(times.ns(backend, name, &format!("{op}-batch"))? / 1e3)
        })
        .column("Batch over single call", |name, op| {
            times.batch_gain(backend, name, op).map(Ratio::judged)
        })
        .finish(&["Operation"])
}

pub fn tls(times: &Times) -> Option<String> {
    Grid::new(times, each_op(times, TLS.names, "tls-"))
        .best(US)
        .over(&[AWS_LC_IN_TLS, GRAVIOLA])
        .also("avx2", US)
        .over(&[AWS_LC_IN_TLS])
        .finish(&["Group", "Operation"])
}

#[test]
fn a_batch_stands_against_our_single_call() {
    let times = Times::of(&[
        ("avx2", "x-wing", "encap", 6e4),
        ("avx2", "x-wing", "encap-batch", 2e4),
    ]);
    let text = x_wing(&times).unwrap().replace(' ', "");
    assert!(text.ends_with("|encap|60.0|20.0|3.00|\n"), "{text}");
}
