//! Work prime by prime, against big integers.

use num_bigint::BigInt;
use quincunx::{Matrix, Ring};
use reference::ring::{center, reduce, substitute};
use testdata::{Random, effort};

use crate::support::*;

#[test]
fn lifts_and_rescalings_between_sets_of_primes_are_exact() {
    let (n, random) = (effort().pick(4, 128, 1024), &mut Random::new(1));
    let sets: [&[u32]; 9] = [
        &[50],
        &[62],
        &[20, 50],
        &[20, 62],
        &[50, 50],
        &[20, 50, 62],
        &[62, 62, 62],
        &[14, 16],
        &[50, 50, 55, 55],
    ];
    let rings = Vec::from_iter(
        sets[..effort().pick(3, 9, 9)]
            .iter()
            .map(|sizes| friendly(n, sizes)),
    );
    for from in &rings {
        // Five entries pass a chunk's end.
        let (m, q) = (edgy_matrix(from, 5, random), modulus(from));
        let x = entries(&m).concat();
        for to in &rings {
            let p = modulus(to);
            assert_eq!(
                entries(&m.lift(to).unwrap()).concat(),
                reduce(center(&x, &q), &p),
                "{from:?} {to:?}"
            );
            let rounded = x.iter().map(|x| (2 * x * &p + &q) / (2 * &q));
            assert_eq!(
                entries(&m.rescale(to).unwrap()).concat(),
                reduce(rounded, &p),
                "{from:?} {to:?}"
            );
        }
    }
}

#[test]
fn a_ring_of_4096_bits_drops_its_primes_down_to_one() {
    let (ring, random) = (
        friendly(2, &[62; 66][..effort().pick(18, 66, 66)]),
        &mut Random::new(2),
    );
    assert_eq!(Ring::with_modulus(2, ring.modulus()).as_ref(), Ok(&ring));
    let (mut x, mut expected) = random_pair(&ring, random);
    assert_is(
        &(&x * &x).unwrap(),
        &reference::ring::multiply(&expected, &expected, &modulus(&ring)),
    );
    assert_eq!(ring.poly_from_bytes(&x.to_bytes()).as_ref(), Ok(&x));
    let tenths = expected
        .iter()
        .map(|x| (20 * x + modulus(&ring)) / (2 * modulus(&ring)) % 10);
    assert_is(
        &self::ring(2, 10).rescale(&x).unwrap(),
        &Vec::from_iter(tenths),
    );
    for prime in ring.primes().into_iter().skip(1).rev() {
        x = x.drop_prime().unwrap();
        expected = reduce(
            expected.iter().map(|x| (x + prime / 2) / prime),
            &modulus(x.ring()),
        );
        assert_is(&x, &expected);
    }
    assert!(x.drop_prime().is_err());
    assert!(Ring::from_primes(2, &quincunx::ring::ntt_primes(2, 62, 67).unwrap()).is_err());
}

#[test]
fn residues_go_out_and_come_back() {
    let random = &mut Random::new(3);
    for ring in [
        friendly(4, &[14]),
        friendly(4, &[20, 50, 62]),
        ring(4, 8191),
        friendly(1, &[30, 30]),
    ] {
        let (m, primes) = (edgy_matrix(&ring, (2, 3), random), ring.factors());
        let of_entry = |entry: &Vec<BigInt>| {
            Vec::from_iter(
                primes
                    .iter()
                    .flat_map(|&p| reduce(entry.clone(), &p.into())),
            )
        };
        let mut residues = m.residues().unwrap();
        assert_eq!(
            Vec::from_iter(residues.iter().map(|&r| BigInt::from(r))),
            Vec::from_iter(entries(&m).iter().flat_map(of_entry))
        );
        assert_eq!(Matrix::from_residues(&ring, (2, 3), &residues), Ok(m));
        for bad in [primes[0], u64::MAX] {
            residues[0] = bad;
            assert!(Matrix::from_residues(&ring, (2, 3), &residues).is_err());
        }
    }
    assert!(ring(4, 1000).one().residues().is_err());
}

#[test]
fn a_transforms_automorphism_is_the_substitution() {
    let random = &mut Random::new(4);
    for ring in [rings(1), rings_of_both_sizes()].concat() {
        let (x, expected) = random_pair(&ring, random);
        // More exponents than a ring keeps tables for.
        for k in (-5..effort().pick(
            -3,
            if ring.degree() > 4 && ring.modulus().bits() < 20 {
                70
            } else {
                0
            },
            70,
        ))
            .step_by(2)
        {
            assert_is(
                &x.ntt().automorphism(k).unwrap().inverse_ntt(),
                &substitute(&expected, k, &modulus(&ring)),
            );
        }
    }
}

#[test]
fn slots_are_the_values_at_the_odd_powers_of_a_root() {
    let random = &mut Random::new(5);
    for ring in [
        friendly(1, &[30]),
        friendly(8, &[14]),
        friendly(effort().pick(16, 256, 256), &[40, 62]),
    ] {
        let (q, (x, coefficients)) = (modulus(&ring), random_pair(&ring, random));
        let (points, slots) = (
            values(&ring.x().coefficients_to_slots().unwrap()),
            x.coefficients_to_slots().unwrap(),
        );
        for (i, (point, slot)) in points.iter().zip(values(&slots)).enumerate() {
            assert_eq!(*point, points[0].modpow(&(2 * i + 1).into(), &q));
            assert_eq!(
                slot,
                coefficients
                    .iter()
                    .rev()
                    .fold(BigInt::ZERO, |sum, c| (sum * point + c) % &q)
            );
        }
        assert_eq!(slots.slots_to_coefficients(), Ok(x));
    }
    // 3 is the least number that is no square modulo 17.
    assert_eq!(
        ring(4, 17)
            .x()
            .coefficients_to_slots()
            .unwrap()
            .coefficients(),
        [9, 15, 8, 2]
    );
    assert!(ring(4, 16).one().coefficients_to_slots().is_err());
}
