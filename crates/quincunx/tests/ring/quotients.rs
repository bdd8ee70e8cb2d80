//! Rings modulo other polynomials.

use num_bigint::BigInt;
use quincunx::ring::Polynomial::{self, *};
use quincunx::{Error, Ring};
use reference::ring::reduce;
use testdata::{Random, effort};

use crate::support::*;

fn quotient(n: usize, q: impl Into<BigInt>, polynomial: Polynomial) -> Ring {
    Ring::with_polynomial(n, &natural(&q.into()), polynomial).unwrap()
}

/// The schoolbook product, and long division.
fn multiply(a: &[BigInt], b: &[BigInt], f: &[i64], q: &BigInt) -> Vec<BigInt> {
    let (n, mut full) = (a.len(), vec![BigInt::ZERO; 2 * a.len()]);
    for (i, j) in (0..n).flat_map(|i| (0..n).map(move |j| (i, j))) {
        full[i + j] += &a[i] * &b[j];
    }
    for top in (n..2 * n).rev() {
        let lead = &full[top] % q;
        (0..n).for_each(|i| full[top - n + i] -= &lead * f[i]);
    }
    reduce(full.drain(..n), q)
}

#[test]
fn products_match_long_division() {
    let random = &mut Random::new(1);
    for &n in effort().pick(
        &[3][..],
        &[1, 2, 3, 8, 17, 67],
        &[1, 2, 3, 8, 17, 32, 33, 509],
    ) {
        let sparse = |low: &[i64]| {
            Vec::from_iter((0..=n).map(|i| if i == n { 1 } else { *low.get(i).unwrap_or(&0) }))
        };
        let dense = sparse(&Vec::from_iter((0..n).map(|_| random.word() as i64)));
        let named = [
            (PlusOne, sparse(&[1])),
            (MinusOne, sparse(&[-1])),
            (Monic(&dense), dense.clone()),
            (MinusXMinusOne, sparse(&[-1, -1])),
        ];
        for (polynomial, f) in &named[..if n == 1 { 3 } else { 4 }] {
            for q in [
                3.into(),
                8192.into(),
                power_of_two(61) - 1,
                power_of_two(130),
            ] {
                let ring = quotient(n, q.clone(), *polynomial);
                assert_eq!(ring, quotient(n, q.clone(), Monic(f)));
                let ((a, x), (b, y)) = (
                    random_pair(&ring, random),
                    (largest(&ring), values(&largest(&ring))),
                );
                let product = multiply(&x, &y, f, &q);
                assert_is(&(&a * &b).unwrap(), &product);
                let cube = ((a.ntt() * b.ntt()).unwrap() * a.ntt()).unwrap() * -5;
                assert_is(
                    &cube.inverse_ntt(),
                    &reduce(multiply(&product, &x, f, &q).iter().map(|c| c * -5), &q),
                );
                let at_x = f.iter().rev().fold(ring.zero(), |sum, &c| {
                    (sum * ring.x() + ring.one() * c).unwrap()
                });
                assert_eq!(at_x, ring.zero());
            }
        }
    }
}

#[test]
fn just_the_units_of_small_rings_have_inverses() {
    let rings = [
        quotient(3, 4, MinusOne),
        quotient(2, 12, MinusXMinusOne),
        quotient(3, 6, Monic(&[0, 0, 2, 1])),
        quotient(1, 45, MinusOne),
    ];
    for ring in &rings[..effort().pick(1, 4, 4)] {
        let (q, n) = (ring.modulus().words()[0], ring.degree() as u32);
        let digits = |index: u64| Vec::from_iter((0..n).map(|i| index / q.pow(i) % q));
        let all = Vec::from_iter((0..q.pow(n)).map(|index| ring.poly(&digits(index)).unwrap()));
        for a in all.iter().step_by(effort().pick(13, 1, 1)) {
            let expected = all.iter().find(|&b| a * b == Ok(ring.one()));
            assert_eq!(
                a.inverse().ok().as_ref(),
                expected,
                "{:?} in {ring:?}",
                a.coefficients()
            );
        }
    }
}

#[test]
fn inverses_exist_at_real_sizes_and_under_large_factors() {
    let random = &mut Random::new(2);
    let (p, r) = (1_000_003u64, 1_000_033);
    let rings = [
        quotient(effort().pick(7, 761, 761), 4591, MinusXMinusOne),
        quotient(effort().pick(7, 701, 701), 8192, MinusOne),
        quotient(9, p * p * r, MinusXMinusOne),
        quotient(9, (power_of_two(127) - 1) * 9, PlusOne),
    ];
    for ring in &rings {
        let mut draws = (0..40).map(|_| random_pair(ring, random).0);
        let (a, inverse) = draws
            .find_map(|a| a.inverse().ok().map(|inverse| (a, inverse)))
            .unwrap();
        assert_eq!(a * inverse, Ok(ring.one()));
    }
    // Its leading coefficient is a zero divisor.
    let unit = rings[2].poly(&[1, 0, 0, 0, 0, 0, 0, 0, p]).unwrap();
    assert_eq!(&unit * unit.inverse(), Ok(rings[2].one()));
    assert!(matches!(
        (rings[1].x() - rings[1].one()).unwrap().inverse(),
        Err(Error::NotInvertible { .. })
    ));
}

#[test]
fn what_needs_a_cyclotomic_says_so() {
    let ring = quotient(4, 17, MinusOne);
    assert_eq!(
        ring.one() + self::ring(4, 17).one(),
        Err(Error::DifferentRings)
    );
    assert_eq!(quotient(4, 17, Monic(&[18, 0, 0, 0, 1])), self::ring(4, 17));
    let mut errors = vec![
        ring.one().automorphism(3).unwrap_err(),
        ring.one().ntt().automorphism(3).unwrap_err(),
        ring.one().coefficients_to_slots().unwrap_err(),
    ];
    #[cfg(feature = "trapdoor")]
    errors.extend([&ring, &quotient(3, 12289, MinusXMinusOne)].map(|ring| {
        quincunx::Trapdoor::generate(
            ring,
            &quincunx::trapdoor::Parameters::new(2),
            &mut quincunx::Rng::from_seed(&[0; 32]),
        )
        .unwrap_err()
    }));
    for error in errors.drain(..) {
        assert!(error.to_string().contains("power of two"), "{error}");
    }
    for (n, bad) in [
        (2, Monic(&[1, 1, 2])),
        (2, Monic(&[1, 1])),
        (1, MinusXMinusOne),
        (0, MinusOne),
        (65537, MinusOne),
    ] {
        assert!(
            Ring::with_polynomial(n, &17.into(), bad).is_err(),
            "{bad:?}"
        );
    }
}
