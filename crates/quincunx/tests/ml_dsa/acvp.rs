//! Every ML-DSA case of NIST's ACVP files, by every route that takes its kind of message.

use quincunx::Error;
use quincunx::ml_dsa::{Digest, PreHash};
use reference::ml_dsa::{KeyPair, mu};
use reference::sha3::shake256;
use testdata::{Case, effort};

use super::common::each;
use super::sets::{DETERMINISTIC, Outcome, SETS, Set, Subject};
use super::signed::{Signed, assert_repeats};

/// Hands each set its cases: `whole` in number, or `sampled` in an emulator.
fn for_each_set(file: &str, [sampled, whole]: [usize; 2], check: impl Fn(&Set, Vec<&Case>)) {
    let Some(all) = testdata::acvp_at_effort(&format!("ml-dsa/acvp-{file}.json")) else {
        return;
    };
    let count = effort().pick(sampled, whole, whole);
    assert_eq!(all.len(), SETS.len() * count);
    for set in &SETS {
        let cases = Vec::from_iter(
            all.iter()
                .filter(|case| case.text("parameterSet") == set.name),
        );
        assert_eq!(cases.len(), count, "{}", set.name);
        check(set, cases);
    }
}

/// The cases of pure ML-DSA, which are a quarter, and the rest.
fn pure_and_other(cases: Vec<&Case>) -> (Vec<&Case>, Vec<&Case>) {
    let is_pure = |case: &&Case| case.has("preHash") && case.text("preHash") == "pure";
    let (pure, other): (Vec<_>, Vec<_>) = cases.into_iter().partition(is_pure);
    assert_eq!(3 * pure.len(), other.len());
    (pure, other)
}

fn pre_hash(case: &Case) -> PreHash {
    match case.text("hashAlg") {
        "SHA2-224" => PreHash::Sha224,
        "SHA2-256" => PreHash::Sha256,
        "SHA2-384" => PreHash::Sha384,
        "SHA2-512" => PreHash::Sha512,
        "SHA2-512/224" => PreHash::Sha512_224,
        "SHA2-512/256" => PreHash::Sha512_256,
        "SHA3-224" => PreHash::Sha3_224,
        "SHA3-256" => PreHash::Sha3_256,
        "SHA3-384" => PreHash::Sha3_384,
        "SHA3-512" => PreHash::Sha3_512,
        "SHAKE-128" => PreHash::Shake128,
        "SHAKE-256" => PreHash::Shake256,
        other => panic!("unknown hash {other}"),
    }
}

fn subject(case: &Case, pk: &[u8]) -> Subject {
    if case.text("signatureInterface") == "external" {
        let digest = Digest::of(pre_hash(case), &case.bytes("message"));
        Subject::DigestAndContext(digest, case.bytes("context"))
    } else if case.flag("externalMu") {
        Subject::Mu(case.array("mu"))
    } else {
        Subject::Mu(
            mu(&shake256(pk, 64), &case.bytes("message"))
                .try_into()
                .unwrap(),
        )
    }
}

fn rnd(case: &Case) -> [u8; 32] {
    if case.has("rnd") {
        case.array("rnd")
    } else {
        DETERMINISTIC
    }
}

fn pure_item(case: &Case, KeyPair { pk, sk }: KeyPair) -> Signed {
    let (message, context) = (case.bytes("message"), case.bytes("context"));
    Signed {
        pk,
        sk,
        message,
        context,
        rnd: rnd(case),
        signature: case.bytes("signature"),
    }
}

fn given_keys(case: &Case) -> KeyPair {
    KeyPair {
        pk: case.bytes("pk"),
        sk: case.bytes("sk"),
    }
}

#[test]
fn key_generation() {
    for_each_set("keyGen", [2, 25], |set, cases| {
        for case in cases {
            let expected = given_keys(case);
            for keygen in set.keygens {
                assert_eq!(keygen(&case.array("seed")), expected, "{case}");
            }
            assert_eq!((set.public_half)(&expected.sk), Ok(expected.pk), "{case}");
        }
    });
}

fn assert_signs(set: &Set, cases: Vec<&Case>, keys: impl Fn(&Case) -> KeyPair) {
    let (pure, other) = pure_and_other(cases);
    let items = each(pure, |case| pure_item(case, keys(case)));
    for route in set.routes() {
        assert_repeats(route, &items);
    }
    for case in other {
        let (KeyPair { pk, sk }, signature) = (keys(case), case.bytes("signature"));
        let subject = subject(case, &pk);
        assert_eq!(
            (set.verify_subject)(&pk, &subject, &signature),
            Ok(()),
            "{case}"
        );
        assert_eq!(
            (set.sign_subject)(&sk, &subject, &rnd(case)),
            Ok(signature),
            "{case}"
        );
    }
}

#[test]
fn signing() {
    for_each_set("sigGen", [8, 120], |set, cases| {
        assert_signs(set, cases, |case| {
            let sk = case.bytes("sk");
            KeyPair {
                pk: (set.public_half)(&sk).unwrap(),
                sk,
            }
        });
    });
}

#[test]
fn signing_with_a_key_in_seed_form() {
    for_each_set("sigGen-tr1-seed", [8, 40], |set, cases| {
        assert_signs(set, cases, |case| set.keygens[1](&case.array("seed")));
    });
}

#[track_caller]
fn assert_verdict(outcome: Outcome<()>, case: &Case, route: &str) {
    let is_right = match outcome {
        Ok(()) => case.flag("testPassed"),
        Err(Error::InvalidSignature { .. }) => !case.flag("testPassed"),
        Err(_) => false,
    };
    assert!(is_right, "{route}, {case}: {outcome:?}");
}

#[test]
fn verification() {
    for_each_set("sigVer", [8, 60], |set, cases| {
        let (pure, other) = pure_and_other(cases);
        let items = each(&pure, |case| pure_item(case, given_keys(case)));
        for route in set.routes() {
            let outcomes = (route.verify)(&each(&items, Signed::to_verify));
            assert_eq!(outcomes.len(), pure.len());
            for (outcome, case) in outcomes.into_iter().zip(&pure) {
                assert_verdict(outcome, case, route.name);
            }
        }
        for case in other {
            let (pk, signature) = (case.bytes("pk"), case.bytes("signature"));
            assert_verdict(
                (set.verify_subject)(&pk, &subject(case, &pk), &signature),
                case,
                set.name,
            );
        }
    });
}
