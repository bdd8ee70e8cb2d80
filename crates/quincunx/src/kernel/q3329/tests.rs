//! Each kernel's contract, on every back end that this CPU runs, against `crates/reference`.

use super::*;
use crate::kernel::cpu::Backend;
use core::array::from_fn;
use reference::ml_kem as spec;
use std::{vec, vec::Vec};
use testdata::Random;

fn tables() -> impl Iterator<Item = &'static Kernels> {
    Backend::available().map(Kernels::of)
}

fn residues(coefficients: &[i16; 256]) -> spec::Poly {
    coefficients.map(|x| x.rem_euclid(Q) as u32)
}

fn exactly(coefficients: &[i16; 256]) -> spec::Poly {
    coefficients.map(|x| x as u32)
}

/// Square waves between `low` and `high` at each period, random signs, and random values.
fn inputs(low: i16, high: i16) -> Vec<[i16; 256]> {
    let mut random = Random::new(4);
    let mut inputs = Vec::new();
    for bit in 0..=8 {
        inputs.push(from_fn(|i| [low, high][i >> bit & 1]));
        inputs.push(from_fn(|i| [high, low][i >> bit & 1]));
    }
    for _ in 0..testdata::effort().pick(3, 40, 2000) {
        inputs.push(from_fn(|_| [low, high][random.below(2usize)]));
        inputs.push(from_fn(|_| low + random.below(high - low + 1)));
    }
    inputs
}

#[test]
fn ntt_matches_the_reference() {
    for input in inputs(1 - Q, Q - 1) {
        let expected = spec::ntt(&residues(&input));
        for kernels in tables() {
            let (mut out, mut fused, mut apart) = (NttPoly::ZERO, Factor::ZERO, Factor::ZERO);
            kernels.ntt(&mut out, &Poly(input));
            assert_eq!(exactly(&out.0), expected);

            kernels.ntt_factor(&mut fused, &Poly(input));
            kernels.factor(&mut apart, &out);
            for (fused, apart) in [
                (fused.straight, apart.straight),
                (fused.crossed, apart.crossed),
            ] {
                assert_eq!(residues(&fused), residues(&apart));
                assert!(fused.iter().all(|&x| i32::from(x).abs() < FACTOR_BOUND));
            }
        }
    }
}

/// `cargo xtask bounds` shows that a transform is linear, and a product linear on each side and
/// within its pair. So these decide every input.
#[test]
fn transforms_and_products_of_the_unit_vectors() {
    let unit = |place: usize| from_fn(|i| i16::from(i == place));
    for place in (0..256).step_by(testdata::effort().pick(85, 1, 1)) {
        for (a, b) in [place, place ^ 1].map(|other| (unit(place), unit(other))) {
            let transformed = spec::ntt(&exactly(&a));
            let product = spec::multiply_ntts(&exactly(&a), &exactly(&b));
            let inverse = spec::inverse_ntt(&product);
            for kernels in tables() {
                let (mut out, mut sum) = (NttPoly::ZERO, NttPoly::ZERO);
                let (mut factor, mut poly) = (Factor::ZERO, Poly::ZERO);
                kernels.ntt(&mut out, &Poly(a));
                kernels.factor(&mut factor, &NttPoly(b));
                kernels.add_inner_product(&mut sum, &[NttPoly(a)], &[factor]);
                kernels.inverse_inner_product(&mut poly, &[NttPoly(a)], &[factor]);
                assert_eq!([exactly(&out.0), exactly(&sum.0)], [transformed, product]);
                assert_eq!(residues(&poly.0), inverse);
            }
        }
    }
}

#[test]
fn inner_products_match_the_reference() {
    let inputs = inputs(0, Q - 1);
    for (n, (a, b)) in inputs
        .iter()
        .zip(inputs.iter().rev())
        .chain(inputs.iter().zip(&inputs))
        .enumerate()
    {
        let rank = 4 - n % 4;
        let product = spec::multiply_ntts(&residues(a), &residues(b));
        let expected = (0..rank).fold([0; 256], |sum, _| spec::add(&sum, &product));
        for kernels in tables() {
            let (row, mut column) = (vec![NttPoly(*a); rank], vec![Factor::ZERO; rank]);
            for factor in &mut column {
                kernels.factor(factor, &NttPoly(*b));
            }
            let (mut sum, mut inverse) = (NttPoly(*b), Poly::ZERO);
            kernels.add_inner_product(&mut sum, &row, &column);
            assert_eq!(exactly(&sum.0), spec::add(&expected, &residues(b)));
            kernels.inverse_inner_product(&mut inverse, &row, &column);
            assert_eq!(residues(&inverse.0), spec::inverse_ntt(&expected));
            assert!(
                inverse
                    .0
                    .iter()
                    .all(|&x| i32::from(x).abs() < INVERSE_BOUND)
            );
        }
    }
}

/// Constant inputs make every sum of the inverse NTT as large as it can be.
#[test]
fn the_inverse_ntt_has_room_for_the_largest_factors() {
    let limit = FACTOR_BOUND as i16 - 1;
    for a in (0..Q).rev().step_by(testdata::effort().pick(97, 7, 1)) {
        for b in [limit, -limit] {
            let column = [Factor {
                straight: [b; 256],
                crossed: [b; 256],
            }; 4];
            for kernels in tables() {
                let (mut sum, mut inverse) = (NttPoly::ZERO, Poly::ZERO);
                kernels.add_inner_product(&mut sum, &[NttPoly([a; 256]); 4], &column);
                kernels.inverse_inner_product(&mut inverse, &[NttPoly([a; 256]); 4], &column);
                // A constant transform is that of a polynomial of degree one.
                let expected = from_fn(|i| if i < 2 { sum.0[i] as u32 } else { 0 });
                assert_eq!(residues(&inverse.0), expected);
                // 2^9 is the factor's scale.
                let exact = 8 * i64::from(a) * i64::from(b);
                assert_eq!((i64::from(sum.0[0]) * 512 - exact) % i64::from(Q), 0);
            }
        }
    }
}

/// This also exhausts the Barrett reduction, which compression starts with.
#[test]
fn compression_is_exact_for_every_16_bit_input() {
    for d in [1, 4, 5, 10, 11] {
        for first in (i16::MIN..=i16::MAX).step_by(256) {
            let input = from_fn(|i| first + (i * 91 % 256) as i16);
            let expected = spec::byte_encode(&residues(&input).map(|x| spec::compress(x, d)), d);
            for kernels in tables() {
                let mut out = vec![0xa5; 32 * d];
                kernels.compress(&mut out, &Poly(input));
                assert_eq!(out, expected, "d = {d}");
            }
        }
    }
}

#[test]
fn decompression_is_exact_for_every_input() {
    let mut random = Random::new(5);
    for d in [1, 4, 5, 10, 11] {
        let counting =
            (0..8).map(|n| spec::byte_encode(&from_fn(|i| (256 * n + i as u32) % (1 << d)), d));
        let noise = (0..8).map(|_| random.bytes(32 * d));
        for bytes in counting.chain(noise).chain([vec![0xff; 32 * d]]) {
            let expected = spec::byte_decode(&bytes, d).map(|y| spec::decompress(y, d));
            for kernels in tables() {
                let mut out = Poly::ZERO;
                kernels.decompress(&mut out, &bytes);
                assert_eq!(exactly(&out.0), expected, "d = {d}");
            }
        }
    }
}

#[test]
fn encoding_round_trips_and_refuses_each_value_out_of_range() {
    for kernels in tables() {
        let (mut bytes, mut decoded) = ([0; ENCODED_LEN], NttPoly::ZERO);
        for input in inputs(0, Q - 1) {
            kernels.encode(&mut bytes, &NttPoly(input));
            assert_eq!(bytes[..], spec::byte_encode(&residues(&input), 12));
            assert!(kernels.decode(&mut decoded, &bytes));
            assert_eq!(decoded.0, input);
        }
        for value in 0..4096 {
            let mut poly = NttPoly::ZERO;
            poly.0[value as usize % 256] = value;
            kernels.encode(&mut bytes, &poly);
            assert_eq!(kernels.decode(&mut decoded, &bytes), value < Q);
        }
    }
}

#[test]
fn binomial_noise_matches_the_reference() {
    let mut random = Random::new(6);
    for eta in [2, 3] {
        let counting = spec::byte_encode(&from_fn(|i| i as u32 % (1 << (2 * eta))), 2 * eta);
        let noise = (0..20).map(|_| random.bytes(64 * eta));
        for bytes in noise.chain([counting, vec![0; 64 * eta], vec![0xff; 64 * eta]]) {
            let expected = spec::sample_poly_cbd(&bytes, eta);
            for kernels in tables() {
                let mut out = Poly([77; 256]);
                kernels.sample_cbd(&mut out, &bytes);
                assert_eq!(residues(&out.0), expected);
                assert!(out.0.iter().all(|x| x.abs() <= eta as i16));
                kernels.add_cbd(&mut out, &bytes);
                assert_eq!(residues(&out.0), spec::add(&expected, &expected));
            }
        }
    }
}

#[test]
fn uniform_sampling_keeps_stream_order_at_any_rejection_rate() {
    let mut random = Random::new(7);
    for rejected_percent in (0..=100).chain([19; 100]) {
        let mut candidate = |_| match (random.below(100) < rejected_percent, random.below(4)) {
            (true, 0) => Q,
            (true, _) => Q + random.below(4096 - Q),
            (false, 0) => Q - 1,
            (false, _) => random.below(Q),
        };
        let mut stream = [[0; ENCODED_LEN]; 2];
        for half in &mut stream {
            portable::encode(half, &NttPoly(from_fn(&mut candidate)));
        }
        let stream = [stream.as_flattened(), &[0x11; ENCODED_LEN]].concat();
        let (first, rest) = stream.split_first_chunk().unwrap();
        for kernels in tables() {
            let mut out = NttPoly::ZERO;
            let found = kernels.sample_uniform(&mut out, first);
            assert_eq!(found == 256, spec::sample_ntt_from(first).is_some());
            assert_eq!(out.continue_uniform(found, rest), 256);
            assert_eq!(Some(exactly(&out.0)), spec::sample_ntt_from(&stream));
        }
    }
}
