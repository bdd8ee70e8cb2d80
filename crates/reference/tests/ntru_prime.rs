//! The transcription of NTRU Prime against the round-3 known answers.

use reference::ntru_prime::{self, Parameters, ring};
use testdata::Drbg;

fn check(directory: &str, count: usize, fill: fn(&Parameters, &mut Drbg, &mut [u8])) {
    assert_eq!(Parameters::all().count(), 12);
    for set in Parameters::all() {
        let Some(cases) = testdata::rsp(&format!("{directory}/{}.rsp", set.name)) else {
            return;
        };
        assert_eq!(cases.len(), count);
        let mut seeds = Drbg::of_seeds();
        for case in cases.iter().take(testdata::effort().pick(1, 2, count)) {
            assert_eq!(case.array::<48>("seed"), seeds.array(), "{case}");
            let mut drbg = Drbg::new(&case.array("seed"));
            let (pk, sk) = ntru_prime::generate(&set, |out| fill(&set, &mut drbg, out));
            assert!(pk == case.bytes("pk") && sk == case.bytes("sk"), "{case}");
            let (ct, ss) = ntru_prime::encapsulate(&set, &pk, |out| fill(&set, &mut drbg, out));
            assert!(ct == case.bytes("ct") && ss == case.array("ss"), "{case}");
            assert_eq!(ntru_prime::decapsulate(&set, &sk, &ct), ss, "{case}");
        }
    }
}

#[test]
fn known_answers_with_a_call_for_each_word() {
    check("ntru-prime", 10, |set, drbg, out| {
        let call = if out.len() == 4 * set.p { 4 } else { out.len() };
        out.chunks_mut(call).for_each(|part| drbg.fill(part));
    });
}

#[test]
fn known_answers_with_one_call() {
    check("ntru-prime/one-call", 1, |_, drbg, out| drbg.fill(out));
}

#[test]
fn exactly_the_units_have_inverses() {
    // Modulo 3, x^5 − x − 1 is irreducible, and x^7 − x − 1 has factors of degrees 2 and 5.
    for (p, units) in [(5, 242), (7, 8 * 242)] {
        let mut one = vec![0; p];
        one[0] = 1;
        let mut found = 0;
        for index in 0..3i32.pow(p as u32) {
            let a: Vec<i32> = (0..p as u32).map(|i| index / 3i32.pow(i) % 3 - 1).collect();
            if let Some(inverse) = ring::invert(&a, 3) {
                assert_eq!(ring::multiply(&a, &inverse, 3), one);
                found += 1;
            }
        }
        assert_eq!(found, units);
    }
}
