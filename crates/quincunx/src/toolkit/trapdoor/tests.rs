//! The law of preimages, at the least s that their key fits: a looser s would hide a leak.

use super::*;
use crate::ring::Natural;
use crate::{Poly, Rng};
use reference::trapdoor::{Secret, preimage_scores};
use testdata::effort;

const BINOMIAL: Noise = Noise::Binomial { eta: 2 };

const fn gaussian(sigma: f64) -> Noise {
    Noise::Gaussian { sigma }
}

fn with_default_sigma(ring: &Ring, base: u64, noise: Noise, rng: &mut Rng) -> Trapdoor {
    Trapdoor::generate(
        ring,
        &Parameters::new(base).with_noise(noise).allow_any_modulus(),
        rng,
    )
    .unwrap()
}

/// A trapdoor that fits its s by one part in a million.
fn tight(n: usize, q: &[u64], base: u64, noise: Noise) -> Trapdoor {
    let (ring, rng) = (
        Ring::with_modulus(n, &Natural::from_words(q)).unwrap(),
        &mut Rng::from_seed(&[1; 32]),
    );
    let loose = with_default_sigma(&ring, base, noise, rng);
    let (t, gadget, a) = (
        loose.secret_coefficients(),
        loose.gadget(),
        Head::after_identity(ring.uniform(rng).into()).unwrap(),
    );
    let (least, bound) = (
        Secret::new(&t, 2, n).least_sigma(gadget.sigma()),
        t.iter().map(|c| c.unsigned_abs()).max().unwrap(),
    );
    let column = |i: usize, out: &mut [i64]| {
        out[..n].copy_from_slice(&t[i * n..][..n]);
        out[n..].copy_from_slice(&t[t.len() / 2 + i * n..][..n]);
        Ok(())
    };
    let at =
        |sigma| Trapdoor::from_columns(&a, gadget, sigma, bound, Workers::One, column).unwrap();
    assert!(at(least * (1.0 - 1e-6)).is_none());
    at(least * (1.0 + 1e-6)).unwrap()
}

/// `preimage` gives the coefficients of a preimage under \[A | `b`\].
#[track_caller]
fn assert_spherical(
    trapdoor: &Trapdoor,
    b: &[Poly],
    preimage: impl Fn(&Poly, &mut Rng) -> Vec<i64>,
) {
    let (ring, rng) = (trapdoor.ring(), &mut Rng::from_seed(&[2; 32]));
    let (n, row) = (
        ring.degree(),
        [&trapdoor.public_row().elements(), b].concat(),
    );
    let sample = |i: usize| {
        let u = ring.uniform(rng);
        let x = preimage(&u, rng);
        if i.is_multiple_of(16) {
            let x: Vec<_> = x.chunks(n).map(|x| ring.poly(x).unwrap()).collect();
            assert_eq!(Poly::inner_product(&row, &x).unwrap(), u);
        }
        x
    };
    let preimages: Vec<_> = (0..effort().pick(150, 4000, 40_000)).map(sample).collect();
    let scores = preimage_scores(
        &preimages,
        &Secret::new(&trapdoor.secret_coefficients(), 2, n),
        trapdoor.sigma(),
    );
    assert!(scores.pass(), "{trapdoor:?}: {scores:?}");
}

/// The coefficients are taken before they are reduced, since a small q would wrap them.
#[track_caller]
fn assert_plain_preimages_are_spherical(trapdoor: &Trapdoor) {
    assert_spherical(trapdoor, &[], |u, _| {
        trapdoor
            .preimage_coefficients(u, 1, &[0; 32])
            .unwrap()
            .to_vec()
    });
}

fn centred(x: &[Poly]) -> Vec<i64> {
    x.iter().flat_map(|x| x.centered().unwrap()).collect()
}

#[test]
fn preimages_are_spherical_at_each_kind_of_modulus() {
    let cases: [(usize, &[u64], u64, Noise); 10] = [
        (64, &[3329], 8, BINOMIAL),
        (16, &[12289], 2, gaussian(4.578)),
        (16, &[3 * 5 * 7 * 11 * 13 * 17], 10, BINOMIAL),
        (32, &[1 << 16], 16, BINOMIAL),
        (16, &[3u64.pow(7)], 3, gaussian(1.0)),
        (16, &[7u64.pow(4) + 1], 7, BINOMIAL),
        (16, &[13, 1 << 40], 1000, BINOMIAL),
        (16, &[5, 0, 1], 1 << 12, gaussian(20.0)),
        (2, &[257], 4, gaussian(4.578)),
        (16, &[251], 256, BINOMIAL),
    ];
    for (n, q, base, noise) in cases.into_iter().take(effort().pick(1, 10, 10)) {
        assert_plain_preimages_are_spherical(&tight(n, q, base, noise));
    }
}

#[test]
fn preimages_are_spherical_on_both_sides_of_the_narrow_limit() {
    let cases = [
        (1 << 16, 100.0, false),
        (1 << 16, 20.0, true),
        (16, 2e5, false),
        (16, 1.8e4, true),
    ];
    for (base, sigma, is_narrow) in cases.into_iter().take(effort().pick(1, 4, 4)) {
        let trapdoor = tight(16, &[(1 << 61) - 1], base, gaussian(sigma));
        assert_eq!(trapdoor.covariance.is_narrow, is_narrow, "{trapdoor:?}");
        assert_plain_preimages_are_spherical(&trapdoor);
    }
}

#[test]
fn preimages_under_an_extended_row_are_spherical() {
    let (trapdoor, rng) = (
        tight(32, &[65537], 8, BINOMIAL),
        &mut Rng::from_seed(&[3; 32]),
    );
    let b = [(); 3].map(|()| trapdoor.ring().uniform(rng));
    assert_spherical(&trapdoor, &b, |u, rng| {
        centred(&trapdoor.preimage_extended(&b, u, rng).unwrap())
    });
}

#[test]
#[cfg(all(feature = "std", feature = "getrandom"))]
fn preimages_from_offline_perturbations_are_spherical() {
    let trapdoor = tight(32, &[65537], 8, BINOMIAL);
    assert_spherical(&trapdoor, &[], |u, _| {
        centred(
            &trapdoor
                .preimage_with(trapdoor.perturbation().unwrap(), u)
                .unwrap(),
        )
    });
}

#[test]
fn about_one_key_in_a_hundred_misses_the_default_sigma() {
    if effort() == testdata::Effort::Sample {
        return testdata::note("a sample is too small to count misfits");
    }
    let (rng, keys) = (
        &mut Rng::from_seed(&[4; 32]),
        effort().pick(0, 5000, 100_000),
    );
    for (n, base, noise) in [
        (64, 8, gaussian(4.578)),
        (32, 2, gaussian(4.578)),
        (128, 64, BINOMIAL),
        (2, 4, gaussian(4.578)),
    ] {
        let trapdoor = with_default_sigma(&Ring::new(n, 3329).unwrap(), base, noise, rng);
        let (len, alpha) = (
            trapdoor.secret_coefficients().len(),
            trapdoor.gadget().sigma(),
        );
        let mut draw = || match noise {
            Noise::Gaussian { sigma } => crate::sample::Gaussian::new(sigma)
                .unwrap()
                .sample(len, rng),
            Noise::Binomial { eta } => rng.binomial(len, eta),
        };
        let misfits = (0..keys)
            .filter(|_| Secret::new(&draw().unwrap(), 2, n).least_sigma(alpha) > trapdoor.sigma())
            .count();
        let share = misfits as f64 / f64::from(keys);
        assert!((0.003..0.012).contains(&share), "{trapdoor:?}: {share}");
    }
}
