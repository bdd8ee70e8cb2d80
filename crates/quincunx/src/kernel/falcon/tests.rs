use super::*;
use crate::kernel::cpu::Backend;
use crate::kernel::reals::{self, Fft};
use num_bigint::BigInt;
use reference::falcon::{encoding::compress, ring};
use std::{vec, vec::Vec};
use testdata::Random;

fn widen(values: &[i16]) -> Vec<i64> {
    values.iter().map(|&x| x.into()).collect()
}

#[test]
fn products_and_inverses_modulo_q_are_right_at_extreme_inputs() {
    let mut random = Random::new(7);
    for n in [512, 1024] {
        let mixed: Vec<i16> = (0..n)
            .map(|_| random.below(32767u16) as i16 - 16383)
            .collect();
        let pairs = [
            (&mixed, vec![16383; n]),
            (&mixed, mixed.clone()),
            (&vec![-16383; n], vec![16383; n]),
        ];
        for (a, b) in &pairs[..testdata::effort().pick(1, 3, 3)] {
            let expected = ring::center(&ring::multiply(&widen(a), &widen(b)));
            for kernels in Backend::available().map(Kernels::of) {
                let (mut a, mut b, mut inverse) = (a.to_vec(), b.clone(), vec![0; n]);
                kernels.ntt(&mut a);
                kernels.ntt(&mut b);
                kernels.invert(&mut inverse, &b);
                kernels.multiply(&mut a, &b);
                kernels.inverse_ntt(&mut a);
                assert_eq!(widen(&a), expected);
                assert_eq!(
                    kernels.squared_norm(&a) as i64,
                    ring::squared_norm(&expected)
                );
                kernels.multiply(&mut inverse, &b);
                kernels.centre(&mut inverse);
                assert!(
                    inverse
                        .iter()
                        .zip(&b)
                        .all(|(&one, b)| one == i16::from(b % Q != 0))
                );
            }
        }
    }
}

#[test]
fn every_value_is_centred() {
    let all: Vec<i16> = (i16::MIN..=i16::MAX).collect();
    let expected = ring::center(&widen(&all));
    for kernels in Backend::available().map(Kernels::of) {
        let (mut values, mut differences) = (all.clone(), vec![0; all.len()]);
        kernels.centre(&mut values);
        kernels.subtract_from(&mut differences, &all);
        assert_eq!(
            (widen(&values), widen(&differences)),
            (expected.clone(), expected.clone())
        );
    }
}

#[test]
fn decompression_reads_runs_of_every_length() {
    let values: Vec<i64> = (0..512).map(|i| (i * i * 37 % 4095) - 2047).collect();
    let bits = compress(&values);
    let byte = |bits: &[bool]| {
        bits.iter()
            .enumerate()
            .map(|(i, &bit)| u8::from(bit) << (7 - i))
            .sum()
    };
    let bytes: Vec<u8> = bits.chunks(8).map(byte).collect();
    for kernels in Backend::available().map(Kernels::of) {
        let mut out = [0; 512];
        assert_eq!(kernels.decompress(&mut out, &bytes), Ok(bits.len()));
        assert_eq!(widen(&out), values);
        assert!(
            kernels
                .decompress(&mut out, &bytes[..bytes.len() - 1])
                .is_err()
        );
        assert!(kernels.decompress(&mut out, &[0; 40]).is_err());
    }
}

#[test]
fn the_primes_are_prime() {
    for p in PRIMES {
        assert!((3..46341).step_by(2).all(|divisor| p % divisor != 0) && p % 2048 == 1);
    }
}

#[test]
fn residues_lift_and_recombine_as_integers_do() {
    const N: usize = 8;
    let (mut random, twiddles) = (Random::new(8), Twiddles::new());
    let mut draw =
        |n| Vec::from_iter((0..n).map(|_| random.below((1u32 << 31) - 1) as i32 - ((1 << 30) - 1)));
    let (f, g) = (draw(N), draw(N));
    let product = |a: &[BigInt], b: &[BigInt]| -> Vec<BigInt> {
        let term = |k: usize, i: usize| &a[i] * &b[(N + k - i) % N] * if i > k { -1 } else { 1 };
        (0..N).map(|k| (0..N).map(|i| term(k, i)).sum()).collect()
    };
    let at =
        |a: &[i32], x: i32| Vec::from_iter((0..N).map(|i| BigInt::from(a[i] * x.pow(i as u32))));
    let expected = product(
        &product(&at(&f, 1), &at(&f, -1)),
        &product(&at(&f, -1), &at(&g, -1)),
    );
    for kernels in Backend::available().map(Kernels::of) {
        let [f, g] = [&f, &g].map(|terms| {
            let mut rows = vec![0; 16 * N];
            kernels.residue_add_scale(&mut rows, terms, &TO_MONTGOMERY);
            kernels.residue_ntt(&mut rows, &twiddles);
            rows
        });
        let (mut norm, mut rows) = (vec![0; 8 * N], vec![0; 16 * N]);
        kernels.residue_norm(&mut norm, &f);
        kernels.residue_lift(&mut rows, &norm, &f, &g);
        kernels.residue_inverse_ntt(&mut rows, &twiddles);
        kernels.residue_add_scale(&mut rows, &[0; N], &Recombination::factor(N));
        for (row, expected) in rows.as_chunks().0.iter().zip(&expected) {
            assert_eq!(
                BigInt::from(Recombination::new(0).bits(row) as i128),
                *expected
            );
        }
    }
}

#[test]
fn a_split_spectrum_is_the_spectra_of_the_halves_on_every_back_end() {
    let (mut random, turns) = (Random::new(9), Turns::new());
    let f: Vec<f64> = (0..256)
        .map(|_| f64::from(random.below(2001u16)) - 1000.0)
        .collect();
    let results = Vec::from_iter(Backend::available().map(|backend| {
        let spectrum = |f: &[f64]| {
            let mut values = vec![0.0; f.len()];
            reals::Kernels::of(backend).fft(&Fft::new(f.len()), &mut values, f);
            reals::Kernels::of(backend).reorder(&mut values, true);
            values
        };
        let close = |a: &[f64], b: &[f64]| a.iter().zip(b).all(|(a, b)| (a - b).abs() < 1e-8);
        let (whole, mut even, mut odd, mut merged) =
            (spectrum(&f), [0.0; 128], [0.0; 128], [0.0; 256]);
        Kernels::of(backend).split(&mut even, &mut odd, &whole, turns.of(64));
        assert!(close(
            &even,
            &spectrum(&Vec::from_iter(f.iter().copied().step_by(2)))
        ));
        assert!(close(
            &odd,
            &spectrum(&Vec::from_iter(f[1..].iter().copied().step_by(2)))
        ));
        Kernels::of(backend).merge(&mut merged, &even, &[0.0; 128], &odd, turns.of(64));
        assert!(close(&merged, &whole));
        merged
    }));
    assert!(results.iter().all(|merged| *merged == results[0]));
}
