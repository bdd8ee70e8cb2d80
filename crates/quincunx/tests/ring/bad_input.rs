//! Each refusal names its cause.

use quincunx::Error;
use quincunx::ring::{Natural, NttPoly, Poly, Ring, ntt_primes};
use testdata::effort;

use crate::support::*;

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, Error>, cause: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(cause), "{message:?} lacks {cause:?}");
}

#[test]
fn degrees() {
    let not_powers = [0, 3, 768, usize::MAX].map(|n| (n, "power of two"));
    let too_large = [1 << 18, usize::MAX / 2 + 1].map(|n| (n, "at most 131072"));
    for (n, cause) in not_powers.into_iter().chain(too_large) {
        assert_refused(Ring::new(n, 17), cause);
        assert_refused(Ring::from_primes(n, &[17]), cause);
        assert_refused(ntt_primes(n, 30, 1), cause);
    }
}

#[test]
fn moduli() {
    for q in [
        0.into(),
        1.into(),
        power_of_two(1024) + 1,
        power_of_two(100_000),
    ] {
        assert_refused(Ring::with_modulus(4, &natural(&q)), "from 2 to 2^1024");
    }
}

#[test]
fn factors() {
    let too_wide = primes_around(62, 1, 8)[1];
    // The last passes Miller and Rabin's test to each prime base up to 19.
    for factor in [0, 1, 2, 13, 17, 33, too_wide, 341_550_071_728_321] {
        assert_refused(Ring::from_primes(4, &[17, factor]), "distinct primes");
    }
    assert_refused(Ring::from_primes(4, &[]), "from 2 to 2^4096");
    assert_refused(
        Ring::from_primes(4, &ntt_primes(4, 62, 67).unwrap()),
        "2^4096",
    );
    assert_refused(Ring::from_primes(4, &[17; 1025]), "at most 1024");
}

#[test]
fn searches_for_primes() {
    for bits in [0, 1, 63, u32::MAX] {
        assert_refused(ntt_primes(4, bits, 1), "from 2 to 62 bits");
    }
    assert_refused(ntt_primes(4, 62, usize::MAX), "at most 1024");
    assert_refused(ntt_primes(1024, 14, 2), "too few primes");
}

#[test]
fn counts() {
    let ring = ring(4, 17);
    assert_refused(ring.poly(&[0; 3]), "coefficients: 3, expected 4");
    assert_refused(ring.poly(&[0; 5]), "coefficients: 5, expected 4");
    assert_refused(ring.poly_from_words(&[0; 4], 2), "words: 4, expected 8");
    for width in [0, 1025, usize::MAX] {
        assert_refused(ring.poly_from_words(&[], width), "from 1 to 1024 words");
    }
    assert_refused(ring.poly_from_bytes(&[0; 2]), "2 bytes, expected 3");
    assert_refused(ring.poly_from_bytes(&[0; 4]), "4 bytes, expected 3");
    assert_refused(Poly::inner_product(&[], &[]), "at least one pair");
    assert_refused(NttPoly::inner_product(&[], &[]), "at least one pair");
    assert_refused(Poly::inner_product(&[ring.one()], &[]), "0, expected 1");
    assert_refused(
        NttPoly::inner_product(&[], &[ring.one().ntt()]),
        "1, expected 0",
    );
}

#[test]
fn operands_from_different_rings() {
    const CAUSE: &str = "different rings";
    let own = ring(4, 17);
    for other in [ring(8, 17), ring(4, 41), ring(4, power_of_two(64) + 17)] {
        let (mut a, b) = (own.one(), other.one());
        let (mut t, u) = (a.ntt(), b.ntt());
        for result in [&a + &b, &a - &b, &a * &b, &a * &b + &a, &a + &a * &b] {
            assert_refused(result, CAUSE);
        }
        for result in [&t + &u, &t - &u, &t * &u] {
            assert_refused(result, CAUSE);
        }
        assert_refused(a.assign_inverse_ntt(&u), CAUSE);
        assert_refused(a.mul_in_place(&b), CAUSE);
        assert_refused(t.assign_ntt(&b), CAUSE);
        assert_refused(t.add_product_in_place(&u, &a.ntt()), CAUSE);
        assert_refused(t.add_product_in_place(&a.ntt(), &u), CAUSE);
        assert_eq!((&a, &t), (&own.one(), &own.one().ntt()));
        let (mixed, transformed) = ([a, b], [t, u]);
        assert_refused(Poly::inner_product(&mixed, &mixed), CAUSE);
        assert_refused(NttPoly::inner_product(&transformed, &transformed), CAUSE);
    }
}

#[test]
fn elements_without_inverses() {
    for ring in invertible_rings(2) {
        assert_refused(ring.zero().inverse(), "no inverse");
    }
    // 2^4 is -1 modulo 17, so x - 2 divides x^4 + 1.
    let factor = ring(4, 17).poly(&[-2, 1, 0, 0]).unwrap();
    assert_refused(factor.inverse(), "shares a factor");
    assert_refused(factor.ntt().inverse(), "shares a factor");
    assert_refused((ring(4, 1000).one() * 5).inverse(), "a divisor of q");
}

#[test]
fn exponents_and_bases() {
    let one = ring(4, 17).one();
    for k in [0, 2, -4, i64::MIN] {
        assert_refused(one.automorphism(k), "must be odd");
        assert_refused(one.ntt().automorphism(k), "must be odd");
    }
    for base in [0, 1, (1 << 32) + 1] {
        assert_refused(one.digits(base), "from 2 to 2^32");
    }
}

#[test]
fn digits_past_two_gibibytes() {
    if effort().pick(true, false, false) {
        return eprintln!("skipped: the ring is too large to build at this effort");
    }
    let zero = ring(1 << 14, power_of_two(1024)).zero();
    assert_refused(zero.digits(2), "2281701376, expected at most 2147483648");
}

#[test]
fn decimal_text() {
    for text in ["", "-1", "+1", " 1", "1_0", "0x11", "١"] {
        assert_refused(text.parse::<Natural>(), "decimal digits only");
    }
    assert_refused("9".repeat(1301).parse::<Natural>(), "at most 1300");
}
