//! Each form of the field against big integers, with limbs at their bounds.

use super::super::divide::invert;
use super::super::field::Field;
use super::super::radix25::{Radix25, width};
use super::super::radix51::Radix51;
use super::super::word::Word;
use super::super::{A24, GROUP, comb, ladder};
use super::*;
use num_bigint::BigUint;

fn p() -> BigUint {
    (BigUint::from(1u8) << 255) - 19u8
}

fn value(limbs: &[u64]) -> BigUint {
    let terms = limbs.iter().enumerate();
    let sum: BigUint = terms
        .map(|(i, &limb)| BigUint::from(limb) << (255 * i).div_ceil(limbs.len()))
        .sum();
    sum % p()
}

/// The limbs of a b, a^2, a24 a, 3 a b - 3 a^2 carried, and 3 a b carried.
#[inline(always)]
fn results<F: Field>(a: &[u64], b: &[u64]) -> Vec<Vec<u64>> {
    F::Word::out_of_line(
        #[inline(always)]
        || {
            let [mut x, mut y] = [F::splat(&Radix51::ZERO); 2];
            for i in 0..F::LIMBS {
                x.set_limb(i, Word::splat(a[i]));
                y.set_limb(i, Word::splat(b[i]));
            }
            let (product, square) = (x.mul(&y), x.square());
            let thrice = [
                product.add(&product).add(&product),
                square.add(&square).add(&square),
            ];
            let (difference, small) = (thrice[0].sub(&thrice[1]), x.mul_small(Word::splat(A24)));
            let mut all = Vec::new();
            for result in [
                product,
                square,
                small,
                difference.carry(),
                thrice[0].carry(),
            ] {
                let mut limbs = Vec::new();
                for i in 0..F::LIMBS {
                    let mut lanes = [0; GROUP];
                    result.limb(i).to_lanes(&mut lanes);
                    limbs.push(lanes[F::Word::LANES - 1]);
                }
                all.push(limbs);
            }
            all
        },
    )
}

/// `tight` is the largest limb of a factor, and `loose` of a product.
fn check_bounds<F: Field>(tight: impl Fn(usize) -> u64, loose: u64) {
    let mut random = Random::new(25519);
    for case in 0..effort().pick(8, 1000, 100_000) {
        let mut limb = |i| match if case < 1 { 0 } else { random.below(4u64) } {
            0 | 1 => tight(i),
            2 => 0,
            _ => random.below(tight(i)),
        };
        let [a, b] = [(); 2].map(|()| Vec::from_iter((0..F::LIMBS).map(&mut limb)));
        let (x, y, found) = (value(&a), value(&b), results::<F>(&a, &b));
        let expected = [
            &x * &y,
            &x * &x,
            &x * A24,
            3u8 * &x * (&y + p() - &x),
            3u8 * &x * &y,
        ];
        for (n, (limbs, expected)) in found.iter().zip(expected).enumerate() {
            assert_eq!(
                value(limbs),
                expected % p(),
                "result {n} of {a:x?} and {b:x?}"
            );
            for (i, &limb) in limbs.iter().enumerate() {
                assert!(
                    limb <= if n < 3 { loose } else { tight(i) },
                    "limb {i} of result {n}"
                );
                assert!(3 * loose <= F::bias(i));
            }
        }
    }
}

fn tight25(i: usize) -> u64 {
    (1 << width(i)) + (1 << 18)
}

#[test]
fn each_field_keeps_its_bounds() {
    check_bounds::<Radix51>(|_| (1 << 54) - 1, (1 << 51) + (1 << 25));
    check_bounds::<Radix25<u64>>(tight25, 1 << 59);
    #[cfg(has_sse)]
    for backend in Backend::available() {
        use super::super::ifma::Ifma;
        use crate::kernel::cpu::Isa;
        use crate::kernel::simd::{Avx2, Avx512, HalfAvx512};
        match backend.isa() {
            Isa::Portable => {}
            Isa::Avx2 => check_bounds::<Radix25<Avx2>>(tight25, 1 << 59),
            Isa::Avx512 => {
                check_bounds::<Ifma<HalfAvx512>>(|_| (1 << 51) + (1 << 18), 1 << 59);
                check_bounds::<Ifma<Avx512>>(|_| (1 << 51) + (1 << 18), 1 << 59);
            }
        }
    }
}

#[test]
fn the_field_of_32_bit_targets_matches_dalek() {
    for pair in random_strings(32, effort().pick(2, 40, 4000)).chunks(2) {
        let mut out = [Ratio::ZERO];
        ladder::ladders::<Radix25<u64>>(&mut out, &pair[..1], &pair[1..]);
        assert_eq!(out[0].encode(), oracle(pair[0], pair[1]));
        assert_eq!(
            comb::base::<Radix25<u64>>(&pair[0]).encode(),
            oracle(pair[0], NINE)
        );
    }
}

#[test]
fn inverses_and_encodings_are_exact() {
    let mut random = Random::new(612);
    let mut cases = Vec::from([[0; 5], [u64::MAX; 5], super::super::field::P]);
    for bit in (0..255).step_by(effort().pick(127, 1, 1)) {
        let power: [u64; 5] = table!(i => u64::from(i == bit / 51) << (bit % 51));
        cases.extend([power, power.map(|limb| limb ^ ((1 << 51) - 1))]);
    }
    // Around p, and around 2^255.
    cases.extend((1..40).map(|less| table!(i => (1 << 51) - if i == 0 { less } else { 1 })));
    cases.extend((0..effort().pick(2, 3000, 1_000_000)).map(|_| [(); 5].map(|()| random.word())));
    for limbs in cases {
        let (z, inverse) = (value(&limbs), value(&invert(&Radix51(limbs)).0));
        assert_eq!(BigUint::from_bytes_le(&Radix51(limbs).encode()), z);
        match z == BigUint::ZERO {
            true => assert_eq!(inverse, z),
            false => assert_eq!(z * inverse % p(), 1u8.into(), "{limbs:x?}"),
        }
    }
}
