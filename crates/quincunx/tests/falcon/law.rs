//! The distributions of keys and signatures. The reference's own tests show that
//! `signature_scores` fails on a planted wrong width and a planted wrong centre.

use reference::falcon::ring::squared_norm;
use reference::falcon::{
    Basis, Parameters, SCORED_SIGNATURES, Signer, gram_schmidt_bound, signature_scores,
};
use testdata::{Random, effort};

use crate::common::each;

/// In standard errors.
const TOLERANCE: f64 = 5.0;

/// `f ‖ g`.
fn short_row(p: &Parameters, private_key: &[u8]) -> Vec<i64> {
    p.decode_private_key(private_key).unwrap()[..2].concat()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn assert_gaussian(p: &Parameters, rows: &[Vec<i64>]) {
    let x = each(rows.concat(), |c| c as f64 / p.key_sigma());
    let moment = |k: i32| mean(&each(&x, |x| x.powi(k)));
    let error = TOLERANCE / (x.len() as f64).sqrt();
    assert!(moment(1).abs() < error, "mean {}", moment(1));
    // The bound on the norm is its root mean square, so it cuts off the longer half of the draws.
    // That takes up to sqrt(2 / (π n)) from the variance.
    let least = 1.0 - (2.0 / std::f64::consts::PI / p.n as f64).sqrt() - error;
    assert!((least..1.0).contains(&moment(2)), "variance {}", moment(2));
    let kurtosis = moment(4) / moment(2).powi(2);
    assert!(
        (kurtosis - 3.0).abs() < error * 24f64.sqrt(),
        "kurtosis {kurtosis}"
    );
    for lag in [1, 2, 8, 16, p.n] {
        let correlation = mean(&each(x.iter().zip(&x[lag..]), |(a, b)| a * b));
        assert!(correlation.abs() < error, "lag {lag}: {correlation}");
    }
}

/// Compares the mean norm with that of the submission's keys, which met the same bounds.
fn assert_as_long_as_the_known_answers(p: &Parameters, rows: &[Vec<i64>]) {
    if effort() == testdata::Effort::Sample {
        return testdata::note("a sample has too few known answers to compare norms");
    }
    let Some(cases) = testdata::falcon(p.n, usize::MAX) else {
        return;
    };
    assert_eq!(cases.len(), 100);
    let ours = each(rows, |row| squared_norm(row) as f64);
    let theirs = each(cases, |case| {
        squared_norm(&short_row(p, &case.private_key)) as f64
    });
    let (our_mean, their_mean) = (mean(&ours), mean(&theirs));
    let variance = mean(&each(&theirs, |norm| (norm - their_mean).powi(2)));
    let error = (variance / ours.len() as f64 + variance / theirs.len() as f64).sqrt();
    assert!(
        (our_mean - their_mean).abs() < TOLERANCE * error,
        "{our_mean}, {their_mean}"
    );
}

for_each_size! {
    #[test]
    fn keys_solve_the_equation_within_the_bound_and_have_the_deviation() {
        let mut random = Random::new(1);
        let rows = each(0..effort().pick(2, 30, 2000), |_| {
            let pair = falcon::generate_from_seed(&random.array());
            let basis = Basis::from_bytes(&P, &pair.signing_key).unwrap();
            assert!(basis.solves_the_ntru_equation());
            assert_eq!(P.encode_public_key(&basis.public_key()), pair.verifying_key);
            let norms = Signer::new(&P, &basis).gram_schmidt_norms();
            assert!(norms.iter().all(|&norm| norm <= gram_schmidt_bound()));
            short_row(&P, &pair.signing_key)
        });
        assert_gaussian(&P, &rows);
        assert_as_long_as_the_known_answers(&P, &rows);
    }

    #[test]
    fn signatures_are_spherical_with_the_deviation() {
        let mut random = Random::new(2);
        let key = falcon::SigningKey::from_seed(&random.array());
        let public = key.verifying_key().to_bytes();
        let count = effort().pick(40, SCORED_SIGNATURES, 30 * SCORED_SIGNATURES);
        let vectors = each(0..count, |_| {
            let signature = falcon::hazmat::sign_prepared(&key, b"", b"", &random.array());
            P.open(&public, b"", &signature.unwrap()).unwrap()
        });
        let basis = Basis::from_bytes(&P, &key.to_bytes()).unwrap();
        let scores = signature_scores(&Signer::new(&P, &basis), &vectors);
        assert!(scores.pass(), "{scores:?}");
    }
}
