//! ML-KEM's peers, targets and table.

use super::grid::{Grid, US, each_op};
use super::peers::{AWS_LC, GRAVIOLA, LIBCRUX_AVX2, LIBCRUX_PORTABLE, WOLFSSL, WOLFSSL_ON_ONE_KEY};
use super::scheme::{Program, Rival, Scheme, Target};
use super::times::Times;
use crate::markdown::Table;

const NO_SLOWER: &[(&str, f64)] = &[
    ("keygen", 1.0),
    ("encap", 1.0),
    ("decap", 1.0),
    ("encap-prepared", 1.0),
    ("decap-prepared", 1.0),
];

pub const SCHEME: Scheme = Scheme {
    title: "ML-KEM",
    names: &["ml-kem-512", "ml-kem-768", "ml-kem-1024"],
    program: Program::Speed,
    rivals: &[
        WOLFSSL_ON_ONE_KEY,
        Rival {
            peer: AWS_LC,
            differences: "takes no coins, so keygen and encap include its random generator. \
                Its keys and results are on the heap, and a loaded key keeps no expanded matrix.",
        },
        Rival {
            peer: GRAVIOLA,
            differences: "has ML-KEM-768 only, and no decap from bytes. Encapsulation consumes \
                its key, so keygen and encap-prepared include a copy of one.",
        },
        Rival {
            peer: LIBCRUX_AVX2,
            differences: "copies keys and ciphertexts into its own types. Its key checks are \
                separate calls, included in encap and decap.",
        },
        Rival {
            peer: LIBCRUX_PORTABLE,
            differences: "copies keys and ciphertexts, and is timed with its key checks. Its \
                build for this CPU may use instructions that our portable back end does without.",
        },
    ],
    targets: &[
        Target {
            backend: "avx512",
            peer: WOLFSSL,
            speed_ups: &[
                ("keygen", 1.3),
                ("encap", 1.5),
                ("decap", 2.0),
                ("encap-prepared", 1.1),
                ("decap-prepared", 1.3),
                ("keygen-batch", 2.2),
                ("encap-batch", 2.3),
                ("decap-batch", 3.0),
            ],
        },
        Target {
            backend: "avx2",
            peer: AWS_LC,
            speed_ups: NO_SLOWER,
        },
        Target {
            backend: "portable",
            peer: LIBCRUX_PORTABLE,
            speed_ups: NO_SLOWER,
        },
    ],
};

pub fn table(times: &Times) -> Option<Table> {
    Grid::new(times, each_op(times, SCHEME.names, "ml-kem-"))
        .best(US)
        .over(&[WOLFSSL, AWS_LC, LIBCRUX_AVX2, GRAVIOLA])
        .also("avx2", US)
        .over(&[AWS_LC])
        .also("portable", US)
        .over(&[LIBCRUX_PORTABLE])
        .finish("ml-kem", &["Set", "Operation"])
}
