//! Every ML-KEM case of NIST's ACVP files, by every route.

use std::sync::LazyLock;

use quincunx::Error;
use reference::ml_kem::{Encapsulation, KeyPair};
use testdata::{Case, effort};

use super::common::each;
use super::sets::{Outcomes, Route, SETS, Set};

/// The cases of both revisions: 165, and the 195 of `tr1`.
static ENCAP_DECAP: LazyLock<Option<Vec<Case>>> = LazyLock::new(|| {
    let mut cases = testdata::acvp_at_effort("ml-kem/acvp-encapDecap.json")?;
    cases.extend(testdata::acvp_at_effort("ml-kem/acvp-encapDecap-tr1.json")?);
    assert_eq!(cases.len(), effort().pick(21 + 24, 165 + 195, 165 + 195));
    Some(cases)
});

/// Hands each set its cases of `function`: `whole` in number, or `sampled` in an emulator.
fn for_each_set(function: &str, [sampled, whole]: [usize; 2], check: impl Fn(&Set, &[&Case])) {
    let Some(all) = &*ENCAP_DECAP else {
        return testdata::skip("the ACVP encapDecap files are missing");
    };
    for set in &SETS {
        let mut cases = of_set(all, set);
        cases.retain(|case| case.text("function") == function);
        assert_eq!(
            cases.len(),
            effort().pick(sampled, whole, whole),
            "{}",
            set.name
        );
        check(set, &cases);
    }
}

fn of_set<'a>(cases: &'a [Case], set: &Set) -> Vec<&'a Case> {
    let belongs = |case: &&Case| case.text("parameterSet") == set.name;
    cases.iter().filter(belongs).collect()
}

fn seed(case: &Case) -> [u8; 64] {
    [case.bytes("d"), case.bytes("z")]
        .concat()
        .try_into()
        .unwrap()
}

fn assert_generates(set: &Set, cases: &[&Case]) {
    let seeds = each(cases, |case| seed(case));
    let expected = each(cases, |case| KeyPair {
        ek: case.bytes("ek"),
        dk: case.bytes("dk"),
    });
    for route in set.routes() {
        route.assert_outputs(each((route.keygen)(&seeds), Ok), &expected);
    }
}

#[test]
fn key_generation() {
    let Some(all) = testdata::acvp_at_effort("ml-kem/acvp-keyGen.json") else {
        return;
    };
    assert_eq!(all.len(), effort().pick(6, 75, 75));
    for set in &SETS {
        let cases = of_set(&all, set);
        assert_eq!(cases.len(), effort().pick(2, 25, 25));
        assert_generates(set, &cases);
    }
}

#[test]
fn encapsulation() {
    for_each_set("encapsulation", [4, 50], |set, cases| {
        let inputs = each(cases, |case| (case.bytes("ek"), case.array("m")));
        let expected = each(cases, |case| Encapsulation {
            shared_secret: case.bytes("k"),
            ciphertext: case.bytes("c"),
        });
        for route in set.routes() {
            let sent = (route.encaps)(&each(&inputs, |(ek, m)| (&ek[..], m)));
            route.assert_outputs(sent, &expected);
        }
    });
}

#[test]
fn decapsulation() {
    for_each_set("decapsulation", [3, 30], |set, cases| {
        let inputs = each(cases, |case| (case.bytes("dk"), case.bytes("c")));
        let expected = each(cases, |case| case.bytes("k"));
        for route in set.routes() {
            let received = (route.decaps)(&each(&inputs, |(dk, c)| (&dk[..], &c[..])));
            route.assert_outputs(received, &expected);
        }
    });
}

#[test]
fn decapsulation_with_a_key_in_seed_form() {
    fn decapsulate(set: &Set, case: &Case) -> Vec<u8> {
        macro_rules! with {
            ($module:ident) => {
                quincunx::$module::DecapsulationKey::from_seed(&seed(case))
                    .decapsulate(&case.array("c"))
                    .to_vec()
            };
        }
        match set.parameters.k {
            2 => with!(ml_kem_512),
            3 => with!(ml_kem_768),
            _ => with!(ml_kem_1024),
        }
    }

    for_each_set("decapsulation", [3, 30], |set, cases| {
        let mut cases = cases.to_vec();
        cases.retain(|case| case.has("keyFormat") && case.text("keyFormat") == "seed");
        assert_eq!(cases.len(), effort().pick(1, 10, 10));
        assert_generates(set, &cases);
        for case in cases {
            assert_eq!(decapsulate(set, case), case.bytes("k"), "{case}");
        }
    });
}

#[test]
fn encapsulation_key_check() {
    for_each_set("encapsulationKeyCheck", [4, 20], |set, cases| {
        let keys = each(cases, |case| case.bytes("ek"));
        for route in set.routes() {
            let outcomes = (route.encaps)(&each(&keys, |ek| (&ek[..], &[0; 32])));
            let errors = refusals(route, cases, outcomes);
            assert!(
                errors
                    .iter()
                    .all(|error| matches!(error, Error::OutOfRange { .. }))
            );
        }
    });
}

#[test]
fn decapsulation_key_check() {
    for_each_set("decapsulationKeyCheck", [4, 20], |set, cases| {
        let keys = each(cases, |case| case.bytes("dk"));
        let ciphertext = vec![0; set.ciphertext_len];
        for route in set.routes() {
            let outcomes = (route.decaps)(&each(&keys, |dk| (&dk[..], &ciphertext[..])));
            let errors = refusals(route, cases, outcomes);
            assert!(
                errors
                    .iter()
                    .all(|error| matches!(error, Error::InconsistentKey { .. }))
            );
        }
    });
}

/// Checks that exactly the invalid keys were refused, and returns their errors.
fn refusals<T>(route: &Route, cases: &[&Case], outcomes: Outcomes<T>) -> Vec<Error> {
    let verdicts = each(cases, |case| case.flag("testPassed"));
    assert_eq!(each(&outcomes, Result::is_ok), verdicts, "{}", route.name);
    outcomes.into_iter().filter_map(Result::err).collect()
}
