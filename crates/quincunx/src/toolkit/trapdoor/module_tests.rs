//! The law of preimages at every rank, with each option, at the least s that their key fits.

use super::width::Law;
use super::*;
use crate::Rng;
use crate::ring::Distribution::{self, Binomial, Uniform};
use crate::sample::Gaussian;
use reference::trapdoor::{Secret, column_scores};
use testdata::effort;

/// A prime that is friendly at every degree here.
const Q: u64 = 2_013_265_921;

fn sample(ring: &Ring, shape: (usize, usize), law: Distribution, rng: &mut Rng) -> Matrix {
    Matrix::sample(ring, shape, law, rng).unwrap()
}

fn secret_of(t: &Matrix) -> Secret {
    Secret::new(
        &t.centered().unwrap(),
        t.shape().as_row().0,
        t.ring().degree(),
    )
}

/// A trapdoor that fits its s by one part in a million.
fn tight(a0: &Matrix, t: &Matrix, base: u64) -> Trapdoor {
    let least = secret_of(t).least_sigma((base + 1) as f64 * ETA);
    let at = |sigma| Trapdoor::from_secret(a0, t, base, Some(sigma));
    let refusal = at(least * (1.0 - 1e-6)).unwrap_err();
    assert!(
        matches!(refusal, crate::Error::Width { least: fit, .. } if (least..1.07 * least).contains(&(fit as f64)))
    );
    at(least * (1.0 + 1e-6)).unwrap()
}

fn random(ring: &Ring, (rank, rows): (usize, usize), base: u64, noise: Distribution) -> Trapdoor {
    let (rng, k) = (
        &mut Rng::from_number(1),
        Gadget::with_modulus(ring.modulus(), base)
            .unwrap()
            .digit_count(),
    );
    tight(
        &sample(ring, (rank, rows), Uniform, rng),
        &sample(ring, (rows, rank * k), noise, rng),
        base,
    )
}

#[track_caller]
fn assert_spherical(trapdoor: &Trapdoor, options: &Options) {
    let (rng, count) = (&mut Rng::from_number(2), effort().pick(100, 2000, 20_000));
    // Both columns of a pair have one target, so only their numbers set their streams apart.
    let targets = sample(trapdoor.ring(), (trapdoor.rank(), count), Uniform, rng);
    let places = (0..trapdoor.rank()).flat_map(|i| (0..2 * count).map(move |j| (i, j / 2)));
    let u = targets
        .select((trapdoor.rank(), 2 * count), places)
        .unwrap();
    let x = trapdoor.preimage_matrix(&u, options, rng).unwrap();

    let tagged = options
        .tag
        .as_ref()
        .map(|tag| trapdoor.public_row().tagged(tag).unwrap());
    let blocks = Vec::from_iter(
        [tagged.as_ref().unwrap_or(trapdoor.matrix())]
            .into_iter()
            .chain(&options.extension),
    );
    assert_eq!((Matrix::block(&[&blocks]).unwrap() * &x).unwrap(), u);
    let pairs = Vec::from_iter(
        (0..count).map(|j| [2 * j, 2 * j + 1].map(|j| x.column(j).centered().unwrap())),
    );
    let sigma = options.sigma.unwrap_or(trapdoor.sigma());
    let scores = column_scores(&pairs, &secret_of(&trapdoor.secret_matrix()), sigma);
    assert!(scores.pass(), "{trapdoor:?}, {options:?}: {scores:?}");
}

fn tag_and_extension(trapdoor: &Trapdoor) -> Options {
    let (ring, rank, rng) = (trapdoor.ring(), trapdoor.rank(), &mut Rng::from_number(3));
    let options = Options::new().with_tag(&sample(ring, (rank, rank), Uniform, rng));
    options.with_extension(&sample(ring, (rank, 3), Uniform, rng))
}

#[test]
fn preimages_are_spherical_at_each_rank_and_degree() {
    let cases = [
        (4, (2, 4)),
        (1, (6, 12)),
        (1, (1, 3)),
        (1, (3, 5)),
        (2, (3, 7)),
        (32, (3, 6)),
        (16, (1, 3)),
    ];
    for (n, shape) in cases.into_iter().take(effort().pick(2, 7, 7)) {
        let trapdoor = random(&Ring::new(n, Q).unwrap(), shape, 64, Binomial(8));
        assert_spherical(&trapdoor, &Options::new());
        assert_spherical(&trapdoor, &tag_and_extension(&trapdoor));
    }
}

#[test]
fn preimages_are_spherical_at_a_wider_sigma() {
    let trapdoor = random(&Ring::new(4, Q).unwrap(), (2, 4), 64, Binomial(2));
    for factor in [1.001, 1.2, 300.0] {
        assert_spherical(
            &trapdoor,
            &tag_and_extension(&trapdoor).with_sigma(factor * trapdoor.sigma()),
        );
    }
}

#[test]
fn tagged_preimages_are_spherical_past_the_narrow_limit() {
    let noise = Gaussian::new(1000.0).unwrap();
    for n in [4, 1] {
        let trapdoor = random(
            &Ring::new(n, (1 << 61) - 1).unwrap(),
            (2, 4),
            1 << 16,
            Distribution::Gaussian(&noise),
        );
        let sigma = 2.0 * trapdoor.sigma();
        assert!(!perturb::Covariance::new(&trapdoor.secret, &trapdoor.public, sigma).is_narrow);
        assert_spherical(&trapdoor, &tag_and_extension(&trapdoor).with_sigma(sigma));
    }
}

#[test]
fn a_delegated_trapdoors_preimages_are_spherical() {
    for (n, rank) in [(4, 2), (1, 3)] {
        let (ring, rng) = (Ring::new(n, Q).unwrap(), &mut Rng::from_number(4));
        let parent = random(&ring, (rank, 2 * rank), 64, Binomial(2));
        let b = sample(&ring, (rank, 6 * rank), Uniform, rng);
        let child = parent
            .delegate(&b, &tag_and_extension(&parent), rng)
            .unwrap();
        let tight = tight(&child.public.head.matrix, &child.secret_matrix(), 64);
        assert!((1.0..1.5).contains(&(child.sigma() / tight.sigma())));
        assert_spherical(&child, &Options::new());
        assert_spherical(&tight, &tag_and_extension(&tight));
    }
}

#[test]
fn at_most_one_key_in_a_hundred_misses_the_default_sigma_and_it_is_not_loose() {
    let (rng, keys) = (&mut Rng::from_number(5), effort().pick(100, 1500, 20_000));
    let (gadget, noise) = (Gadget::new(Q, 64).unwrap(), Gaussian::new(4.0).unwrap());
    for (n, rows, columns) in [(16, 4, 12), (2, 6, 18), (1, 2, 6), (1, 12, 36), (4, 8, 6)] {
        let sigma = Law {
            n,
            rows,
            columns,
            variance: 16.0,
        }
        .choose_sigma(None, &gadget, true)
        .unwrap();
        let mut least = || {
            Secret::new(&noise.sample(rows * columns * n, rng).unwrap(), rows, n)
                .least_sigma(gadget.sigma())
        };
        let least = Vec::from_iter((0..keys).map(|_| least()));
        let share = |sigma: f64| {
            least.iter().filter(|&&least| least > sigma).count() as f64 / f64::from(keys)
        };
        assert!(
            share(sigma) < 0.012,
            "{n}, {rows}, {columns}: {}",
            share(sigma)
        );
        assert!(
            share(0.82 * sigma) > 0.012,
            "{n}, {rows}, {columns}: {}",
            share(0.82 * sigma)
        );
    }
}
