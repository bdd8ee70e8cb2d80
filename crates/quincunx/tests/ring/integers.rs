//! Coefficients in; centred coefficients, norms, digits and bytes out.

use num_bigint::BigInt;
use quincunx::ring::{Poly, Ring};
use reference::ring::{center, reduce};
use testdata::{Random, effort};

use crate::support::*;

fn signed(words: &[u64]) -> BigInt {
    big(words) - (BigInt::from(words[words.len() - 1] >> 63) << (64 * words.len()))
}

/// Zero, the largest, a random element, and one whose coefficients straddle `q / 2`.
fn elements(ring: &Ring) -> [Poly; 4] {
    let q = modulus(ring);
    let middle = reduce((0..ring.degree()).map(|i| &q / 2 + i % 3 - 1), &q);
    let random = random_pair(ring, &mut Random::new(1)).0;
    [ring.zero(), largest(ring), random, poly(ring, &middle)]
}

#[test]
fn negative_and_oversized_coefficients_are_reduced() {
    let random = &mut Random::new(2);
    for ring in rings(8) {
        let q = modulus(&ring);
        let edges = [
            i128::MIN,
            i128::MAX,
            -1,
            0,
            1 << 64,
            -(1 << 64),
            1 << 63,
            -12289,
        ];
        assert_is(
            &ring.poly(&edges).unwrap(),
            &reduce(edges.map(BigInt::from), &q),
        );
        let unsigned = [u64::MAX; 8];
        assert_is(
            &ring.poly(&unsigned).unwrap(),
            &reduce(unsigned.map(BigInt::from), &q),
        );
        for width in [1, 3, effort().pick(18, 1024, 1024)] {
            let mut words = Vec::from_iter((0..8 * width).map(|_| random.word()));
            words[..width].fill(!0);
            let expected = reduce(words.chunks(width).map(signed), &q);
            assert_is(&ring.poly_from_words(&words, width).unwrap(), &expected);
        }
    }
}

#[test]
fn centred_coefficients_and_norms() {
    for ring in rings_of_both_sizes() {
        let width = ring.modulus().words().len();
        for a in elements(&ring) {
            let expected = center(&values(&a), &modulus(&ring));
            assert_eq!(
                Vec::from_iter(a.centered_words().chunks(width).map(signed)),
                expected
            );
            let small: Option<Vec<i64>> = expected.iter().map(|x| x.try_into().ok()).collect();
            assert_eq!(a.centered().ok(), small, "{ring:?}");

            let largest = expected.iter().map(BigInt::magnitude).max().unwrap();
            assert_eq!(a.max_norm().words(), largest.to_u64_digits());
            assert_eq!(
                a.norm_squared(),
                natural(&expected.iter().map(|x| x * x).sum())
            );
        }
    }
}

#[test]
fn centred_coefficients_fit_exactly_the_range_of_i64() {
    let ring = ring(2, power_of_two(100));
    let edges = [i64::MIN, i64::MAX];
    assert_eq!(ring.poly(&edges).unwrap().centered().unwrap(), edges);
    for past in [-(1i128 << 63) - 1, 1 << 63, 1 << 64] {
        let error = ring.poly(&[past, 0]).unwrap().centered().unwrap_err();
        assert!(error.to_string().contains("centered_words"));
    }
}

#[test]
fn digits() {
    let bases = [1 << 32, 1000, 2, 3, 1 << 16, (1 << 32) - 1];
    for ring in rings(effort().pick(2, 8, 64)) {
        for a in elements(&ring) {
            for &base in &bases[..effort().pick(2, 6, 6)] {
                let (mut rest, mut place) = (values(&a), BigInt::from(1));
                for digit in a.digits(base).unwrap() {
                    assert!(place < modulus(&ring), "too many digits");
                    assert_is(&digit, &Vec::from_iter(rest.iter().map(|x| x % base)));
                    rest.iter_mut().for_each(|x| *x /= base);
                    place *= base;
                }
                assert!(place >= modulus(&ring), "too few digits");
            }
        }
    }
}

fn pack(ring: &Ring, coefficients: &[BigInt]) -> Vec<u8> {
    let bits = (modulus(ring) - 1u8).bits();
    let stream = coefficients
        .iter()
        .flat_map(|x| (0..bits).map(|bit| u8::from(x.bit(bit))));
    let byte = |bits: &[u8]| bits.iter().rev().fold(0, |high, low| 2 * high + low);
    Vec::from_iter(stream).chunks(8).map(byte).collect()
}

#[test]
fn bytes() {
    for ring in rings(2).into_iter().chain(rings_of_both_sizes()) {
        for a in elements(&ring) {
            let bytes = a.to_bytes();
            assert_eq!(bytes, pack(&ring, &values(&a)), "{ring:?}");
            assert_eq!(bytes.len(), ring.encoded_len());
            assert_eq!(ring.poly_from_bytes(&bytes).unwrap(), a);
        }
    }
}

#[test]
fn bytes_that_no_element_gives_are_refused() {
    let assert_refused = |ring: &Ring, bytes: &[u8]| {
        let error = ring.poly_from_bytes(bytes).unwrap_err();
        assert!(error.to_string().contains("is malformed"), "{error}");
    };
    for ring in rings(4) {
        let q = modulus(&ring);
        // Under a power of two, every field is a coefficient.
        for place in (0..4).filter(|_| q.magnitude().count_ones() > 1) {
            let mut coefficients = vec![BigInt::ZERO; 4];
            coefficients[place] = q.clone();
            assert_refused(&ring, &pack(&ring, &coefficients));
        }
    }
    for spare_bit in 2..8 {
        assert_refused(&ring(2, 17), &[0, 1 << spare_bit]);
    }
}
