//! The probabilities that the samplers give, computed and not sampled: these errors are too small,
//! or too far out, for any sample to show.

use super::super::{ETA, Kernels, LANES, Proposal, Tails, density, plain_deviation};
use super::{Backend, Vec, effort, two_to, vec};
use core::f64::consts::TAU;

fn weight(sigma: f64, x: f64) -> f64 {
    (-0.5 * (x / sigma).powi(2)).exp()
}

/// The weight of `first` and all above it, summed from the smallest term.
fn weight_from(first: i64, sigma: f64, centre: f64) -> f64 {
    (first..=(14.0 * sigma) as i64)
        .rev()
        .map(|z| weight(sigma, z as f64 - centre))
        .sum()
}

/// Each entry, times 2^75.
fn thresholds(tails: &Tails) -> Vec<u128> {
    let (near, far) = tails.parts();
    assert!(near.iter().chain(far).all(|entry| entry >> 63 == 0));
    near.iter()
        .map(|&entry| u128::from(entry) << 12)
        .chain(far.iter().map(|&entry| entry.into()))
        .collect()
}

/// The chance of reaching 1, 2 and so on, and then a zero.
fn chances(tails: &Tails) -> Vec<f64> {
    thresholds(tails)
        .iter()
        .map(|&entry| entry as f64 * two_to(-75))
        .chain([0.0])
        .collect()
}

#[test]
fn tables_hold_the_exact_tails() {
    for sigma in [1.0, 1.24, 1.4, 2.499, 3.2, 4.578, 8.0] {
        let total = |centre| weight_from(-200, sigma, centre);
        let mut tables = vec![
            (Tails::centred(sigma, false), 0.0, total(0.0) / 2.0),
            (Tails::centred(sigma, true), 0.0, weight_from(0, sigma, 0.0)),
        ];
        for centre in [-0.5, 0.123, 0.5] {
            let [upper, lower] = [centre, -centre].map(|centre| Tails::weights(sigma, centre));
            let scale = 1.0 / (upper[0] + density(sigma, centre) + lower[0]);
            tables.push((Tails::new(sigma, upper, scale), centre, total(centre)));
        }
        for (tails, centre, total) in tables {
            for (j, chance) in chances(&tails).into_iter().enumerate() {
                let exact = weight_from(j as i64 + 1, sigma, centre) / total;
                // The exponent's own rounding costs up to 50 ulps, on each side of the comparison.
                let allowed = exact * two_to(-45) + two_to(if j < tails.near { -63 } else { -75 });
                assert!(
                    (chance - exact).abs() <= allowed,
                    "sigma {sigma}, centre {centre}, entry {j}: {chance:e}, not {exact:e}"
                );
            }
        }
    }
}

#[test]
fn scans_are_exact_on_both_sides_of_every_entry() {
    for tails in [Tails::centred(1.0, true), Tails::centred(8.0, false)] {
        let thresholds = thresholds(&tails);
        let mut numbers = vec![(1 << 63) - 1, 1 << 63, (1 << 75) - 1];
        numbers.extend(
            thresholds
                .iter()
                .flat_map(|&entry| [entry.saturating_sub(1), entry]),
        );
        numbers.resize(numbers.len().next_multiple_of(LANES), 0);
        let expected: Vec<_> = numbers
            .iter()
            .map(|u| thresholds.iter().filter(|&entry| u < entry).count() as u64)
            .collect();
        for (backend, flip) in
            Backend::available().flat_map(|backend| [(backend, false), (backend, true)])
        {
            // The bits that are no part of a number are set, and must be ignored.
            let mask = if flip { u64::MAX } else { 0 };
            let words = |&u: &u128| {
                (
                    (((u >> 63) as u64) << 52 | u64::MAX >> 12) ^ mask,
                    (u as u64 | 1 << 63) ^ mask,
                )
            };
            let (coarse, fine): (Vec<_>, Vec<_>) = numbers.iter().map(words).unzip();
            let mut counts = vec![u64::MAX; numbers.len()];
            Kernels::of(backend).count_below(&mut counts, &tails, &coarse, &fine, flip);
            assert_eq!(counts, expected, "{}", backend.name());
        }
    }
}

/// Each candidate, with the chance that one trial proposes and accepts it.
fn outcomes(proposal: &Proposal, centre: f64) -> Vec<(f64, f64)> {
    let reach = [&[1.0], &chances(&proposal.half)[..]].concat();
    let outcome = |count: usize, sign: u64, offset: u64| {
        // Bisection finds how many of the 2^52 fractions accept.
        let (mut accepting, mut candidate) = (0, [0.0]);
        for step in (0..52).rev().map(|bit| 1 << bit) {
            let (mut verdict, words) = (
                [count as u64],
                [[accepting + step - 1], [sign << 63], [offset]],
            );
            Kernels::selected().trial(
                &mut candidate,
                &mut verdict,
                proposal,
                &[centre],
                words.each_ref().map(|word| &word[..]),
            );
            accepting += step * (1 - verdict[0]);
        }
        let proposed = (reach[count] - reach[count + 1]) / (2 * proposal.stride) as f64;
        (candidate[0], proposed * accepting as f64 * two_to(-52))
    };
    let choices = (0..reach.len() - 1)
        .flat_map(|count| (0..2 * proposal.stride).map(move |rest| (count, rest)));
    choices
        .map(|(count, rest)| outcome(count, rest & 1, rest >> 1))
        .collect()
}

fn acceptance(outcomes: &[(f64, f64)]) -> f64 {
    outcomes.iter().map(|(_, chance)| chance).sum()
}

const CENTRES: [f64; 7] = [0.5, 0.0, 0.1, 0.25, -0.3, 1.0, 0.999_999];

#[test]
fn the_acceptance_rate_does_not_depend_on_the_centre() {
    // The Gaussian's own mass does, by far more than is allowed below.
    assert!(weight_from(-20, 1.0, 0.0) / weight_from(-20, 1.0, 0.5) > 1.0 + 1e-8);
    for sigma in [1.0, 1.1, 1.399, 1.4, 3.2]
        .into_iter()
        .take(effort().pick(1, 5, 5))
    {
        let rates = CENTRES.map(|centre| acceptance(&outcomes(&Proposal::new(sigma), centre)));
        assert!(
            rates
                .iter()
                .all(|rate| (rate / rates[0] - 1.0).abs() < 1e-14),
            "sigma {sigma}: {rates:?}"
        );
    }
}

#[test]
fn accepted_candidates_have_the_exact_law() {
    for sigma in [1.0, 1.4, 2.499, 2.5, 4.578, 21.0]
        .into_iter()
        .take(effort().pick(1, 6, 6))
    {
        for centre in CENTRES {
            let mut outcomes = outcomes(&Proposal::new(sigma), centre);
            outcomes.sort_by(|a, b| a.0.total_cmp(&b.0));
            assert!(outcomes.windows(2).all(|pair| pair[1].0 == pair[0].0 + 1.0));
            let (rate, total) = (acceptance(&outcomes), weight_from(-400, sigma, centre));
            for (z, chance) in outcomes {
                let exact = weight(sigma, z - centre) / total;
                assert!(
                    (chance / rate - exact).abs() <= (exact * two_to(-40)).max(two_to(-63)),
                    "sigma {sigma}, centre {centre}, {z}"
                );
            }
        }
    }
}

/// The chance that a standard normal lies between `low` and `high`, by Gauss and Legendre's rule.
fn normal_mass(low: f64, high: f64) -> f64 {
    const PIECES: u32 = 256;
    let (half, node) = ((high - low) / f64::from(2 * PIECES), 0.6f64.sqrt());
    let piece = |i: u32| {
        let at = |offset: f64| weight(1.0, low + half * (f64::from(2 * i + 1) + offset));
        (5.0 * at(-node) + 8.0 * at(0.0) + 5.0 * at(node)) / 9.0
    };
    (0..PIECES).map(piece).sum::<f64>() * half / TAU.sqrt()
}

/// The chance that `sample`, which grows with its normal, gives `z`. Normals stop at 9.5 in size.
fn chance_of(z: f64, sample: impl Fn(f64) -> f64) -> f64 {
    let [low, high] = [z, z + 1.0].map(|least| {
        let (mut below, mut above) = (-9.5, 9.5);
        for _ in 0..70 {
            let middle = 0.5 * (below + above);
            *(if sample(middle) < least {
                &mut below
            } else {
                &mut above
            }) = middle;
        }
        above
    });
    normal_mass(low, high)
}

/// Whether rounding at η, by `sample(centre, normal)`, gives each integer its exact chance.
fn rounds_exactly(sample: impl Fn(f64, f64) -> f64) -> bool {
    let steps = effort().pick(2, 64, 1024);
    let grid = (0..steps).map(|step| f64::from(step) / f64::from(steps) - two_to(34));
    CENTRES.into_iter().chain(grid).all(|centre| {
        (-16..=16).all(|offset| {
            let z = centre.round() + f64::from(offset);
            let exact = weight(ETA, z - centre) / (ETA * TAU.sqrt());
            let error = chance_of(z, |normal| sample(centre, normal)) - exact;
            error.abs() <= exact * two_to(-41) + two_to(-65)
        })
    })
}

#[test]
fn warped_normals_round_to_the_exact_law_and_plain_ones_do_not() {
    assert!(rounds_exactly(|centre, normal| {
        let mut value = [centre];
        Kernels::selected().round_at_eta(&mut value, &[normal]);
        value[0]
    }));
    let deviation = (ETA * ETA - 1.0 / 12.0).sqrt();
    assert!(!rounds_exactly(|centre, normal| (centre
        + deviation * normal)
        .round()));
}

#[test]
fn wide_normals_round_to_the_exact_law() {
    assert_eq!([1023.9, 65536.1].map(plain_deviation), [None; 2]);
    for sigma in [two_to(10), 4600.0, two_to(16)] {
        let deviation = plain_deviation(sigma).unwrap();
        for z in (-40..=40).map(|step| (f64::from(step) * sigma / 4.0).round()) {
            let chance = chance_of(z, |normal| {
                let mut value = [deviation * normal];
                Kernels::selected().round_in_place(&mut value);
                value[0]
            });
            let exact = weight(sigma, z) / (sigma * TAU.sqrt());
            assert!(
                (chance - exact).abs() <= exact * sigma * two_to(-48) + two_to(-65),
                "sigma {sigma}, {z}: {chance:e}, not {exact:e}"
            );
        }
    }
}

#[test]
fn normals_are_finite_at_the_extreme_words() {
    for backend in Backend::available() {
        for (word, radius) in [(0, 9.49), (u64::MAX, 0.0)] {
            let mut pair = [f64::NAN; 2];
            Kernels::of(backend).normals(&mut pair, &[word, word], 1.0);
            assert!((pair[0].hypot(pair[1]) - radius).abs() < 0.005, "{pair:?}");
        }
    }
}
