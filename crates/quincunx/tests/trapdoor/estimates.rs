//! Core-SVP figures, against those that the round-3 specifications publish.

use crate::support::{assert_says, natural, power, seeded};
use quincunx::estimate::{self, Norm};
use quincunx::trapdoor::Parameters;
use quincunx::{Ring, Trapdoor};

const DILITHIUM_Q: u64 = 8_380_417;

#[track_caller]
fn assert_near(bits: f64, published: f64) {
    assert!((bits - published).abs() <= 3.0, "{bits} is not {published}");
}

#[test]
fn kyber_and_dilithium_key_recovery() {
    let cases = [
        (512, 3329, 1.5, 512, 118.0),
        (768, 3329, 1.0, 768, 182.0),
        (1024, 3329, 1.0, 1024, 256.0),
        (1024, DILITHIUM_Q, 2.0, 1024, 123.0),
        (1280, DILITHIUM_Q, 20.0 / 3.0, 1536, 182.0),
        (1792, DILITHIUM_Q, 2.0, 2048, 252.0),
    ];
    for (n, q, variance, m, published) in cases {
        for m in [Some(m), None] {
            let estimate = estimate::lwe(n, &q.into(), f64::sqrt(variance), m).unwrap();
            assert_eq!(estimate.attacks().len(), 2);
            estimate
                .attacks()
                .iter()
                .for_each(|attack| assert_near(attack.bits, published));
        }
    }
}

#[test]
fn dilithium_and_falcon_forgery() {
    for (k, l, bound, published) in [
        (4, 4, 350_209.0, 123.0),
        (6, 5, 724_481.0, 186.0),
        (8, 7, 769_537.0, 265.0),
    ] {
        let estimate = estimate::sis(
            256 * k,
            &DILITHIUM_Q.into(),
            256 * (k + l + 1),
            bound,
            Norm::Infinity,
        );
        assert_near(estimate.unwrap().bits(), published);
    }
    for (n, bound_squared, published) in [(512, 34_034_726.0, 120.0), (1024, 70_265_242.0, 277.0)] {
        let estimate = estimate::sis(
            n,
            &12289.into(),
            2 * n,
            f64::sqrt(bound_squared),
            Norm::Euclidean,
        );
        assert_near(estimate.unwrap().bits(), published);
    }
}

#[test]
fn extremes_are_easy_impossible_or_refused() {
    let (q, huge) = (12289.into(), natural(&power(2, 4000)));
    assert_eq!(
        estimate::lwe(64, &huge, 3.2, None).unwrap().attacks()[0].block_size,
        50
    );
    assert!(
        (88.0..100.0).contains(
            &estimate::lwe(1 << 17, &natural(&power(2, 3500)), 3.2, None)
                .unwrap()
                .bits()
        )
    );
    assert_eq!(
        estimate::lwe(512, &q, 1e6, Some(512)).unwrap().bits(),
        f64::INFINITY
    );
    // Near q / 2, a uniform coordinate is nearly always within the bound.
    assert!(
        estimate::sis(1024, &q, 2048, 6100.0, Norm::Infinity)
            .unwrap()
            .bits()
            < 11.0
    );
    let mixed = estimate::sis(1024, &q, 2048, 5000.0, Norm::Infinity).unwrap();
    assert!(
        mixed.attacks()[0].name == "reduction" && mixed.bits() < 140.0,
        "{mixed:?}"
    );
    assert_eq!(
        estimate::sis(512, &q, 1024, 12289.0, Norm::Euclidean)
            .unwrap()
            .bits(),
        0.0
    );
    assert_eq!(
        estimate::sis(512, &q, 1024, 6144.0, Norm::Infinity)
            .unwrap()
            .bits(),
        0.0
    );
    assert_eq!(
        estimate::sis(512, &q, 1024, 10.0, Norm::Euclidean)
            .unwrap()
            .bits(),
        f64::INFINITY
    );
    for sigma in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert_says(estimate::lwe(512, &q, sigma, None), "positive number");
    }
    assert_says(estimate::lwe(0, &q, 1.0, None), "from 1 to 2^30");
    assert_says(
        estimate::sis(1, &1.into(), 2, 1.0, Norm::Euclidean),
        "at least 2",
    );
}

#[test]
fn a_module_has_the_estimates_of_a_ring_of_its_size() {
    for rank in [1, 4] {
        let ring = Ring::new(1024 / rank, 134_215_681).unwrap();
        let trapdoor =
            Trapdoor::generate(&ring, &Parameters::new(8).with_rank(rank), &mut seeded(1)).unwrap();
        assert_near(trapdoor.estimate_key_recovery().bits(), 119.0);
        let bound = trapdoor.sigma() * f64::sqrt(11.0 * 1024.0);
        assert_eq!(
            Ok(trapdoor.estimate_forgery()),
            estimate::sis(1024, ring.modulus(), 11 * 1024, bound, Norm::Euclidean)
        );
    }
}
