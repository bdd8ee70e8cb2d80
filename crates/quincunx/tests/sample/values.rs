//! One seed gives one sequence of values on every back end, and no sampler loses a byte.

use super::model;
use super::support::{CIPHERS, digest, read, seed};
use num_bigint::BigUint;
use quincunx::Rng;

/// Digests of a uniform, a ternary and a binomial (η = 3) element of degree 2048, drawn in that
/// order. A Python model made them from OpenSSL's AES.
#[rustfmt::skip]
const KNOWN: [(&str, &str); 4] = [
    ("12289", "293197c7713f2bb44c2ee2b1d465ac04"),
    ("268369921", "e3a5b349ceac7c958aaf6ca390989cec"),
    ("2305843009213693951", "2ab8d813cfc83a4c0b19bae2d17122d5"),
    ("170141183460469231731687303715884105773", "e4c4dd590f6f1bca40d6ff7d21410a75"),
];

/// Two generators of one stream, at an odd offset. `case` picks the cipher.
fn twins(case: usize) -> [Rng; 2] {
    [(); 2].map(|()| {
        let mut rng = Rng::from_seed_with(CIPHERS[case % 4], &seed()).child(case as u64);
        read(&mut rng, 1);
        rng
    })
}

fn lengths() -> &'static [usize] {
    testdata::effort().pick(
        &[1, 40],
        &[0, 1, 7, 255, 256, 257, 1024, 1025, 3001],
        &[0, 1, 17, 512, 513, 100_001],
    )
}

#[test]
fn a_seed_gives_the_pinned_elements() {
    for (q, expected) in KNOWN {
        let (ring, rng) = (
            model::ring(2048, &q.parse().unwrap()),
            &mut Rng::from_seed(&seed()),
        );
        let polys = [
            ring.uniform(rng),
            ring.ternary(rng),
            ring.binomial(3, rng).unwrap(),
        ];
        let words = polys.iter().flat_map(|poly| poly.coefficients());
        assert_eq!(
            digest(&words.flat_map(u64::to_le_bytes).collect::<Vec<_>>()),
            expected,
            "q = {q}"
        );
    }
}

#[test]
fn uniform_lists_match_the_model() {
    let edges = [14, 16, 30, 32, 62, 63].map(|bits| [(1 << bits) - 1, 1 << bits, (1 << bits) + 1]);
    let moduli = [2, 3, 3329, 12289, 13109, 3 << 28, u64::MAX].into_iter();
    for (case, q) in moduli.chain(edges.into_iter().flatten()).enumerate() {
        let [mut rng, mut twin] = twins(case);
        for &len in lengths() {
            let values: Vec<BigUint> = rng
                .uniform(len, q)
                .unwrap()
                .into_iter()
                .map(Into::into)
                .collect();
            assert!(
                values == model::uniform(&mut twin, &q.into(), len),
                "q = {q}, {len} values"
            );
        }
        assert_eq!(read(&mut rng, 16), read(&mut twin, 16), "q = {q}");
    }
}

#[test]
fn binomial_and_ternary_lists_match_the_model() {
    for eta in (1..=32).step_by(testdata::effort().pick(5, 1, 1)) {
        let [mut rng, mut twin] = twins(eta as usize);
        for &len in lengths() {
            assert!(
                rng.binomial(len, eta).unwrap() == model::binomial(&mut twin, eta, len),
                "η = {eta}, {len} values"
            );
            assert!(
                rng.ternary(len).unwrap() == model::ternary(&mut twin, len),
                "{len} values"
            );
        }
        assert_eq!(read(&mut rng, 16), read(&mut twin, 16), "η = {eta}");
    }
}

#[test]
fn elements_match_the_model_for_every_kind_of_modulus() {
    let power = |bits: u32| BigUint::from(1u8) << bits;
    let mut moduli: Vec<BigUint> = [2, 3, 17, 3329, 12289, 7681 * 12289, 1 << 32, u64::MAX]
        .map(Into::into)
        .into();
    // Just above half a word's range, almost half of the candidates are rejected.
    moduli.extend([63, 127, 191, 1023].map(|bits| power(bits) + 1u8));
    moduli.extend([
        power(62),
        power(64),
        power(128) - 1u8,
        power(214) - 3u8,
        power(1024),
    ]);
    for (case, q) in moduli.iter().enumerate() {
        let [mut rng, mut twin] = twins(case);
        for n in [2, testdata::effort().pick(8, 2048, 1 << 15)] {
            let ring = model::ring(n, q);
            let uniform = ring.uniform(&mut rng);
            assert!(
                model::coefficients(&uniform) == model::uniform(&mut twin, q, n),
                "q = {q}, n = {n}"
            );
            assert_eq!(
                ring.ternary(&mut rng),
                ring.poly(&model::ternary(&mut twin, n)).unwrap()
            );
            for eta in [1, 21] {
                let expected = ring.poly(&model::binomial(&mut twin, eta, n)).unwrap();
                assert_eq!(
                    ring.binomial(eta, &mut rng).unwrap(),
                    expected,
                    "q = {q}, η = {eta}"
                );
            }
        }
        assert_eq!(read(&mut rng, 16), read(&mut twin, 16), "q = {q}");
    }
}

#[test]
fn bounded_elements_are_shifted_uniform_lists() {
    let moduli = ["17", "134215681", "170141183460469231731687303715884105773"];
    for (case, q) in moduli.into_iter().enumerate() {
        let ring = model::ring(16, &q.parse().unwrap());
        for bound in [1, 16, 17, 1 << 19, (1 << 62) - 1, 1 << 62] {
            let [mut rng, mut twin] = twins(case);
            let list = twin.uniform(16, 2 * bound + 1).unwrap().into_iter();
            let shifted = Vec::from_iter(list.map(|x| i128::from(x) - i128::from(bound)));
            assert_eq!(
                ring.bounded(bound, &mut rng),
                ring.poly(&shifted),
                "{q}, {bound}"
            );
        }
    }
}
