//! Each kernel at each width, on every back end that this CPU runs, against 128-bit arithmetic.

use super::*;
use crate::kernel::cpu::Backend;
use std::{vec, vec::Vec};
use testdata::Random;

/// Primes that are 1 modulo 2^12: the largest for each width, and a small one.
const PRIMES: [(u64, Width); 6] = [
    (12289, Width::Bits16),
    (1073692673, Width::Bits32),
    (1125899906826241, Width::Bits52),
    (4611686018427322369, Width::Bits64),
    (12289, Width::Bits52),
    (12289, Width::Bits64),
];

fn row(values: &[u64], width: Width) -> Vec<Line> {
    let bytes = values
        .iter()
        .flat_map(|x| x.to_le_bytes().into_iter().take(width.bytes()));
    let mut row = vec![Line::default(); (values.len() * width.bytes()).div_ceil(64)];
    bytemuck::cast_slice_mut::<_, u8>(&mut row)
        .iter_mut()
        .zip(bytes)
        .for_each(|(out, byte)| *out = byte);
    row
}

fn values(row: &[Line], width: Width, count: usize) -> Vec<u64> {
    let lanes = bytemuck::cast_slice::<_, u8>(row)
        .chunks(width.bytes())
        .take(count);
    lanes
        .map(|lane| {
            lane.iter()
                .rev()
                .fold(0, |x, &byte| x << 8 | u64::from(byte))
        })
        .collect()
}

/// Half of them are extreme.
fn residues(random: &mut Random, largest: u64, count: usize) -> Vec<u64> {
    let pick = |_| [0, 1, largest - 1, largest, random.below(largest)][random.below(8usize).min(4)];
    (0..count).map(pick).collect()
}

/// The primes, and the least and largest moduli of each width.
fn moduli() -> impl Iterator<Item = (u64, Width)> {
    let extremes = [Width::Bits16, Width::Bits32, Width::Bits52, Width::Bits64].map(|width| {
        let limit = 1 << (width as u32 - 2);
        [
            (2, width),
            (3, width),
            (limit / 2, width),
            (limit - 1, width),
        ]
    });
    PRIMES.into_iter().chain(extremes.into_iter().flatten())
}

#[test]
fn lanewise_kernels_are_exact() {
    let mut random = Random::new(8);
    for (q, width) in moduli() {
        let count = testdata::effort().pick(64, 1024, 1 << 16);
        let [a, b, c] = [(); 3].map(|()| residues(&mut random, q - 1, count));
        let any = residues(&mut random, u64::MAX >> (64 - width as u32), count);
        for backend in Backend::available() {
            let modulus = Modulus::on(Kernels::of(backend), q, width);
            let check = |kernel: &dyn Fn(&mut [Line]), exact: &dyn Fn(u128, usize) -> u128| {
                let mut out = row(&a, width);
                kernel(&mut out);
                let expected: Vec<_> = (0..count)
                    .map(|i| (exact(a[i].into(), i) % u128::from(q)) as u64)
                    .collect();
                assert_eq!(
                    values(&out, width, count),
                    expected,
                    "{backend:?}, {q}, {width:?}"
                );
            };
            let (b_row, c_row, any_row) = (row(&b, width), row(&c, width), row(&any, width));
            let (b, c) = (|i: usize| u128::from(b[i]), |i: usize| u128::from(c[i]));
            check(&|a| modulus.add(a, &b_row), &|a, i| a + b(i));
            check(&|a| modulus.subtract(a, &b_row), &|a, i| {
                a + u128::from(q) - b(i)
            });
            check(&|out| modulus.add_into(out, &b_row, &c_row), &|_, i| {
                b(i) + c(i)
            });
            check(
                &|out| modulus.subtract_into(out, &b_row, &c_row),
                &|_, i| b(i) + u128::from(q) - c(i),
            );
            for w in [0, 1, q - 1, random.below(q)] {
                let (factor, w) = (modulus.factor(w), u128::from(w));
                check(&|a| modulus.scale(a, factor, q - 1), &|a, _| {
                    a * w + u128::from(q - 1)
                });
                check(&|a| modulus.add_scaled(a, &any_row, factor), &|a, i| {
                    a + u128::from(any[i]) * w
                });
            }
            let negated: Vec<_> = (0..count).map(|i| -(b(i) as i64)).collect();
            check(&|a| modulus.lift(a, &negated), &|_, i| u128::from(q) - b(i));
            if q % 2 == 1 {
                check(&|a| modulus.multiply(a, &b_row), &|a, i| a * b(i));
                check(&|a| modulus.add_product(a, &b_row, &c_row), &|a, i| {
                    a + b(i) * c(i)
                });
            }
        }
    }
}

#[test]
fn scaled_differences_are_exact_up_to_the_full_width() {
    let (mut random, count) = (Random::new(10), testdata::effort().pick(64, 1024, 1 << 16));
    for (q, width) in moduli() {
        // With the larger offset, the difference ranges from 0 to the most that the width holds.
        for offset in [q, (u64::MAX >> (64 - width as u32)) - (q - 1)] {
            let [mut a, mut b] =
                [q - 1, offset].map(|largest| residues(&mut random, largest, count));
            (a[0], b[0], a[1], b[1]) = (0, offset, q - 1, 0);
            for w in [0, 1, q - 1, random.below(q)] {
                let exact =
                    |i: usize| u128::from(a[i] + offset - b[i]) * u128::from(w) % u128::from(q);
                let expected = Vec::from_iter((0..count).map(|i| exact(i) as u64));
                for backend in Backend::available() {
                    let modulus = Modulus::on(Kernels::of(backend), q, width);
                    let mut out = row(&vec![q - 1; count], width);
                    let rows = [&row(&a, width)[..], &row(&b, width)];
                    modulus.scale_difference(&mut out, rows, offset, modulus.factor(w));
                    assert_eq!(
                        values(&out, width, count),
                        expected,
                        "{backend:?}, {q}, {width:?}, {offset}, {w}"
                    );
                }
            }
        }
    }
}

#[test]
fn sums_of_products_are_exact_at_any_length() {
    let mut random = Random::new(11);
    for (q, width) in moduli() {
        // Two lines of sums, from factors whose terms are two and three lines apart.
        let (lanes, strides, most) = (64 / width.bytes(), [2, 3], 2051);
        let start = residues(&mut random, q - 1, 2 * lanes);
        let mixed = strides.map(|stride| residues(&mut random, q - 1, most * stride * lanes));
        let largest = strides.map(|stride| vec![q - 1; most * stride * lanes]);
        for factors in [mixed, largest] {
            let rows = factors.each_ref().map(|factor| row(factor, width));
            let [a, b] = [0, 1].map(|side| Terms {
                lines: &rows[side],
                stride: strides[side],
            });
            let (mut expected, mut done) = (start.clone(), 0);
            for count in (0..=18).chain([31, 32, 33, 2047, 2048, 2049, most]) {
                for (term, i) in
                    (done..count).flat_map(|term| (0..2 * lanes).map(move |i| (term, i)))
                {
                    let lane =
                        |side: usize| u128::from(factors[side][term * strides[side] * lanes + i]);
                    expected[i] =
                        ((u128::from(expected[i]) + lane(0) * lane(1)) % u128::from(q)) as u64;
                }
                done = count;
                for backend in Backend::available() {
                    let mut sum = row(&start, width);
                    Modulus::on(Kernels::of(backend), q, width).dot(&mut sum, &a, &b, count);
                    assert_eq!(
                        values(&sum, width, 2 * lanes),
                        expected,
                        "{backend:?}, {q}, {width:?}, {count} terms"
                    );
                }
            }
        }
    }
}

/// Small moduli reduce so seldom that only terms which share a row can fill their sums.
#[test]
fn sums_of_the_largest_products_do_not_overflow() {
    let every_size = (2..=62)
        .map(|bits| (1 << bits) - 1)
        .map(|q| (q, Width::of(q).unwrap()));
    for (q, width) in every_size {
        let lanes = 64 / width.bytes();
        let largest = row(&vec![q - 1; lanes], width);
        let terms = Terms {
            lines: &largest,
            stride: 0,
        };
        for backend in Backend::available() {
            let (modulus, mut sum) = (Modulus::on(Kernels::of(backend), q, width), largest.clone());
            let count = (2 * modulus.lazy_terms + 1)
                .clamp(4099, testdata::effort().pick(4099, 1 << 16, 1 << 22));
            modulus.dot(&mut sum, &terms, &terms, count);
            // The sum starts at -1, and each term is 1.
            let expected = vec![(count as u64 - 1) % q; lanes];
            assert_eq!(values(&sum, width, lanes), expected, "{backend:?}, {q}");
        }
    }
}

#[test]
fn transforms_multiply_negacyclically_at_every_size() {
    let mut random = Random::new(9);
    // The SVE paper's prime, and those that bring lazy butterflies nearest to 2^16.
    let narrow = [7681, 15361, 16001, 16193].map(|q| (q, Width::Bits16));
    for (q, width) in PRIMES.into_iter().chain(narrow) {
        for n in (1..=(q - 1).trailing_zeros().min(12) - 1).map(|bits| 1 << bits) {
            // A dense row times one with three terms, so that the exact product is quick.
            let a = if n % 3 == 1 {
                vec![q - 1; n]
            } else {
                residues(&mut random, q - 1, n)
            };
            let mut b = vec![0; n];
            for place in [0, random.below(n), n - 1] {
                b[place] = random.below(q);
            }
            let mut expected = vec![0; n];
            for (j, i) in (0..n)
                .filter(|&j| b[j] != 0)
                .flat_map(|j| (0..n).map(move |i| (j, i)))
            {
                let term = (u128::from(a[i]) * u128::from(b[j]) % u128::from(q)) as u64;
                let slot = &mut expected[(i + j) % n];
                *slot = (*slot + if i + j < n { term } else { q - term }) % q;
            }
            for backend in Backend::available() {
                let plan = Plan::on(backend, n, q, width);
                let (mut a_hat, mut b_hat) = (row(&a, width), row(&a, width));
                plan.forward(&mut a_hat, None);
                assert!(values(&a_hat, width, n).iter().all(|&x| x < q));
                plan.inverse(&mut b_hat, Some(&a_hat));
                assert_eq!(values(&b_hat, width, n), a);

                plan.forward(&mut b_hat, Some(&row(&b, width)));
                plan.modulus.multiply(&mut a_hat, &b_hat);
                plan.inverse(&mut a_hat, None);
                assert_eq!(
                    values(&a_hat, width, n),
                    expected,
                    "{backend:?}, {n}, {q}, {width:?}"
                );
            }
        }
    }
}
