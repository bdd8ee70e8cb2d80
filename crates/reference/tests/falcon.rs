//! The reference Falcon against the published vectors, and its statistics against planted errors.

use reference::falcon::encoding::compress;
use reference::falcon::ring::squared_norm;
use reference::falcon::{
    Basis, FALCON_512, FALCON_1024, Mistake, Q, SCORED_SIGNATURES, Signer, gram_schmidt_bound,
    sampler_z, signature_scores,
};
use reference::trapdoor::Scores;
use testdata::Random;

#[test]
fn sampler_z_matches_its_vectors() {
    for (n, count) in [(512, 1024), (1024, 2048)] {
        let Some(file) = testdata::json(&format!("falcon/samplerz-{n}.json")) else {
            return;
        };
        let cases = file.as_array().unwrap();
        assert_eq!(cases.len(), count);
        for case in cases {
            let [mu, sigma, least] =
                ["mu", "sigma", "sigmin"].map(|name| case[name].as_f64().unwrap());
            let mut octets = case["octets"].as_str().unwrap();
            let z = sampler_z(mu, sigma, least, &mut || {
                let (byte, rest) = octets.split_at(2);
                octets = rest;
                u8::from_str_radix(byte, 16).unwrap()
            });
            assert_eq!((Some(z), octets), (case["z"].as_i64(), ""), "{case}");
        }
    }
}

#[test]
fn the_known_answers_decode_verify_and_encode() {
    for p in [FALCON_512, FALCON_1024] {
        let Some(cases) = testdata::falcon(p.n, usize::MAX) else {
            return;
        };
        assert_eq!(cases.len(), 100);
        for case in cases {
            assert!(p.verify(&case.public_key, &case.message, &case.signature));
            assert!(!p.verify(&case.public_key, b"another", &case.signature));
            let (nonce, s2) = p.decode_signature(&case.signature).unwrap();
            assert_eq!(p.encode_signature(nonce, &compress(&s2)), case.signature);

            let mut basis = Basis::from_bytes(&p, &case.private_key).unwrap();
            assert_eq!(p.encode_public_key(&basis.public_key()), case.public_key);
            assert!(
                basis
                    .leading_norms()
                    .iter()
                    .all(|&norm| norm <= gram_schmidt_bound())
            );
            assert!(basis.solves_the_ntru_equation());
            basis.big_g[7] += 1;
            assert!(!basis.solves_the_ntru_equation());
            assert_eq!(
                p.encode_private_key(&[basis.f, basis.g, basis.big_f]),
                case.private_key
            );
        }
    }
}

#[test]
fn the_tree_is_an_orthogonalisation() {
    let close = |a: f64, b: f64| assert!((a / b - 1.0).abs() < 1e-9, "{a} is not {b}");
    for p in [FALCON_512, FALCON_1024] {
        let Some(cases) = testdata::falcon(p.n, 1) else {
            return;
        };
        let basis = Basis::from_bytes(&p, &cases[0].private_key).unwrap();
        let signer = Signer::new(&p, &basis);
        let norms = signer.gram_schmidt_norms();
        assert_eq!(norms.len(), 2 * p.n);
        close(norms[2 * p.n - 1], basis.leading_norms()[0]);
        close(norms[p.n - 1], basis.leading_norms()[1]);
        // The lattice has volume q^n.
        close(
            norms.iter().map(|norm| norm.ln()).sum(),
            p.n as f64 * (Q as f64).ln(),
        );

        let mut random = Random::new(1);
        let v = Vec::from_iter((0..2 * p.n).map(|_| random.below(200i64) - 100));
        let squares = signer
            .project(&v)
            .into_iter()
            .map(|(length, _)| length * length);
        close(squares.sum(), squared_norm(&v) as f64);
    }
}

/// The test that the library's signatures must pass, on those of the reference signer.
fn scores(mistake: Option<Mistake>) -> Option<Scores> {
    let (p, mut random) = (FALCON_512, Random::new(2));
    let case = testdata::falcon(p.n, 1)?.remove(0);
    let signer = Signer::new(&p, &Basis::from_bytes(&p, &case.private_key).unwrap());
    let vectors = (0..SCORED_SIGNATURES).map(|_| {
        let signature = signer.sign(b"", mistake, &mut || random.word() as u8);
        p.open(&case.public_key, b"", &signature).unwrap()
    });
    Some(signature_scores(&signer, &Vec::from_iter(vectors)))
}

fn assert_caught(mistake: Mistake, by: &str) {
    let Some(Scores(mut scores)) = scores(Some(mistake)) else {
        return;
    };
    scores.retain(|(name, _)| *name == by);
    let scores = Scores(scores);
    assert!(scores.fail(), "{mistake:?}: {scores:?}");
}

#[test]
fn correct_signatures_pass() {
    let Some(scores) = scores(None) else { return };
    assert!(scores.pass(), "{scores:?}");
}

#[test]
fn a_wrong_width_fails() {
    assert_caught(Mistake::ScaledWidth(0.99), "deviation");
    assert_caught(Mistake::ConstantWidth, "width against norm");
}

#[test]
fn a_wrong_centre_fails() {
    assert_caught(Mistake::ShiftedCentre(0.02), "centre");
    assert_caught(Mistake::RoundedCentre, "deviation");
}
