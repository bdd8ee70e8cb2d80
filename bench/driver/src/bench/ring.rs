//! Ring arithmetic and matrices, from Rust and from Python.

use super::grid::{Grid, US, timed_by};
use super::peers::{FHE_MATH, FLINT, LATTIGO, PYTHON_RINGS};
use super::ratio::Ratio;
use super::scheme::{Peer, Program, Rival, Scheme};
use super::times::Times;

const ML_KEM: &str = "ring-256-3329";
const PRODUCT: &str = "matrix-vector";

const FROM_PYTHON: Rival = Rival {
    peer: PYTHON_RINGS,
    differences: "runs on the fastest back end.",
};

pub const SCHEME: Scheme = Scheme {
    title: "Rings of several primes",
    names: &[
        "ring-4096-2x55",
        "ring-8192-4x50",
        "ring-8192-4x55",
        "ring-32768-16x55",
    ],
    program: Program::Speed,
    rivals: &[
        FROM_PYTHON,
        Rival {
            peer: LATTIGO,
            differences: "writes into elements that exist, and wipes nothing.",
        },
        Rival {
            peer: FHE_MATH,
            differences: "has its `tfhe-ntt` feature. It copies an operand to transform it, and \
                its results are not wiped.",
        },
    ],
};

pub const MATRICES: Scheme = Scheme {
    title: "Matrices over small rings",
    names: &[ML_KEM, "ring-1-4294967296"],
    program: Program::Speed,
    rivals: &[
        FROM_PYTHON,
        Rival {
            peer: FLINT,
            differences: "is its published wheel. It uses `nmod_mat`, and wipes nothing.",
        },
    ],
};

pub const KERNELS: Scheme = Scheme {
    title: "Matrices beside ML-KEM's kernels",
    names: &[ML_KEM],
    program: Program::Kernels { scheme: ML_KEM },
    rivals: &[],
};

pub fn table(times: &Times) -> Option<String> {
    let (python, best) = (PYTHON_RINGS.name, times.best_backend());
    let mut rows = timed_by(times, python, &[SCHEME.names, MATRICES.names].concat());
    for row in &mut rows {
        row.labels[0] = row.name.replace("ring-", "").replace('-', ", ");
    }
    let over = |peer: Peer| {
        move |name: &str, op: &str| times.speed_up(python, peer, name, op).map(Ratio::judged)
    };
    Grid::new(times, rows)
        .figures("Python, µs", |name, op| {
            Some(times.ns(python, name, op)? / 1e3)
        })
        .column("Python over Lattigo", over(LATTIGO))
        .column("Python over python-flint", over(FLINT))
        .best(US)
        .over(&[FHE_MATH])
        .column(&format!("`{best}` over ML-KEM's kernels"), |name, _| {
            let kernels = (best, name, "matrix-vector-kernels");
            times
                .ratio(kernels, (best, name, PRODUCT))
                .map(Ratio::judged)
        })
        .finish(&["Degree, modulus", "Operation"])
}

#[test]
fn each_peer_stands_against_the_side_that_it_is_compared_with() {
    let times = Times::of(&[
        ("avx2", "ring-4096-2x55", "product", 1000.0),
        ("python-rings", "ring-4096-2x55", "product", 2000.0),
        ("lattigo", "ring-4096-2x55", "product", 6000.0),
        ("fhe-math", "ring-4096-2x55", "product", 4000.0),
        ("avx2", ML_KEM, PRODUCT, 4000.0),
        ("avx2", ML_KEM, "matrix-vector-kernels", 1000.0),
        ("python-rings", ML_KEM, PRODUCT, 5000.0),
    ]);
    let text = table(&times).unwrap().replace(' ', "");
    assert!(text.contains("|product|2.00|3.00|1.00|4.00||"), "{text}");
    assert!(text.contains("|5.00||4.00||**0.25**|"), "{text}");
}
