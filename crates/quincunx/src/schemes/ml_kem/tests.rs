//! The step counts in `docs/architecture.md`. Conformance is tested through the public API.

use crate::hash::STEPS;
use crate::kernel::keccak::Kernels;

/// The fewest Keccak steps that `operation` takes over a few seeds. A rare matrix takes more.
fn steps<R>(operation: impl Fn(&[u8; 64]) -> (usize, R)) -> usize {
    let count = |seed| {
        let (start, _) = operation(&[seed; 64]);
        STEPS.get() - start
    };
    (0..4).map(count).min().unwrap()
}

/// Key generation, encapsulation and decapsulation from bytes, then the last two prepared.
macro_rules! counts {
    ($set:ident) => {{
        use crate::$set::*;
        let (m, c) = (&[0; 32], &[0; CIPHERTEXT_LEN]);
        [
            steps(|seed| (STEPS.get(), generate_from_seed(seed))),
            steps(|seed| {
                let pair = generate_from_seed(seed);
                (STEPS.get(), hazmat::encapsulate(&pair.encapsulation_key, m))
            }),
            steps(|seed| {
                let pair = generate_from_seed(seed);
                (STEPS.get(), decapsulate(&pair.decapsulation_key, c))
            }),
            steps(|seed| {
                let key = DecapsulationKey::from_seed(seed);
                (
                    STEPS.get(),
                    hazmat::encapsulate_prepared(key.encapsulation_key(), m),
                )
            }),
            steps(|seed| {
                let key = DecapsulationKey::from_seed(seed);
                (STEPS.get(), key.decapsulate(c))
            }),
        ]
    }};
}

#[test]
fn operations_take_the_documented_number_of_keccak_steps() {
    let expected = match Kernels::selected().lanes() {
        1 => [
            [27, 26, 32, 8, 14],
            [43, 44, 53, 8, 17],
            [69, 70, 82, 10, 22],
        ],
        2 => [[16, 14, 16, 5, 7], [24, 23, 27, 5, 9], [37, 36, 41, 6, 12]],
        4 => [[11, 9, 8, 3, 6], [15, 12, 14, 3, 9], [21, 19, 21, 4, 12]],
        _ => [[10, 9, 6, 3, 6], [13, 11, 9, 2, 9], [16, 15, 12, 3, 12]],
    };
    assert_eq!(
        [
            counts!(ml_kem_512),
            counts!(ml_kem_768),
            counts!(ml_kem_1024)
        ],
        expected
    );
}
