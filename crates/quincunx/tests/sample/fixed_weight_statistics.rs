//! Chi-square tests over all strings of small sizes.

use crate::statistics::{LIMIT, score};
use crate::support::{METHODS, read, seed};
use quincunx::Rng;
use quincunx::sample::{FixedWeight, Signs};
use testdata::effort;

/// How far `draw` is from uniform over all the strings that it should give. It may give no other.
fn score_of(length: usize, weight: usize, signs: Signs, mut draw: impl FnMut() -> Vec<i8>) -> f64 {
    let string =
        |number: u32| (0..length as u32).map(move |i| (number / 3u32.pow(i) % 3) as i8 - 1);
    let mut all: Vec<Vec<i8>> = (0..3u32.pow(length as u32))
        .map(|number| string(number).collect())
        .collect();
    all.retain(|values| {
        let count = |wanted| values.iter().filter(|&&value| value == wanted).count();
        count(0) == length - weight
            && match signs {
                Signs::Random => true,
                Signs::Negatives(negatives) => count(-1) == negatives,
                _ => count(-1) == 0,
            }
    });
    all.sort_unstable();
    let draws = 0..effort().pick(1 << 10, 1 << 14, 1 << 19);
    let bins = draws.map(|_| all.binary_search(&draw()).expect("the counts are right"));
    score(bins, &vec![1.0 / all.len() as f64; all.len()])
}

const SIZES: [(usize, usize, Signs); 7] = [
    (5, 2, Signs::Positive),
    (5, 4, Signs::Positive),
    (8, 4, Signs::Positive),
    (9, 3, Signs::Positive),
    (5, 3, Signs::Random),
    (6, 3, Signs::Negatives(1)),
    (6, 5, Signs::Negatives(3)),
];

#[test]
fn every_method_passes() {
    let mut rng = Rng::from_seed(&seed());
    for method in METHODS {
        for &(length, weight, signs) in &SIZES[..effort().pick(1, 7, 7)] {
            let sampler = FixedWeight::new(length, weight, method).unwrap();
            let score = score_of(length, weight, signs, || {
                sampler.ternary(signs, &mut rng).unwrap()
            });
            assert!(score < LIMIT, "{sampler:?}, {signs:?}: {score}");
        }
    }
}

#[test]
fn the_papers_shuffle_as_printed_fails() {
    if effort().pick(true, false, false) {
        return testdata::skip("the bias needs more draws than a sample takes");
    }
    let mut rng = Rng::from_seed(&seed());
    for (length, weight, negatives) in [(5, 2, 0), (8, 4, 0), (9, 3, 0), (6, 3, 1)] {
        let stream = &mut || read(&mut rng, 1)[0];
        let draw =
            || reference::fixed_weight::shuffle_as_printed(length, weight, negatives, stream);
        let score = score_of(length, weight, Signs::Negatives(negatives), draw);
        assert!(score > LIMIT, "{length}, {weight}: {score}");
    }
}
