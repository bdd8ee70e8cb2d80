//! Chi-square tests, each beside a planted bias that it must catch.

use crate::model;
use crate::support::{CIPHERS, read, seed};
use num_bigint::BigUint;
use quincunx::Rng;

/// A fair sample scores past this about once in a million seeds.
pub const LIMIT: f64 = 5.0;

fn sample_size() -> usize {
    testdata::effort().pick(1 << 13, 1 << 15, 1 << 17)
}

/// Pearson's statistic, as the size of a standard normal (Wilson and Hilferty).
pub fn score(bins: impl IntoIterator<Item = usize>, probabilities: &[f64]) -> f64 {
    let mut counts = vec![0.0; probabilities.len()];
    bins.into_iter().for_each(|bin| counts[bin] += 1.0);
    let total: f64 = counts.iter().sum();
    let terms = counts
        .iter()
        .zip(probabilities)
        .map(|(count, p)| (count - total * p).powi(2) / (total * p));
    let freedom = (counts.len() - 1) as f64;
    let variance = 2.0 / (9.0 * freedom);
    (((terms.sum::<f64>() / freedom).cbrt() - 1.0 + variance) / variance.sqrt()).abs()
}

/// The score of residues in six ranges. For these `q`, their sizes differ by under 0.05%.
fn uniform_score(values: &[BigUint], q: &BigUint) -> f64 {
    score(
        values
            .iter()
            .map(|value| usize::try_from(value * 6u8 / q).unwrap()),
        &[1.0 / 6.0; 6],
    )
}

#[test]
fn uniform_elements_pass_and_a_modulo_bias_fails() {
    let three = BigUint::from(3u8);
    let moduli = [12289u32.into(), &three << 28, &three << 62, &three << 126];
    for (q, cipher) in moduli
        .iter()
        .zip(CIPHERS)
        .take(testdata::effort().pick(1, 4, 4))
    {
        let mut rng = Rng::from_seed_with(cipher, &seed());
        let fair = model::coefficients(&model::ring(sample_size(), q).uniform(&mut rng));
        assert!(uniform_score(&fair, q) < LIMIT, "q = {q}");

        let unrejected: Vec<_> = fair
            .iter()
            .map(|_| model::candidate(&mut rng, q) % q)
            .collect();
        assert!(uniform_score(&unrejected, q) > LIMIT, "q = {q}");
    }
}

#[test]
fn every_residue_of_a_small_modulus_is_equally_likely() {
    let mut rng = Rng::from_seed(&seed());
    for q in [2, 6, 17, 256, 257] {
        let values = rng.uniform(sample_size(), q as u64).unwrap();
        assert!(
            score(
                values.iter().map(|&value| value as usize),
                &vec![1.0 / q as f64; q]
            ) < LIMIT,
            "q = {q}"
        );
    }
}

#[test]
fn ternary_pairs_pass_and_a_modulo_bias_fails() {
    let pair_score = |values: Vec<i64>| {
        score(
            values
                .chunks(2)
                .map(|pair| (3 * pair[0] + pair[1] + 4) as usize),
            &[1.0 / 9.0; 9],
        )
    };
    let mut rng = Rng::from_seed(&seed());
    assert!(pair_score(rng.ternary(sample_size()).unwrap()) < LIMIT);
    let from_three_bits = read(&mut rng, sample_size())
        .into_iter()
        .map(|byte| i64::from(byte % 8 % 3) - 1);
    assert!(pair_score(from_three_bits.collect()) > LIMIT);
}

#[test]
fn binomials_pass_and_a_wrong_width_fails() {
    let mut rng = Rng::from_seed(&seed());
    for eta in [1, 2, 3, 8, 16, 21, 32] {
        // The tails are pooled, so that no bin is nearly empty.
        let edge = f64::from(eta).sqrt().ceil() as i64;
        let bin = |value: i64| (value.clamp(-edge, edge) + edge) as usize;
        let (mut probabilities, mut p) =
            (vec![0.0; 2 * edge as usize + 1], 0.25f64.powi(eta as i32));
        for heads in 0..=2 * eta {
            probabilities[bin(i64::from(heads) - i64::from(eta))] += p;
            p *= f64::from(2 * eta - heads) / f64::from(heads + 1);
        }
        let mut score_of = |eta| {
            score(
                rng.binomial(sample_size(), eta)
                    .unwrap()
                    .into_iter()
                    .map(bin),
                &probabilities,
            )
        };
        assert!(score_of(eta) < LIMIT, "η = {eta}");
        assert!(
            score_of(if eta == 1 { 2 } else { 3 * eta / 4 }) > LIMIT,
            "η = {eta}"
        );
    }
}
