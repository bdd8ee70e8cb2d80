//! ML-DSA's peers and table, and those of its kernels.

use super::grid::{Grid, NS, Row, US};
use super::peers::{AWS_LC, LIBCRUX_AVX2, WOLFSSL, WOLFSSL_ON_ONE_KEY};
use super::scheme::{Program, Rival, Scheme};
use super::times::Times;

pub const SCHEME: Scheme = Scheme {
    title: "ML-DSA",
    names: &["ml-dsa-44", "ml-dsa-65", "ml-dsa-87"],
    program: Program::Speed,
    rivals: &[
        WOLFSSL_ON_ONE_KEY,
        Rival {
            peer: AWS_LC,
            differences: "takes no coins to sign, so that includes its random generator. Its \
                sign derives the public key when it loads a private one, which ours does not. \
                Its keys and results are on the heap.",
        },
        Rival {
            peer: LIBCRUX_AVX2,
            differences: "copies keys and signatures into its own types, and has no prepared keys.",
        },
    ],
};

pub const KERNELS: Scheme = Scheme {
    title: "ML-DSA's kernels",
    names: &["q8380417"],
    program: Program::Kernels { scheme: "ml-dsa" },
    rivals: &[Rival {
        peer: WOLFSSL,
        differences: "is timed with AVX-512 only. Its transforms work in place.",
    }],
};

pub fn table(times: &Times) -> Option<String> {
    super::floor::grid(times, SCHEME.names, "ml-dsa-")
        .over(&[WOLFSSL, AWS_LC, LIBCRUX_AVX2])
        .also("avx2", US)
        .over(&[AWS_LC, LIBCRUX_AVX2])
        .also("portable", US)
        .finish(&["Set", "Operation"])
}

pub fn kernels(times: &Times) -> Option<String> {
    let ops = ["forward", "pointwise", "inverse"];
    Grid::new(times, ops.map(|op| Row::new(&[op], KERNELS.names[0], op)))
        .best(NS)
        .over(&[WOLFSSL])
        .also("avx2", NS)
        .also("portable", NS)
        .ratios("Gain of AVX-512 over AVX2", |name, op| {
            times.ratio(("avx2", name, op), ("avx512", name, op))
        })
        .beside("The paper's", [1.48, 1.6, 1.43])
        .finish(&["Kernel"])
}
