//! Signatures with one fault each. The reference gives a second opinion on every one.

use quincunx::Error;
use reference::falcon::encoding::{MAX_COEFFICIENT, compress};
use testdata::{Random, effort};

use crate::common::with_bit_flipped;
use crate::planted::{
    MESSAGE, NONCE, plant, resized, spare_bits, with_extra_bits, with_squared_norm,
};

for_each_size! {
    /// Whether every way to verify accepts. They must agree.
    #[track_caller]
    fn accepts(public_key: &[u8], signature: &[u8]) -> bool {
        let outcome = falcon::verify(public_key, MESSAGE, b"", signature);
        assert!(matches!(outcome, Ok(()) | Err(Error::InvalidSignature { .. })), "{outcome:?}");
        let key = falcon::VerifyingKey::from_bytes(public_key).unwrap();
        assert_eq!(key.verify(MESSAGE, b"", signature), outcome);
        let streamed = key.verifier(b"", signature).and_then(|mut verifier| {
            verifier.update(MESSAGE);
            verifier.finish()
        });
        assert_eq!(streamed, outcome);
        assert_eq!(outcome.is_ok(), P.verify(public_key, MESSAGE, signature), "{outcome:?}");
        outcome.is_ok()
    }

    #[test]
    fn each_refusal_names_its_cause() {
        let good = plant(&P, &[], &[0, 1]);
        let (signature, len) = (&good.signature, good.signature.len());
        for (bad, cause) in [
            (Vec::new(), "length"),
            (resized(signature, falcon::MAX_SIGNATURE_LEN + 1), "length"),
            (with_bit_flipped(signature, 4), "header"),
            (resized(signature, len - 1), "ends before"),
            (resized(signature, len + 1), "trailing"),
            (with_bit_flipped(&resized(signature, P.padded_len), 8 * len), "padding"),
            (with_bit_flipped(signature, 8 * 41 + 7), "minus"),
            (plant(&P, &[], &[MAX_COEFFICIENT + 1]).signature, "overlong"),
            (with_bit_flipped(signature, 8), "norm"),
        ] {
            let error = falcon::verify(&good.public_key, MESSAGE, b"", &bad).unwrap_err();
            assert!(error.to_string().contains(cause), "{error} lacks {cause}");
        }
    }

    #[test]
    fn only_one_header_is_taken() {
        let mut good = with_extra_bits(&P, 0);
        let right = good.signature[0];
        for header in 0..=255 {
            good.signature[0] = header;
            assert_eq!(accepts(&good.public_key, &good.signature), header == right);
        }
    }

    #[test]
    fn minus_zero_is_refused() {
        let good = plant(&P, &[], &[0, 0, 1]);
        assert!(accepts(&good.public_key, &good.signature));
        for position in (0..2).chain(3..20).chain(P.n - 20..P.n) {
            let mut bits = compress(&good.s2);
            bits[9 * position] = true;
            assert!(!accepts(&good.public_key, &P.encode_signature(&NONCE, &bits)), "{position}");
        }
    }

    #[test]
    fn padding_must_be_zero() {
        for used in 1..8 {
            let good = with_extra_bits(&P, used);
            assert!(accepts(&good.public_key, &good.signature));
            for bit in 0..8 - used {
                let bad = with_bit_flipped(&good.signature, 8 * (good.signature.len() - 1) + bit);
                assert!(!accepts(&good.public_key, &bad));
                assert!(!accepts(&good.public_key, &resized(&bad, P.padded_len)));
            }
        }
        let good = with_extra_bits(&P, 0);
        let padded = resized(&good.signature, P.padded_len);
        assert!(accepts(&good.public_key, &padded));
        for byte in good.signature.len()..P.padded_len {
            assert!(!accepts(&good.public_key, &with_bit_flipped(&padded, 8 * byte + byte % 8)));
        }
    }

    #[test]
    fn a_signature_has_its_own_length_or_the_padded_one() {
        for extra in [3, spare_bits(&P) - 8, spare_bits(&P), spare_bits(&P) + 1, 2 * P.n] {
            let good = with_extra_bits(&P, extra);
            let (own, padded, most) = (good.signature.len(), P.padded_len, falcon::MAX_SIGNATURE_LEN);
            let near = [2, 41, own, padded, most].into_iter().flat_map(|len| len - 2..len + 10);
            for len in near.chain([1 << 16]) {
                let valid = len == own || (len == padded && own < padded);
                let signature = resized(&good.signature, len);
                assert_eq!(accepts(&good.public_key, &signature), valid, "{own} as {len}");
            }
            assert!(!accepts(&good.public_key, &[&good.signature[..], &[1]].concat()));
        }
    }

    #[test]
    fn an_overlong_coefficient_is_refused_though_the_norm_is_small() {
        for position in [0, 1, 7, P.n / 2, P.n - 1] {
            for size in [1024, MAX_COEFFICIENT, MAX_COEFFICIENT + 1, 4096, 5800] {
                let case = plant(&P, &[], &[vec![0; position], vec![size]].concat());
                let accepted = accepts(&case.public_key, &case.signature);
                assert_eq!(accepted, size <= MAX_COEFFICIENT, "{size} at {position}");
            }
        }
    }

    #[test]
    fn a_coefficient_does_not_wrap_around() {
        let good = plant(&P, &[], &[1]);
        for excess in [reference::falcon::Q, 1 << 15, 1 << 16] {
            let mut s2 = good.s2.clone();
            s2[0] += s2[0].signum() * excess;
            assert!(!accepts(&good.public_key, &P.encode_signature(&NONCE, &compress(&s2))));
        }
    }

    #[test]
    fn the_bound_on_the_norm_is_exact() {
        for s2 in [vec![1], vec![200; P.n], vec![MAX_COEFFICIENT; 8]] {
            for excess in [-1, 0, 1] {
                let rest = P.norm_bound + excess - reference::falcon::ring::squared_norm(&s2);
                let case = plant(&P, &with_squared_norm(rest), &s2);
                assert_eq!(accepts(&case.public_key, &case.signature), excess <= 0);
            }
        }
    }

    #[test]
    fn the_norm_does_not_wrap_around() {
        let mut vectors = [1 << 31, 1 << 32, 1 << 33, 1 << 34].map(with_squared_norm).to_vec();
        vectors.push(vec![6144; P.n]);
        // All of 2^32 in one lane of a vector register.
        for stride in [2, 4, 8] {
            let lane = with_squared_norm(1 << 32);
            let spread = reference::falcon::solver::spread(&lane, stride);
            vectors.extend((spread.len() <= P.n).then_some(spread));
        }
        vectors.push(vec![4096; P.n]);
        for s1 in vectors {
            let case = plant(&P, &s1, &[1]);
            assert!(!accepts(&case.public_key, &case.signature));
        }
    }

    #[test]
    fn a_changed_bit_or_a_random_body_is_refused() {
        let (pair, mut random) = (falcon::generate_from_seed(&[1; 32]), Random::new(3));
        let good = falcon::hazmat::sign(&pair.signing_key, MESSAGE, b"", &[2; 32]).unwrap();
        assert!(accepts(&pair.verifying_key, &good));
        for bit in (0..8 * good.len()).step_by(effort().pick(997, 37, 1)) {
            assert!(!accepts(&pair.verifying_key, &with_bit_flipped(&good, bit)), "{bit}");
        }
        for len in (41..=falcon::MAX_SIGNATURE_LEN).rev().step_by(effort().pick(499, 13, 1)) {
            for body in [random.bytes(len - 1), vec![0; len - 1], vec![0xff; len - 1]] {
                assert!(!accepts(&pair.verifying_key, &[&good[..1], &body].concat()));
            }
        }
    }
}
