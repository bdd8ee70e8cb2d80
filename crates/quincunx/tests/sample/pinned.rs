//! Digests of this library's own samples, made on x86-64: one seed gives them on every back end.
//!
//! Every release must give them too. If one fails, the code is wrong, and not the digest.

use quincunx::sample::{FixedWeight, Gaussian, Signs, WideGaussian};
use quincunx::{Ring, Rng};

use super::support::{CIPHERS, METHODS, digest, seed};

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

fn digest_of_words(words: impl IntoIterator<Item = u64>) -> String {
    digest(&Vec::from_iter(
        words.into_iter().flat_map(u64::to_le_bytes),
    ))
}

/// One call after another, so that where each leaves the stream is pinned too.
#[test]
fn integers_and_reals() {
    let digests = CIPHERS.map(|cipher| {
        let (mut rng, mut words) = (Rng::from_seed_with(cipher, &seed()), vec![]);
        for q in [3329, 1 << 14, (1 << 30) - 1, 1 << 30, (3 << 62) + 1] {
            words.extend(rng.uniform(LEN, q).unwrap());
        }
        let mut signed = rng.ternary(LEN).unwrap();
        for eta in [1, 3, 32] {
            signed.extend(rng.binomial(LEN, eta).unwrap());
        }
        let bounded = Ring::new(64, 12289).unwrap().bounded(1000, &mut rng);
        words.extend(signed.into_iter().map(i64::cast_unsigned));
        words.extend(bounded.unwrap().coefficients());
        let mut reals = [0.0; LEN];
        rng.fill_random(&mut reals);
        digest_of_words(words.into_iter().chain(reals.map(f64::to_bits)))
    });
    assert_eq!(
        digests,
        [
            "8251e4e4ee8676d02f7f8c132df69b28",
            "e66b07bbc4f02347226bbcc1543c80e1",
            "bbfcba0e2d520460fd56540d5d0696cd",
            "33727c529756fff03312e257e4bf8be3"
        ]
    );
}

#[test]
fn wide_gaussians() {
    let digests = [1e14, 1e30, 1e300].map(|sigma| {
        let gaussian = WideGaussian::new(sigma).unwrap();
        let mut words = vec![0; LEN * gaussian.words()];
        gaussian.fill(&mut words, &mut Rng::from_seed(&seed()));
        digest_of_words(words)
    });
    assert_eq!(
        digests,
        [
            "3a38d0c096b16088466a6654e6f9008f",
            "d888d0bcb1ab99a9f8d504feb10a1602",
            "c5d80ab5a9315dc531165d9d302e0387"
        ]
    );
}
