//! ML-DSA's peers, targets and table, and those of its kernels.

use super::grid::{Grid, NS, Row, US, each_op};
use super::peers::{AWS_LC, LIBCRUX_AVX2, WOLFSSL, WOLFSSL_ON_ONE_KEY};
use super::scheme::{Program, Rival, Scheme, Target};
use super::times::Times;
use crate::markdown::{Table, figure};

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
    targets: &[
        Target {
            backend: "avx512",
            peer: WOLFSSL,
            speed_ups: &[
                ("keygen", 1.3),
                ("sign", 1.3),
                ("verify", 1.5),
                ("sign-prepared", 1.3),
                ("verify-prepared", 1.4),
                ("sign-batch", 1.6),
                ("verify-batch", 1.8),
            ],
        },
        Target {
            backend: "avx2",
            peer: AWS_LC,
            speed_ups: &[
                ("keygen", 1.0),
                ("sign", 1.0),
                ("verify", 1.0),
                ("sign-prepared", 1.0),
                ("verify-prepared", 1.0),
            ],
        },
        Target {
            backend: "avx2",
            peer: LIBCRUX_AVX2,
            speed_ups: &[("keygen", 1.0), ("sign", 1.0), ("verify", 1.0)],
        },
    ],
};

/// At most 10% longer.
const CLOSE: f64 = 1.0 / 1.1;

pub const KERNELS: Scheme = Scheme {
    title: "ML-DSA's kernels",
    names: &["q8380417"],
    program: Program::Kernels { scheme: "ml-dsa" },
    rivals: &[Rival {
        peer: WOLFSSL,
        differences: "times its AVX-512 kernels only. Its transforms work in place.",
    }],
    targets: &[Target {
        backend: "avx512",
        peer: WOLFSSL,
        speed_ups: &[("forward", CLOSE), ("pointwise", CLOSE), ("inverse", CLOSE)],
    }],
};

pub fn table(times: &Times) -> Option<Table> {
    Grid::new(times, each_op(times, SCHEME.names, "ml-dsa-"))
        .best(US)
        .over(&[WOLFSSL, AWS_LC, LIBCRUX_AVX2])
        .also("avx2", US)
        .over(&[AWS_LC, LIBCRUX_AVX2])
        .also("portable", US)
        .finish("ml-dsa", &["Set", "Operation"])
}

/// Beside Table 1 of the paper on AVX-512 for signatures.
pub fn kernels(times: &Times) -> Option<Table> {
    let ops = ["forward", "pointwise", "inverse"];
    Grid::new(times, ops.map(|op| Row::new(&[op], KERNELS.names[0], op)))
        .best(NS)
        .over(&[WOLFSSL])
        .also("avx2", NS)
        .also("portable", NS)
        .column("Gain of AVX-512 over AVX2", |name, op| {
            Some(figure(
                times.ns("avx2", name, op)? / times.ns("avx512", name, op)?,
            ))
        })
        .beside("The paper's", [1.48, 1.6, 1.43])
        .finish("ml-dsa-kernels", &["Kernel"])
}
