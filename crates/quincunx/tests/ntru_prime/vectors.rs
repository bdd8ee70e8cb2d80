//! The round-3 known answers.

use sha2::{Digest, Sha256};
use testdata::{Drbg, Effort, RspCase};

use super::sets::{SETS, Set};

/// How the generator serves a run of p words.
#[derive(Clone, Copy)]
enum Calls {
    One,
    PerWord,
}

const FIELDS: [&str; 4] = ["pk", "sk", "ct", "ss"];

/// The fields of the case with this seed, once its ciphertext has decapsulated to its secret.
fn answer(set: &Set, seed: &[u8; 48], calls: Calls) -> [Vec<u8>; 4] {
    let (mut drbg, run_len) = (Drbg::new(seed), 4 * set.parameters().p);
    let mut random = |out: &mut [u8]| match calls {
        Calls::PerWord if out.len() == run_len => out.chunks_mut(4).for_each(|w| drbg.fill(w)),
        _ => drbg.fill(out),
    };
    let (pk, sk) = (set.generate_as_specified)(&mut random);
    let (ct, ss) = (set.encapsulate_as_specified)(&pk, &mut random).unwrap();
    assert_eq!(set.decapsulate(&sk, &ct), ss, "{}", set.name);
    [pk, sk, ct, ss.to_vec()]
}

fn check(set: &Set, case: &RspCase, calls: Calls) {
    for (field, bytes) in FIELDS.iter().zip(answer(set, &case.array("seed"), calls)) {
        assert!(bytes == case.bytes(field), "{case}: {field} differs");
    }
}

#[test]
fn the_case_with_one_call_for_each_run() {
    for set in &SETS {
        let Some(cases) = testdata::rsp(&format!("ntru-prime/one-call/{}.rsp", set.name)) else {
            return;
        };
        assert_eq!(cases.len(), 1);
        check(set, &cases[0], Calls::One);
    }
}

#[test]
fn the_first_ten_cases() {
    let (sets, count) = testdata::effort().pick((2, 1), (12, 10), (12, 10));
    for set in &SETS[..sets] {
        let Some(cases) = testdata::rsp(&format!("ntru-prime/{}.rsp", set.name)) else {
            return;
        };
        assert_eq!(cases.len(), 10);
        for case in &cases[..count] {
            check(set, case, Calls::PerWord);
        }
    }
}

#[test]
fn the_digests_of_a_hundred_cases() {
    if testdata::effort() == Effort::Sample {
        return testdata::note("a sample leaves out the 100-case digests");
    }
    let Some(digests) = testdata::json("ntru-prime/full-kat-sha256.json") else {
        return;
    };
    assert_eq!(digests.as_object().unwrap().len(), SETS.len());
    for set in &SETS {
        assert_eq!(digests[set.name]["cases"], 100);
        let (mut seeds, mut text) = (Drbg::of_seeds(), Sha256::new());
        for count in 0..100 {
            let seed = seeds.array();
            let gap = if count == 0 { "" } else { "\n" };
            text.update(format!("{gap}count = {count}\n"));
            text.update(format!("seed = {}\n", hex::encode_upper(seed)));
            for (field, bytes) in FIELDS.iter().zip(answer(set, &seed, Calls::PerWord)) {
                text.update(format!("{field} = {}\n", hex::encode_upper(bytes)));
            }
        }
        let digest = hex::encode(text.finalize());
        assert_eq!(digests[set.name]["sha256"], digest, "{}", set.name);
    }
}
