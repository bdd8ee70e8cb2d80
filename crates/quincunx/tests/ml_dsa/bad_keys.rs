//! Keys that key generation would never make.

use reference::ml_dsa::{self, bit_pack, packed_len};
use testdata::{Random, effort};

use crate::common::{assert_needs_its_length, each, with_bit_flipped};
use crate::sets::{DETERMINISTIC, Set};
use crate::signed::{assert_refused, examples, set_field};

/// A signing key holds ρ, K and tr, then s₁ and s₂ from here on, then t₀.
const S_START: usize = 128;

fn t0_start(set: &Set) -> usize {
    let p = set.parameters;
    S_START + (p.l + p.k) * packed_len(2 * p.eta)
}

#[test]
fn wrong_lengths() {
    for (set, good) in examples() {
        for route in set.routes() {
            assert_needs_its_length(&good.sk, &format!("{} signing key", set.name), |sk| {
                route.sign_one((sk, b"", b"", &DETERMINISTIC)).err()
            });
            assert_needs_its_length(&good.pk, &format!("{} verifying key", set.name), |pk| {
                route
                    .verify_one((pk, &good.message, &good.context, &good.signature))
                    .err()
            });
        }
    }
}

#[test]
fn each_coefficient_of_s1_and_s2_is_range_checked() {
    for (set, good) in examples() {
        let p = set.parameters;
        let (width, last) = (packed_len(2 * p.eta) / 32, 256 * (p.l + p.k) - 1);
        for position in (0..last).step_by(effort().pick(last, 13, 1)).chain([last]) {
            for field in [2 * p.eta + 1, (1 << width) - 1] {
                let bad = good.with(|x| set_field(&mut x.sk[S_START..], width, position, field));
                for route in set.routes() {
                    let label = format!("{}, coefficient {position}", route.name);
                    let cause =
                        "signing key is malformed: a coefficient of s1 or s2 is out of range";
                    assert_refused(route.sign_one(bad.to_sign()), cause, &label);
                }
            }
        }
    }
}

#[test]
fn a_key_object_checks_tr_and_t0() {
    for (set, good) in examples() {
        let (tr, t0) = ("tr is not the hash of its public key", "t0 does not match");
        let fields = [
            (0..32, t0),
            (64..S_START, tr),
            (t0_start(set)..good.sk.len(), t0),
        ];
        for (bytes, cause) in fields {
            let last = bytes.end - 1;
            for byte in bytes.step_by(effort().pick(last, 11, 1)).chain([last]) {
                let sk = with_bit_flipped(&good.sk, 8 * byte + byte % 8);
                assert_refused(
                    (set.public_half)(&sk),
                    cause,
                    &format!("{}, byte {byte}", set.name),
                );
            }
        }
    }
}

/// The largest c s₁ and c s₂, which signing computes in one product.
#[test]
fn secrets_with_extreme_coefficients_sign_as_the_standard_says() {
    for (set, good) in examples() {
        let p = set.parameters;
        let signs = [(1, -1), (1, 1), (-1, 1), (-1, -1)];
        for (sign1, sign2) in signs.into_iter().take(effort().pick(1, 4, 4)) {
            let s = [
                vec![[sign1 * p.eta; 256]; p.l],
                vec![[sign2 * p.eta; 256]; p.k],
            ]
            .concat();
            let item = good.with(|x| {
                x.sk[S_START..t0_start(set)].copy_from_slice(&bit_pack(&s, p.eta, p.eta))
            });
            let m_prime = ml_dsa::format_message(&item.message, &item.context);
            let expected = Ok(ml_dsa::sign(p, &item.sk, &m_prime, &item.rnd));
            for route in [&set.one_shot, &set.batch] {
                assert_eq!(route.sign_one(item.to_sign()), expected, "{}", route.name);
            }
        }
    }
}

/// With t₀ at its extremes, ML-DSA-44 needs thousands of attempts to keep within ω hints. The
/// functions on bytes trust t₀, so they must give the standard's signature or give up.
#[test]
fn a_crafted_t0_does_not_hang() {
    let (set, good) = examples().next().unwrap();
    let mut random = Random::new(5);
    let t0 = each(0..set.parameters.k, |_| {
        [(); 256].map(|()| [-4095, 4096][random.below(2usize)])
    });
    let crafted = good.with(|x| x.sk[t0_start(set)..].copy_from_slice(&bit_pack(&t0, 4095, 4096)));
    let (mut signed, mut refused) = (0, 0);
    for number in 0..effort().pick(1, 12, 40) {
        let item = crafted.with(|x| x.rnd = [number; 32]);
        let outcomes = (set.batch.sign)(&[item.to_sign(), good.to_sign()]);
        assert_eq!(
            outcomes,
            [
                set.one_shot.sign_one(item.to_sign()),
                Ok(good.signature.clone())
            ]
        );
        if let Ok(signature) = &outcomes[0] {
            let m_prime = ml_dsa::format_message(&item.message, &item.context);
            assert_eq!(
                signature,
                &ml_dsa::sign(set.parameters, &item.sk, &m_prime, &item.rnd)
            );
            signed += 1;
        } else {
            assert_refused(
                outcomes[0].clone(),
                "no attempt to sign with it succeeds",
                set.name,
            );
            refused += 1;
        }
    }
    assert!(
        refused > 0 && signed >= effort().pick(0, 1, 1),
        "{signed} signed, {refused} refused"
    );
}
