//! Keys with one fault each, and contexts.

use quincunx::Error;
use reference::falcon::solver::{ntru_solve, spread};
use reference::falcon::{Basis, Parameters, Q, gram_schmidt_bound, ring};
use testdata::{Random, effort};

use crate::common::{assert_needs_its_length, each, with_bit_flipped};

/// A true solution of the NTRU equation whose first row is so short that the second is too long.
fn skewed_key(p: &Parameters) -> Vec<u8> {
    const DEGREE: usize = 8;
    let mut random = Random::new(1);
    let attempt = |_| {
        let mut coefficient = |_| [-11, -10, -9, 9, 10, 11][random.below(6usize)];
        let [f, g] = [(); 2].map(|()| each(0..DEGREE, &mut coefficient));
        let [big_f, big_g] = ntru_solve(&f, &g)?;
        let fits = big_f.iter().chain(&big_g).all(|c| c.abs() < 128);
        fits.then(|| p.encode_private_key(&[f, g, big_f].map(|a| spread(&a, p.n / DEGREE))))
    };
    (0..10_000).find_map(attempt).unwrap()
}

for_each_size! {
    fn pair() -> falcon::KeyPair {
        falcon::generate_from_seed(&[1; 32])
    }

    fn parts() -> [Vec<i64>; 3] {
        P.decode_private_key(&pair().signing_key).unwrap()
    }

    /// What loading and one-shot signing both say of a private key.
    #[track_caller]
    fn private_error(bytes: &[u8]) -> Option<Error> {
        let error = falcon::SigningKey::from_bytes(bytes).err();
        assert_eq!(falcon::sign(bytes, b"", b"").err(), error);
        assert_eq!(falcon::hazmat::sign(bytes, b"", b"", &[0; 32]).err(), error);
        error
    }

    #[track_caller]
    fn assert_inconsistent(bytes: &[u8], part: &str) {
        match private_error(bytes) {
            Some(Error::InconsistentKey { cause, .. }) => assert!(cause.contains(part), "{cause}"),
            other => panic!("expected an inconsistent key, not {other:?}"),
        }
    }

    /// What loading says of a public key. One-shot verification must say the same.
    #[track_caller]
    fn public_error(bytes: &[u8]) -> Option<Error> {
        let error = falcon::VerifyingKey::from_bytes(bytes).err()?;
        let signature = crate::planted::with_extra_bits(&P, 0).signature;
        assert_eq!(falcon::verify(bytes, b"", b"", &signature), Err(error.clone()));
        Some(error)
    }

    #[test]
    fn keys_need_their_lengths() {
        let pair = pair();
        assert_needs_its_length(&pair.signing_key, "key", private_error);
        assert_needs_its_length(&pair.verifying_key, "key", public_error);
    }

    #[test]
    fn keys_need_their_headers() {
        let pair = pair();
        for bit in 0..8 {
            let private = private_error(&with_bit_flipped(&pair.signing_key, bit));
            for error in [private, public_error(&with_bit_flipped(&pair.verifying_key, bit))] {
                assert!(matches!(error, Some(Error::Malformed { .. })), "{error:?}");
            }
        }
    }

    #[test]
    fn a_public_coefficient_must_be_below_q() {
        let good = P.decode_public_key(&pair().verifying_key).unwrap();
        for position in 0..P.n {
            let load = |value: i64| {
                let mut h = good.clone();
                h[position] = value;
                falcon::VerifyingKey::from_bytes(&P.encode_public_key(&h)).err()
            };
            assert_eq!(load(Q - 1), None);
            for error in [load(Q), load((1 << 14) - 1)] {
                assert!(matches!(error, Some(Error::OutOfRange { modulus: 12289, .. })));
            }
        }
        assert!(public_error(&P.encode_public_key(&vec![Q; P.n])).is_some());
    }

    #[test]
    fn the_most_negative_code_is_refused() {
        let good = parts();
        for (part, bits) in [P.small_bits, P.small_bits, 8].into_iter().enumerate() {
            for position in [0, 1, 7, P.n - 1] {
                let mut bad = good.clone();
                bad[part][position] = -(1 << (bits - 1));
                assert_inconsistent(&P.encode_private_key(&bad), "most negative");
            }
        }
    }

    #[test]
    fn f_must_be_invertible() {
        let [f, g, big_f] = parts();
        let nudged = |i: usize| each(0..P.n, |j| f[j] - i64::from(i == j) * f[j].signum());
        let singular = (0..P.n).map(nudged).find(|f| ring::divide(&g, f).is_none());
        for f in [singular.unwrap(), vec![0; P.n]] {
            let bytes = P.encode_private_key(&[f, g.clone(), big_f.clone()]);
            assert_inconsistent(&bytes, "invertible");
        }
    }

    #[test]
    fn the_basis_must_solve_the_ntru_equation() {
        let [f, g, big_f] = parts();
        let mut nudged = big_f.clone();
        nudged[P.n - 1] -= 1;
        let rotated = ring::multiply(&each(0..P.n, |i| i64::from(i == 1)), &big_f);
        // All but the first give a short G, and a determinant of 0, 0, -q and q x.
        for big_f in [nudged, vec![0; P.n], f.clone(), each(&big_f, |c| -c), rotated] {
            let bytes = P.encode_private_key(&[f.clone(), g.clone(), big_f]);
            assert_inconsistent(&bytes, "NTRU equation");
        }
    }

    #[test]
    fn the_basis_must_meet_the_gram_schmidt_bound() {
        let bytes = skewed_key(&P);
        let basis = Basis::from_bytes(&P, &bytes).unwrap();
        assert!(basis.solves_the_ntru_equation());
        assert!(basis.leading_norms()[1] > gram_schmidt_bound());
        assert_inconsistent(&bytes, "Gram-Schmidt");
    }

    #[test]
    fn a_changed_bit_or_a_random_body_is_refused() {
        let (good, mut random) = (pair().signing_key, Random::new(2));
        for bit in (8..8 * good.len()).step_by(effort().pick(997, 37, 1)) {
            assert_inconsistent(&with_bit_flipped(&good, bit), "");
        }
        for _ in 0..effort().pick(1, 20, 1000) {
            let parts = [P.small_bits, P.small_bits, 8].map(|bits| {
                each(0..P.n, |_| random.below((1i64 << bits) - 1) + 1 - (1 << (bits - 1)))
            });
            assert_inconsistent(&P.encode_private_key(&parts), "");
        }
    }

    #[test]
    fn a_context_is_refused_everywhere() {
        let key = falcon::SigningKey::from_seed(&[1; 32]);
        let (private, public) = (key.to_bytes(), key.verifying_key());
        let (signature, format) = (key.sign(b"", b"").unwrap(), Default::default());
        for error in [
            falcon::sign(&private, b"", b"x").err(),
            falcon::hazmat::sign(&private, b"", b"x", &[0; 32]).err(),
            falcon::hazmat::sign_prepared(&key, b"", b"x", &[0; 32]).err(),
            key.sign(b"", b"x").err(),
            key.sign_as(b"", b"x", format).err(),
            key.signer(b"x").err(),
            falcon::verify(&public.to_bytes(), b"", b"x", &signature).err(),
            public.verify(b"", b"x", &signature).err(),
            public.verify_as(b"", b"x", &signature, format).err(),
            public.verifier(b"x", &signature).err(),
        ] {
            assert!(matches!(error, Some(Error::Parameter { .. })), "{error:?}");
            assert!(error.unwrap().to_string().contains("context"));
        }
    }
}
