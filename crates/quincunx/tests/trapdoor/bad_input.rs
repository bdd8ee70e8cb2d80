//! Each refusal, and what it says.

use crate::support::{assert_says, natural, power, seeded, small_trapdoor};
use quincunx::trapdoor::{Noise, Parameters};
use quincunx::{Error, Gadget, Ring, Trapdoor};

fn generate(q: u64, parameters: Parameters) -> Result<Trapdoor, Error> {
    Trapdoor::generate(&Ring::new(16, q).unwrap(), &parameters, &mut seeded(1))
}

#[test]
fn bases_and_moduli_out_of_range() {
    for base in [0, 1, 65_537, u64::MAX] {
        assert_says(Gadget::new(12_289, base), "base must be from 2 to 2^16");
        assert_says(
            generate(1 << 60, Parameters::new(base)),
            "base must be from 2 to 2^16",
        );
    }
    for q in [0u8.into(), 1u8.into(), power(2, 1024) + 1u8] {
        assert_says(
            Gadget::with_modulus(&natural(&q), 2),
            "modulus must be from 2 to 2^1024",
        );
    }
}

#[test]
fn gadget_values_that_are_cut_short_or_too_many() {
    let (gadget, rng) = (
        Gadget::with_modulus(&natural(&power(2, 1024)), 2).unwrap(),
        &mut seeded(1),
    );
    assert_eq!(gadget.sample(&[], rng), Ok(vec![]));
    assert_says(gadget.sample(&[0; 18], rng), "as many words as the modulus");
    assert_says(
        gadget.sample(&vec![0; 17 * ((1 << 18) + 1)], rng),
        "number of entries",
    );
}

#[test]
fn noise_out_of_range() {
    let with = |noise| generate(1 << 60, Parameters::new(2).with_noise(noise));
    for eta in [0, 33, u32::MAX] {
        assert_says(with(Noise::Binomial { eta }), "eta must be from 1 to 32");
    }
    for sigma in [0.5, -1.0, 1e17, f64::NAN] {
        assert_says(with(Noise::Gaussian { sigma }), "from 1 to 2^46");
    }
    for sigma in [1e9, 2f64.powi(46)] {
        assert_says(with(Noise::Gaussian { sigma }), "at most 2^34");
    }
}

#[test]
fn sigma_too_small_or_past_the_precision_of_doubles() {
    let with = |sigma| generate(1 << 60, Parameters::new(2).with_sigma(sigma));
    for sigma in [0.0, 1.0, 4.5, 100.0, 600.0] {
        assert_says(with(sigma), "too small for this trapdoor; raise it");
    }
    for sigma in [-1e4, 2f64.powi(34).next_up(), f64::INFINITY, f64::NAN] {
        assert_says(with(sigma), "at most 2^34");
    }
}

#[test]
fn a_modulus_of_at_most_sixteen_sigma() {
    let parameters = Parameters::new(2).with_sigma(1000.0);
    assert_eq!(generate(16_001, parameters).unwrap().sigma(), 1000.0);
    assert_says(
        generate(16_000, parameters),
        "16 sigma must be below q; use a larger modulus",
    );
    assert_says(generate(2, Parameters::new(2)), "16 sigma must be below q");
}

#[test]
fn elements_of_another_ring_or_of_the_wrong_number() {
    let (trapdoor, rng) = (small_trapdoor(16, 16, 1), &mut seeded(2));
    let u = trapdoor.ring().one();
    let x = trapdoor.preimage(&u, rng).unwrap();
    for (n, q) in [(32, 134_215_681), (16, 12_289)] {
        let foreign = Ring::new(n, q).unwrap().one();
        let mixed = [u.clone(), foreign.clone()];
        assert_says(trapdoor.preimage(&foreign, rng), "different rings");
        assert_says(
            trapdoor.preimage_extended(&mixed, &u, rng),
            "different rings",
        );
        assert_says(
            trapdoor.preimage_with(trapdoor.perturbation().unwrap(), &foreign),
            "different rings",
        );
        #[cfg(feature = "rayon")]
        {
            assert_says(trapdoor.preimage_parallel(&foreign, rng), "different rings");
            assert_says(trapdoor.preimage_batch(&mixed, rng), "different rings");
        }
        for i in 0..x.len() {
            let mut x = x.clone();
            x[i] = foreign.clone();
            assert_says(trapdoor.public_row().apply(&x), "different rings");
        }
    }
    for len in [0, 8, 10] {
        assert_says(
            trapdoor.public_row().apply(&vec![u.clone(); len]),
            &format!("{len}, expected 9"),
        );
    }
}

#[test]
fn another_trapdoors_perturbation() {
    let trapdoor = small_trapdoor(16, 16, 1);
    for other in [
        small_trapdoor(16, 16, 2),
        small_trapdoor(16, 8, 1),
        small_trapdoor(32, 16, 1),
    ] {
        let result = trapdoor.preimage_with(other.perturbation().unwrap(), &trapdoor.ring().one());
        assert_says(result, "belongs to another trapdoor");
    }
}
