//! The operations that both kinds of element have.

use num_bigint::BigInt;
use quincunx::ring::{NttPoly, Poly};
use reference::ring::{multiply, reduce, substitute};
use testdata::{Random, effort};

use crate::support::*;

/// Checks an expression on `Poly`s, and again on their transforms.
macro_rules! assert_both {
    (|$($name:ident),*| $expression:expr, $expected:expr) => {{
        let expected = $expected;
        assert_is(&$expression, &expected);
        $(let $name = $name.ntt();)*
        assert_is(&$expression.inverse_ntt(), &expected);
    }};
}

#[test]
fn sums_and_differences() {
    let random = &mut Random::new(1);
    for ring in rings_of_both_sizes() {
        let (q, (a, x)) = (modulus(&ring), random_pair(&ring, random));
        for b in [
            random_pair(&ring, random).0,
            largest(&ring),
            ring.zero(),
            -&a,
        ] {
            let y = values(&b);
            let pairs = || x.iter().zip(&y);
            assert_both!(
                |a, b| (&a + &b).unwrap(),
                reduce(pairs().map(|(x, y)| x + y), &q)
            );
            assert_both!(
                |a, b| (&a - &b).unwrap(),
                reduce(pairs().map(|(x, y)| x - y), &q)
            );
            assert_both!(|b| -&b, reduce(y.iter().map(|y| -y), &q));
        }
    }
}

#[test]
fn scalars() {
    let random = &mut Random::new(2);
    for ring in rings_of_both_sizes() {
        let (q, (a, x)) = (modulus(&ring), random_pair(&ring, random));
        let scaled = |scalar: &BigInt| reduce(x.iter().map(|x| x * scalar), &q);
        for scalar in [0, 1, -1, i64::MIN, i64::MAX, random.word() as i64] {
            assert_both!(|a| scalar * &a, scaled(&scalar.into()));
        }
        for scalar in [BigInt::ZERO, &q - 1, q.clone(), power_of_two(1200) - 1] {
            let (mut plain, mut transformed) = (a.clone(), a.ntt());
            plain *= &natural(&scalar);
            transformed *= &natural(&scalar);
            assert_is(&plain, &scaled(&scalar));
            assert_eq!(transformed.inverse_ntt(), plain);
        }
    }
}

#[test]
fn operands_may_be_values_references_or_results() {
    let ring = ring(2, 101);
    let (a, b) = (ring.poly(&[7, 1]).unwrap(), ring.poly(&[2, 5]).unwrap());
    let differences = [
        a.clone() - b.clone(),
        a.clone() - &b,
        a.clone() - Ok(b.clone()),
        &a - b.clone(),
        &a - &b,
        &a - Ok(b.clone()),
        Ok(a.clone()) - b.clone(),
        Ok(a.clone()) - &b,
    ];
    for difference in differences {
        assert_eq!(difference.unwrap().centered().unwrap(), [5, -4]);
    }
}

#[test]
fn scalars_may_stand_on_either_side() {
    let (a, three) = (ring(2, 101).poly(&[7, -1]).unwrap(), &natural(&104.into()));
    let small = [a.clone() * 3, &a * 3, 3 * a.clone(), 3 * &a];
    let large = [a.clone() * three, &a * three, three * a.clone(), three * &a];
    for product in small.into_iter().chain(large) {
        assert_eq!(product.centered().unwrap(), [21, -3]);
    }
}

#[test]
fn inner_products() {
    let random = &mut Random::new(3);
    for ring in rings(effort().pick(4, 32, 512)) {
        let q = modulus(&ring);
        let mut vector =
            || -> (Vec<_>, Vec<_>) { (0..3).map(|_| random_pair(&ring, random)).unzip() };
        let ((a, x), (b, y)) = (vector(), vector());
        let products = Vec::from_iter((0..3).map(|i| multiply(&x[i], &y[i], &q)));
        let sums = (0..ring.degree()).map(|i| products.iter().map(|product| &product[i]).sum());
        let expected = reduce(sums, &q);
        assert_is(&Poly::inner_product(&a, &b).unwrap(), &expected);
        let [a, b] = [a, b].map(|vector| Vec::from_iter(vector.iter().map(Poly::ntt)));
        assert_is(
            &NttPoly::inner_product(&a, &b).unwrap().inverse_ntt(),
            &expected,
        );
    }
}

#[test]
fn automorphisms() {
    let random = &mut Random::new(4);
    for ring in rings_of_both_sizes() {
        let (q, (a, x)) = (modulus(&ring), random_pair(&ring, random));
        for k in [1, 3, -1, ring.degree() as i64 + 1, i64::MAX, i64::MIN + 5] {
            assert_both!(|a| a.automorphism(k).unwrap(), substitute(&x, k, &q));
        }
    }
}

#[test]
fn inverses() {
    let random = &mut Random::new(5);
    let degrees: &[usize] = effort().pick(&[4], &[2, 16, VECTOR_DEGREE], &[2, 4, 16, 1024]);
    for ring in degrees.iter().flat_map(|&n| invertible_rings(n)) {
        let mut tries = (0..40).map(|_| random_pair(&ring, random));
        let (a, x, inverse) = tries
            .find_map(|(a, x)| a.inverse().ok().map(|inverse| (a, x, inverse)))
            .expect("at least a third of the elements are units");
        assert_is(
            &ring.one(),
            &multiply(&x, &values(&inverse), &modulus(&ring)),
        );
        assert_eq!(a.ntt().inverse().unwrap(), inverse.ntt());
    }
}

#[test]
fn inverses_modulo_powers_and_composites_that_do_not_factor() {
    let (random, number) = (&mut Random::new(6), num_bigint::BigInt::from);
    let hard = (power_of_two(521) - 1) * (power_of_two(127) - 1);
    let moduli = [
        number(2048),
        power_of_two(64),
        power_of_two(1024),
        number(3).pow(200),
        number(1000).pow(19),
        (power_of_two(64) - 189) << 65,
        power_of_two(128) - 1,
        hard,
    ];
    for q in moduli {
        let ring = ring(8, q.clone());
        let units = (0..40).filter_map(|_| {
            let (a, x) = random_pair(&ring, random);
            Some(multiply(&x, &values(&a.inverse().ok()?), &q))
        });
        let units = Vec::from_iter(units);
        // At least 0.44 of all elements are units.
        assert!(units.len() >= 10, "{} units modulo {q}", units.len());
        units.iter().for_each(|one| assert_is(&ring.one(), one));
        for unit in [7, -11, 13 * 19] {
            assert_eq!((ring.one() * unit).inverse().unwrap() * unit, ring.one());
        }
    }
}

#[test]
fn exactly_the_units_have_inverses() {
    // x^4 + 1 is (x + 1)^4 modulo 2, and two quadratics modulo 3; x^2 + 1 splits modulo 5.
    // A unit modulo p stays one modulo each power of p, and the counts of coprime moduli multiply.
    let primes = [(4, 2u32, 8), (4, 3, 8 * 8), (2, 5, 4 * 4)];
    let others = [
        (4, 4, 8 * 16),
        (2, 25, 16 * 25),
        (2, 32, 2 * 256),
        (2, 60, 8 * 8 * 16),
    ];
    for (n, q, units) in primes.into_iter().chain(others) {
        let ring = ring(n, q);
        let element = |index: u32| Vec::from_iter((0..n as u32).map(|i| index / q.pow(i)));
        let all = (0..q.pow(n as u32)).map(|index| ring.poly(&element(index)).unwrap());
        assert_eq!(all.filter(|a| a.inverse().is_ok()).count(), units);
    }
}

#[test]
fn equality_sees_the_first_and_last_coefficients() {
    for ring in rings_of_both_sizes() {
        let a = largest(&ring);
        for place in [0, ring.degree() - 1] {
            let mut changed = values(&a);
            assert_eq!(poly(&ring, &changed), a);
            changed[place] >>= 1;
            assert_ne!(poly(&ring, &changed), a);
            assert_ne!(poly(&ring, &changed).ntt(), a.ntt());
        }
    }
    assert_ne!(ring(2, 5).zero(), ring(2, 7).zero());
}

#[test]
fn debug_shows_no_coefficient() {
    let a = ring(2, 1_000_003).poly(&[987_654, 456_789]).unwrap();
    assert_eq!(
        format!("{a:?} {a:#x?}"),
        ["Poly(n = 2, q = 1000003, ..)"; 2].join(" ")
    );
    assert_eq!(format!("{:#?}", a.ntt()), "NttPoly(n = 2, q = 1000003, ..)");
}
