//! Coefficients of any width reach the canonical embedding with their signs.

use quincunx::ring::Distribution;
use quincunx::sample::WideGaussian;
use quincunx::{Matrix, Rng};

use crate::support::*;

#[test]
fn a_binomial_has_its_known_values() {
    for (ring, bits) in [
        (ring(2, 1000), 3),
        (friendly(2, &[50, 50, 50]), 120),
        (ring(2, power_of_two(1024)), 900),
    ] {
        let scale = 2f64.powi(bits as i32);
        let a = ring.poly(&[3, -4]).unwrap() * &natural(&power_of_two(bits));
        let is_near = |x: f64, y: f64| (x / scale - y).abs() < 1e-9;
        let [[a0, b0], [a1, b1]] = a.embedding().unwrap()[..] else {
            panic!("there are two slots");
        };
        assert!(is_near(a0, 3.0) && is_near(b0, -4.0) && is_near(a1, 3.0) && is_near(b1, 4.0));
        assert!(is_near(a.operator_norm().unwrap(), 5.0));
        let square = Matrix::from_entries(&ring, (2, 2), [&a; 4]).unwrap();
        assert!(is_near(square.operator_norm().unwrap(), 10.0));
    }
}

#[test]
fn flooding_noise_is_the_samplers_own() {
    let (gaussian, rng) = (WideGaussian::new(1e40).unwrap(), || Rng::from_number(1));
    let mut words = vec![0; 4 * gaussian.words()];
    gaussian.fill(&mut words, &mut rng());
    for ring in rings(4) {
        let noise = ring.sample(Distribution::WideGaussian(&gaussian), &mut rng());
        assert_eq!(noise, ring.poly_from_words(&words, gaussian.words()));
    }
}
