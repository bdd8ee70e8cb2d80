//! Each kernel against the reference, on every back end, at random and extreme inputs.

use super::*;
use crate::kernel::cpu::Backend;
use reference::ntru_prime::{encoding, ring};
use std::{vec, vec::Vec};
use testdata::{Random, effort};

fn poly<const K: usize>(values: &[i32]) -> Poly<K> {
    let mut poly = Poly::ZERO;
    poly.iter_mut()
        .zip(values)
        .for_each(|(out, &x)| *out = x as i16);
    poly
}

fn assert_same<const K: usize>(actual: &Poly<K>, expected: &[i32], what: &str) {
    assert!(
        actual[..] == poly::<K>(expected)[..],
        "{what}, p = {}",
        expected.len()
    );
}

fn centred(random: &mut Random, p: usize, m: i32) -> Vec<i32> {
    (0..p)
        .map(|_| random.below(m as u64) as i32 - m / 2)
        .collect()
}

fn tables() -> impl Iterator<Item = &'static Kernels> {
    Backend::available().map(Kernels::of)
}

/// The sets with the largest modulus for each number of blocks, and then the others.
macro_rules! for_each_set {
    ($check:ident) => {
        $check::<3>(653, 4621);
        if effort().pick(false, true, true) {
            $check::<3>(761, 4591);
            $check::<4>(857, 5167);
            $check::<4>(953, 6343);
            $check::<4>(1013, 7177);
            $check::<5>(1277, 7879);
        }
    };
}

#[test]
fn products_match_the_schoolbook() {
    fn check<const K: usize>(p: usize, q: i32) {
        let (mut random, field) = (Random::new(p as u64), Field::new(p, q.into()));
        let signs = |random: &mut Random, size: i32| {
            (0..p)
                .map(|_| size - 2 * size * random.below(2i32))
                .collect()
        };
        let cases: [(Vec<i32>, Vec<i32>); 4] = [
            (vec![q / 2; p], vec![1; p]),
            (centred(&mut random, p, q), centred(&mut random, p, 3)),
            (vec![q / 2; p], vec![-1; p]),
            (signs(&mut random, q / 2), signs(&mut random, 1)),
        ];
        for (big, small) in &cases[..effort().pick(1, 4, 4)] {
            let trits = ring::scale(big, 1, 3);
            let expected = (
                ring::multiply(big, small, q),
                ring::multiply(&trits, small, 3),
            );
            for kernels in tables() {
                let (mut out, mut scratch) = (Poly::<K>::ZERO, Scratch::ZERO);
                let (big, small, trits) = (poly(big), poly(small), poly(&trits));
                let mut transform = Transform::ZERO;
                kernels.transform(&mut transform, &small);
                let (plain, transformed) = (Operand::Plain(&big), Operand::Transformed(&transform));
                for factors in [[plain, transformed], [transformed, plain]] {
                    kernels.multiply(&mut out, factors, &mut scratch, &field);
                    assert_same(&out, &expected.0, "R/q");
                }
                kernels.triple_mod_3(&mut out, &field);
                assert_same(
                    &out,
                    &ring::scale(&ring::scale(&expected.0, 3, q), 1, 3),
                    "3 x mod 3",
                );

                let factors = [&trits, &small].map(Operand::Plain);
                kernels.multiply_small(&mut out, factors, &mut scratch, p);
                assert_same(&out, &expected.1, "R/3");
            }
        }
    }
    for_each_set!(check);
}

/// Sparse inputs make long runs of steps without a swap, and swaps in the second step of a pass.
#[test]
fn inverses_match_euclid() {
    fn check<const K: usize>(p: usize, q: i32) {
        let (mut random, field) = (Random::new(p as u64), Field::new(p, q.into()));
        let sparse = |places: &[usize]| (0..p).map(|i| places.contains(&i).into()).collect();
        let cases: [Vec<i32>; 6] = [
            centred(&mut random, p, 3),
            sparse(&[0]),
            sparse(&[p - 1]),
            sparse(&[1, p / 2]),
            sparse(&[0, 2, 7]),
            vec![-1; p],
        ];
        for small in &cases {
            let expected = (
                ring::invert(&ring::scale(small, 3, q), q).unwrap(),
                ring::invert(small, 3),
            );
            for kernels in tables() {
                let mut out = Poly::<K>::ZERO;
                kernels.invert_triple(&mut out, &poly::<K>(small), &field);
                assert_same(&out, &expected.0, "R/q");
                assert_eq!(
                    kernels.invert_small(&mut out, &poly::<K>(small)[..p]),
                    expected.1.is_some()
                );
                expected
                    .1
                    .iter()
                    .for_each(|inverse| assert_same(&out, inverse, "R/3"));
            }
        }
    }
    // Emulators have time for a toy field only; the vectors cover the real ones there.
    check::<3>(5, 4591);
    if effort().pick(false, true, true) {
        for_each_set!(check);
    }
}

/// Modulo 3, x^13 - x - 1 has factors, so some of these have no inverse.
#[test]
fn a_common_factor_is_found() {
    let (mut random, mut refused) = (Random::new(3), 0);
    for p in [9, 13, 17, 21] {
        for _ in 0..effort().pick(20, 200, 200) {
            let small = centred(&mut random, p, 3);
            let expected = ring::invert(&small, 3);
            refused += usize::from(expected.is_none());
            for kernels in tables() {
                let mut out = Poly::<3>::ZERO;
                assert_eq!(
                    kernels.invert_small(&mut out, &poly::<3>(&small)[..p]),
                    expected.is_some()
                );
                expected
                    .iter()
                    .for_each(|inverse| assert_same(&out, inverse, "R/3"));
            }
        }
    }
    assert!(refused > 0);
}

#[test]
fn encodings_match_the_recursion() {
    fn check<const K: usize>(p: usize, q: i32) {
        let mut random = Random::new(p as u64);
        for is_rounded in [false, true] {
            let plan = Encoding::new(p, q as u32, is_rounded);
            let (mut out, mut bytes) = (Poly::<K>::ZERO, vec![0; plan.len]);
            for values in [centred(&mut random, p, q), vec![q / 2; p], vec![-q / 2; p]] {
                let expected = match is_rounded {
                    true => encoding::encode_rounded(&ring::round(&values), q),
                    false => encoding::encode_field(&values, q),
                };
                for kernels in tables() {
                    kernels.encode(&mut bytes, &mut poly::<K>(&values), &plan);
                    assert_eq!(bytes, expected);
                }
            }
            for bytes in [random.bytes(plan.len), vec![0xff; plan.len], bytes] {
                let decode = if is_rounded {
                    encoding::decode_rounded
                } else {
                    encoding::decode_field
                };
                let expected = decode(&bytes, p, q);
                for kernels in tables() {
                    kernels.decode(&mut out, &bytes, &plan);
                    assert_same(&out, &expected, "Decode");
                }
            }
        }
    }
    for_each_set!(check);
}

#[test]
fn reductions_are_exact_on_their_domains() {
    for q in [4591, 4621, 5167, 6343, 7177, 7681, 7879]
        .into_iter()
        .take(effort().pick(1, 7, 7))
    {
        let modulus = field::Modulus::new(q.into());
        for x in -(1 << 14) + 1..1 << 14 {
            assert_eq!(i32::from(modulus.freeze(x)), ring::centre(x.into(), q));
            assert_eq!(i32::from(field::freeze_mod_3(x)), ring::centre(x.into(), 3));
        }
    }
    for prime in &primes::PRIMES {
        assert!((i16::MIN..=i16::MAX).all(|x| prime.modulus.reduce(x).abs() <= 5683));
    }
}

#[test]
fn small_codes_decode_and_the_unused_one_is_zero() {
    for p in [653usize, 761, 857, 953, 1013, 1277] {
        // The longest set holds every value of a byte.
        let bytes: Vec<u8> = (0..p.div_ceil(4)).map(|i| (255 + 91 * i) as u8).collect();
        let value = |i: usize| [-1, 0, 1, 0][usize::from(bytes[i / 4] >> (i % 4 * 2) & 3)];
        let mut expected: Vec<i16> = (0..p).map(value).collect();
        expected.resize(p.next_multiple_of(256), 0);
        for kernels in tables() {
            let mut out = vec![99; expected.len()];
            kernels.decode_small(&mut out, &bytes);
            assert_eq!(out, expected, "p = {p}");
        }
    }
}
