//! Digests of this library's own samples, made on x86-64: one seed gives them on every back end.

use quincunx::Rng;
use quincunx::sample::{FixedWeight, Gaussian, Signs};

use super::support::{METHODS, digest, seed};

/// No vector's length divides it.
const LEN: usize = 301;

/// A width for each method: a table, strided tables, and rejection, narrow and widest.
#[test]
fn gaussians() {
    let centers: Vec<f64> = (0..LEN).map(|i| 0.37 * i as f64 - 50.0).collect();
    let digests = [1.2, 4.578, 1e3, (1u64 << 46) as f64].map(|sigma| {
        let (gaussian, rng) = (Gaussian::new(sigma).unwrap(), &mut Rng::from_seed(&seed()));
        let mut rows = [[0; LEN]; 3];
        gaussian.fill(&mut rows[0], rng);
        gaussian.fill_at(&mut rows[1], -0.25, rng).unwrap();
        gaussian.fill_around(&mut rows[2], &centers, rng).unwrap();
        let bytes = rows.as_flattened().iter().flat_map(|x| x.to_le_bytes());
        digest(&Vec::from_iter(bytes))
    });
    assert_eq!(
        digests,
        [
            "f074c32d39d620ae213073bd728c2c54",
            "956fbe251507bbdaecadce9a367fa7a9",
            "7fad3062a647e3acbd38dca9f0913cd7",
            "71d400df4d7ad52115d80f45a668395c"
        ]
    );
}

#[test]
fn normals() {
    let mut normals = [0.0; LEN];
    Rng::from_seed(&seed()).fill_normal(&mut normals);
    let bytes = normals.map(f64::to_le_bytes);
    assert_eq!(
        digest(bytes.as_flattened()),
        "8ee7638e1ef140edb57771094890ba73"
    );
}

#[test]
fn fixed_weight_strings() {
    let digests = METHODS.map(|method| {
        let sampler = FixedWeight::new(761, 250, method).unwrap();
        let rng = &mut Rng::from_seed(&seed());
        let mut bytes = sampler.bits(rng);
        for signs in [Signs::Random, Signs::Negatives(100)] {
            let values = sampler.ternary(signs, rng).unwrap();
            bytes.extend(values.iter().map(|&value| value as u8));
        }
        digest(&bytes)
    });
    assert_eq!(
        digests,
        [
            "275d591cfd0d9e89dcfb28783eff0716",
            "e64a41ca264b0ec753af91659aa0942e",
            "9d3868873f7044de7d0c71235cdd8822",
            "d8af67568f214e61f60464736f3b36a9"
        ]
    );
}
