//! Digits of matrices, and high and low parts.

use num_bigint::BigInt;
use quincunx::Matrix;
use reference::ring::{center, reduce};
use testdata::{Random, effort};

use crate::support::*;

#[test]
fn digits_are_small_and_add_up() {
    let random = &mut Random::new(1);
    let tight = [2, 9, 16, 27, 1000].map(|q| ring(4, q));
    for ring in [&tight[..], &rings(1), &rings(4)]
        .concat()
        .into_iter()
        .step_by(effort().pick(13, 1, 1))
    {
        for base in [2, 3, 4, 10, 1 << 13, 1 << 32] {
            if base < 10 && ring.modulus().bits() > 200 {
                continue;
            }
            let (g, m) = (
                Matrix::gadget(&ring, 2, base).unwrap(),
                edgy_matrix(&ring, (3, 2), random).transpose(),
            );
            let [unsigned, signed] =
                [false, true].map(|is_signed| m.decompose(base, is_signed).unwrap());
            assert!(
                entries(&unsigned)
                    .concat()
                    .iter()
                    .all(|digit| *digit < base.into())
            );
            assert!(
                signed.max_norm() <= base.div_ceil(2).into(),
                "{base} in {ring:?}"
            );
            for (digits, is_signed) in [(unsigned, false), (signed, true)] {
                assert_eq!((&g * &digits).as_ref(), Ok(&m), "{base} in {ring:?}");
                let a = digits.transpose();
                assert_eq!(a.mul_decomposed(&m, base, is_signed), &a * &digits);
            }
        }
    }
}

#[test]
fn a_product_with_digits_spans_blocks_of_columns() {
    let ring = friendly(effort().pick(16, 1024, 1024), &[50]);
    let (rng, uniform) = (
        &mut quincunx::Rng::from_seed(&[1; 32]),
        quincunx::ring::Distribution::Uniform,
    );
    let b = Matrix::sample(&ring, (2, 23), uniform, rng).unwrap();
    assert_eq!(
        Matrix::gadget(&ring, 2, 2)
            .unwrap()
            .mul_decomposed(&b, 2, true),
        Ok(b)
    );
}

#[test]
fn digits_by_primes_are_centered_residues_and_add_up() {
    let (ring, random) = (friendly(4, &[30, 40, 50, 55, 62]), &mut Random::new(2));
    let (wider, m) = (
        friendly(4, &[30, 40, 45, 50, 55, 62]),
        edgy_matrix(&ring, (2, 2), random),
    );
    for size in [1, 2, 5, 9] {
        let digits = m.prime_digits(size, &wider).unwrap();
        assert_eq!(
            Matrix::prime_gadget(&ring, 2, size).unwrap() * digits.lift(&ring),
            Ok(m.clone())
        );
        let groups = Vec::from_iter(
            ring.primes()
                .chunks(size)
                .map(|group| group.iter().product::<BigInt>()),
        );
        for (t, q) in groups.iter().enumerate() {
            let expected = center(&reduce(values(&m.entry(1, 0).unwrap()), q), q);
            assert_is(
                &digits.entry(groups.len() + t, 0).unwrap(),
                &reduce(expected, &modulus(&wider)),
            );
        }
    }
    assert!(m.prime_digits(0, &ring).is_err() && m.prime_digits(1, &self::ring(4, 1000)).is_err());
}

/// FIPS 204, Algorithms 35 and 36.
#[test]
fn high_and_low_parts_follow_ml_dsa() {
    let random = &mut Random::new(3);
    for (ring, alpha) in [
        (ring(64, 8380417), 1u64 << 13),
        (ring(64, 8380417), 523776),
        (ring(64, 13), 3),
        (ring(4, 2), 2),
        (friendly(64, &[50, 50]), 1 << 7),
    ] {
        let (q, m) = (modulus(&ring), edgy_matrix(&ring, 3, random));
        for wraps in [false, true] {
            if wraps && (&q - 1) % alpha != 0.into() {
                assert!(m.high_low(alpha, true).is_err());
                continue;
            }
            let [high, low] = m
                .high_low(alpha, wraps)
                .unwrap()
                .map(|part| entries(&part).concat());
            for (i, r) in entries(&m).concat().into_iter().enumerate() {
                let r0 = center(&[&r % alpha], &alpha.into()).remove(0);
                let expected = match wraps && &r - &r0 == &q - 1 {
                    true => [0.into(), r0 - 1],
                    false => [(&r - &r0) / alpha, r0],
                };
                assert_eq!(
                    [&high[i], &low[i]].map(Clone::clone)[..],
                    reduce(expected, &q)
                );
            }
        }
    }
}
