//! Preimages solve A x = u, and are as long as their deviation says.

use crate::support::{power, ring, seeded, small_trapdoor};
use num_bigint::BigInt;
use quincunx::trapdoor::{Noise, Parameters};
use quincunx::{Poly, Ring, Trapdoor};
use testdata::effort;

#[track_caller]
fn check(ring: &Ring, parameters: &Parameters) -> Trapdoor {
    let rng = &mut seeded(1);
    let trapdoor = Trapdoor::generate(ring, parameters, rng).unwrap();
    for u in [ring.uniform(rng), ring.zero()] {
        let x = trapdoor.preimage(&u, rng).unwrap();
        assert_eq!(trapdoor.public_row().apply(&x).unwrap(), u, "{trapdoor:?}");
        // Over s², the squared norm is a chi-square variable.
        let freedom = (x.len() * ring.degree()) as f64;
        let squares =
            x.iter().map(|x| x.norm_squared().to_f64()).sum::<f64>() / trapdoor.sigma().powi(2);
        assert!(
            (squares - freedom).abs() < 5.0 * (2.0 * freedom).sqrt(),
            "{trapdoor:?}: {squares} of {freedom}"
        );
    }
    trapdoor
}

#[test]
fn the_papers_sizes_with_prime_moduli() {
    // Each q is the largest prime of k bits that is 1 modulo 2 n.
    let sizes = [
        (512, 24, 7167u32),
        (1024, 27, 2047),
        (2048, 55, 143_359),
        (4096, 108, 360_447),
        (8192, 214, 458_751),
    ];
    for (n, k, gap) in sizes.into_iter().take(effort().pick(1, 3, 5)) {
        let trapdoor = check(&ring(n, &(power(2, k) - gap)), &Parameters::new(2));
        assert_eq!(trapdoor.gadget().digit_count(), k as usize);
    }
}

#[test]
fn small_degrees_and_odd_moduli() {
    let moduli = [
        (power(2, 40), 16),
        (power(10, 9), 10),
        (power(3, 50) + 2u8, 3),
        (power(2, 1024), 1 << 16),
    ];
    for (q, base) in moduli.into_iter().take(effort().pick(1, 4, 4)) {
        for n in [2, 4, 8, 32, 128] {
            check(&ring(n, &q), &Parameters::new(base));
        }
    }
}

#[test]
fn the_largest_sigma_over_narrow_and_wide_secrets() {
    let ring = ring(effort().pick(16, 1024, 8192), &(power(2, 61) - 1u8));
    for (base, noise) in [
        (256, Noise::Binomial { eta: 1 }),
        (256, Noise::Gaussian { sigma: 8e4 }),
        (1 << 16, Noise::Gaussian { sigma: 300.0 }),
    ] {
        check(
            &ring,
            &Parameters::new(base)
                .with_noise(noise)
                .with_sigma(2f64.powi(34)),
        );
    }
}

#[test]
fn the_row_times_the_secret_is_the_gadget_by_schoolbook() {
    let (n, base) = (16, 10);
    let trapdoor = small_trapdoor(n, base, 1);
    let q = BigInt::from(trapdoor.ring().modulus().words()[0]);
    let row: Vec<Vec<BigInt>> = trapdoor
        .public_row()
        .elements()
        .iter()
        .map(|a| a.coefficients().into_iter().map(BigInt::from).collect())
        .collect();
    let centered = |x: &Poly| x.centered().unwrap();
    let [e, r] = trapdoor
        .secret()
        .map(|row| Vec::from_iter(row.iter().flat_map(centered)));
    assert_eq!((row.len(), e.len()), (11, 9 * n));
    for (i, (e, r)) in e.chunks(n).zip(r.chunks(n)).enumerate() {
        let product = reference::ring::multiply(
            &row[1],
            &r.iter().map(|&c| c.into()).collect::<Vec<_>>(),
            &q,
        );
        let mut expected = vec![BigInt::ZERO; n];
        expected[0] = base.pow(i as u32).into();
        assert_eq!(
            reference::ring::reduce((0..n).map(|j| &product[j] + e[j] + &row[i + 2][j]), &q),
            expected
        );
    }
}

#[test]
fn extended_rows_of_any_length() {
    let (trapdoor, rng) = (small_trapdoor(32, 16, 1), &mut seeded(2));
    let (mut row, u) = (
        trapdoor.public_row().elements(),
        trapdoor.ring().uniform(rng),
    );
    let start = row.len();
    for _ in 0..4 {
        let x = trapdoor.preimage_extended(&row[start..], &u, rng).unwrap();
        assert_eq!(Poly::inner_product(&row, &x).unwrap(), u);
        assert!(
            x.iter()
                .all(|x| x.max_norm().to_f64() < 6.0 * trapdoor.sigma())
        );
        row.push(trapdoor.ring().uniform(rng));
    }
}
