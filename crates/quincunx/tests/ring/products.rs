//! Products against the schoolbook's, for every class of modulus.

use num_bigint::BigInt;
use quincunx::Ring;
use reference::ring::multiply;
use testdata::{Effort, Random, effort};

use super::support::*;

const POWERS: [u32; 10] = [14, 15, 16, 30, 31, 32, 50, 52, 62, 63];

fn degrees() -> Vec<usize> {
    let up_to = |last: usize| Vec::from_iter((1..=last.ilog2()).map(|log| 1 << log));
    effort().pick(vec![VECTOR_DEGREE], up_to(VECTOR_DEGREE), up_to(2048))
}

/// A factor with random coefficients in `terms` places, the last among them.
fn sparse(ring: &Ring, terms: usize, random: &mut Random) -> Vec<BigInt> {
    let mut factor = vec![BigInt::ZERO; ring.degree()];
    let mut place = ring.degree() - 1;
    for value in random_values(ring, terms, random) {
        factor[place] = value;
        place = random.below(ring.degree());
    }
    factor
}

fn check_against_schoolbook(ring: &Ring, a: &[BigInt], random: &mut Random) {
    let (b, b_values) = random_pair(ring, random);
    let (a, expected) = (poly(ring, a), multiply(a, &b_values, &modulus(ring)));
    let product = (&a * &b).unwrap();
    assert_is(&product, &expected);
    assert_eq!((a.ntt() * b.ntt()).unwrap().inverse_ntt(), product);
}

fn check_largest(ring: &Ring) {
    let largest = largest(ring);
    assert_is(&(&largest * &largest).unwrap(), &largest_squared(ring, 1));
}

fn check(ring: &Ring) {
    let random = &mut Random::new(ring.modulus().words()[0]);
    let a = match effort() {
        Effort::Sample => sparse(ring, 2, random),
        _ => random_values(ring, ring.degree(), random),
    };
    check_against_schoolbook(ring, &a, random);
    check_largest(ring);
}

#[test]
fn the_closed_form_at_the_largest_input_is_the_schoolbook_product() {
    for ring in rings(8) {
        let largest = values(&largest(&ring));
        assert_eq!(largest, vec![modulus(&ring) - 1; 8]);
        assert_eq!(
            multiply(&largest, &largest, &modulus(&ring)),
            largest_squared(&ring, 1)
        );
    }
}

#[test]
fn friendly_primes_around_each_power() {
    for n in degrees() {
        for q in POWERS
            .into_iter()
            .flat_map(|bits| primes_around(bits, 1, 2 * n))
        {
            check(&ring(n, q));
        }
    }
}

#[test]
fn primes_without_roots_around_each_power() {
    for n in degrees() {
        for q in POWERS
            .into_iter()
            .flat_map(|bits| primes_around(bits, 3, 4))
        {
            check(&ring(n, q));
        }
    }
}

#[test]
fn primes_with_too_few_roots() {
    for n in degrees() {
        for q in [3, 17, 257, 3329, 7681] {
            check(&ring(n, q));
        }
    }
}

#[test]
fn powers_of_two() {
    let all = [
        1, 2, 13, 14, 16, 30, 32, 50, 61, 62, 63, 64, 65, 128, 512, 1023, 1024,
    ];
    for n in degrees() {
        for &bits in effort().pick(&[1, 32, 64, 1024][..], &all, &all) {
            check(&ring(n, power_of_two(bits)));
        }
    }
}

#[test]
fn composites() {
    // The last two are 1 modulo 2n: a square, and one with unfriendly factors.
    let all = [6, 1000, (1 << 62) - 1, u64::MAX, 12289 * 12289, 4095 * 8191];
    for n in degrees() {
        for &q in effort().pick(&all[..4], &all, &all) {
            check(&ring(n, q));
        }
    }
}

#[test]
fn products_of_friendly_primes() {
    let sizes: [&[u32]; 8] = [
        &[14, 16],
        &[20, 30],
        &[31, 31],
        &[32, 32],
        &[14, 62],
        &[50, 50, 50],
        &[62, 14, 51, 30, 50],
        &[62; 16],
    ];
    for n in degrees() {
        for sizes in &sizes[..effort().pick(7, 8, 8)] {
            let given = friendly(n, sizes);
            check(&given);
            if effort() > Effort::Sample {
                let found = Ring::with_modulus(n, given.modulus()).unwrap();
                assert_eq!(found, given);
                check_largest(&found);
            }
        }
    }
}

#[test]
fn moduli_of_several_words() {
    let all = [
        power_of_two(127) - 1,
        power_of_two(128) - 1,
        power_of_two(64) + 1,
        power_of_two(255) - 19,
        BigInt::from(10).pow(200),
        power_of_two(1024) - 1,
    ];
    for n in degrees() {
        for q in &all[..effort().pick(2, 6, 6)] {
            check(&ring(n, q.clone()));
        }
    }
}

#[test]
fn large_degrees() {
    let random = &mut Random::new(1);
    let mut rings = Vec::new();
    for log in effort().pick(11..=11, 10..=17, 10..=17) {
        rings.extend([30, 50, 62].map(|bits| friendly(1 << log, &[bits])));
    }
    if effort() > Effort::Sample {
        let n = quincunx::ring::MAX_DEGREE;
        rings.extend([
            friendly(n, &[50, 62]),
            ring(n, (1 << 30) - 1),
            ring(n, u64::MAX),
        ]);
        rings.push(friendly(2048, &[14]));
    }
    for ring in rings {
        check_against_schoolbook(&ring, &sparse(&ring, 2, random), random);
        check_largest(&ring);
    }
}
