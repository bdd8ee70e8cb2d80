//! ML-KEM's peers and table.

use super::grid::US;
use super::peers::{AWS_LC, GRAVIOLA, LIBCRUX_AVX2, LIBCRUX_PORTABLE, WOLFSSL, WOLFSSL_ON_ONE_KEY};
use super::scheme::{Program, Rival, Scheme};
use super::times::Times;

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
};

pub fn table(times: &Times) -> Option<String> {
    super::floor::grid(times, SCHEME.names, "ml-kem-")
        .over(&[WOLFSSL, AWS_LC, LIBCRUX_AVX2, GRAVIOLA])
        .also("avx2", US)
        .over(&[AWS_LC])
        .also("portable", US)
        .over(&[LIBCRUX_PORTABLE])
        .finish(&["Set", "Operation"])
}
