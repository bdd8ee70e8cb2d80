//! Keys that key generation would never make.

use reference::ml_dsa::{self, packed_len};
use testdata::effort;

use crate::common::{assert_needs_its_length, with_bit_flipped};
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
fn every_route_checks_rho_tr_and_t0() {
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
                let label = format!("{}, byte {byte}", set.name);
                assert_refused((set.public_half)(&sk), cause, &label);
                for route in set.routes() {
                    assert_refused(
                        route.sign_one((&sk, b"", b"", &DETERMINISTIC)),
                        cause,
                        &label,
                    );
                }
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
            let sk = ml_dsa::keys_of_secrets(p, &good.sk[..32], &good.sk[32..64], &s).sk;
            let item = good.with(|x| x.sk = sk.clone());
            let m_prime = ml_dsa::format_message(&item.message, &item.context);
            let expected = Ok(ml_dsa::sign(p, &item.sk, &m_prime, &item.rnd));
            for route in [&set.one_shot, &set.batch] {
                assert_eq!(route.sign_one(item.to_sign()), expected, "{}", route.name);
            }
        }
    }
}

#[test]
fn a_damaged_key_fails_alone_in_a_batch() {
    for (set, good) in examples() {
        let damaged = good.with(|x| x.sk[t0_start(set)] ^= 1);
        let outcomes = (set.batch.sign)(&[good.to_sign(), damaged.to_sign(), good.to_sign()]);
        assert_refused(outcomes[1].clone(), "t0 does not match", set.name);
        assert_eq!(
            [&outcomes[0], &outcomes[2]],
            [&Ok(good.signature.clone()); 2]
        );
    }
}
