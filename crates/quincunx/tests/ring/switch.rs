//! Changes of modulus, against big integers.

use num_bigint::BigInt;
use reference::ring::reduce;
use testdata::{Random, effort};

use crate::support::*;

#[test]
fn between_any_two_moduli() {
    let (rings, random) = (rings(effort().pick(4, 32, 512)), &mut Random::new(9));
    for (from, to) in rings.iter().flat_map(|a| rings.iter().map(move |b| (a, b))) {
        let (q, p) = (modulus(from), modulus(to));
        // The middle, the top, and both sides of the first and the last rounding boundary.
        let (middle, edge): (BigInt, BigInt) = (&q / 2, &q / (2 * &p));
        let edges = [
            &middle + 0,
            &middle + 1,
            &q - 1,
            &edge + 0,
            &edge + 1,
            &edge - 1,
        ];
        let edges = edges.into_iter().chain([-&edge, -&edge - 1]);
        let all = edges.chain(random_values(from, from.degree(), random));
        let x = reduce(all.take(from.degree()), &q);
        let element = poly(from, &x);

        let centered = x
            .iter()
            .map(|x| if *x > middle { x - &q } else { x.clone() });
        assert_is(&to.lift(&element).unwrap(), &reduce(centered, &p));
        let rounded = x.iter().map(|x| (2 * x * &p + &q) / (2 * &q));
        assert_is(&to.rescale(&element).unwrap(), &reduce(rounded, &p));
    }
}

#[test]
fn every_residue_of_small_moduli() {
    for (q, p) in (2..=16).flat_map(|q| (2..=16).map(move |p| (q, p))) {
        let x = Vec::from_iter((0..16).map(|x: u64| x % q));
        let rescaled = ring(16, p).rescale(&ring(16, q).poly(&x).unwrap()).unwrap();
        let rounded = x.iter().map(|x| (2 * x * p + q) / (2 * q) % p);
        assert_eq!(
            rescaled.coefficients(),
            Vec::from_iter(rounded),
            "{q} to {p}"
        );
    }
}

#[test]
fn the_degrees_must_agree() {
    let (to, element) = (ring(4, 17), ring(8, 17).one());
    for result in [to.lift(&element), to.rescale(&element)] {
        let message = result.unwrap_err().to_string();
        assert_eq!(message, "wrong number of coefficients: 8, expected 4");
    }
}
