//! Derived seeds, uniform reals and lists of deviations, against docs/formats.md.

use quincunx::Rng;
use quincunx::sample::{Cipher, Gaussian};

use super::support::{CIPHERS, read, seed};

#[track_caller]
fn assert_seeded_by(mut rng: Rng, cipher: Cipher, parts: &[&[u8]]) {
    let seed = reference::sha3::shake256(&parts.concat(), 32);
    let mut expected = Rng::from_seed_with(cipher, &seed.try_into().unwrap());
    assert_eq!(read(&mut rng, 64), read(&mut expected, 64));
}

#[test]
fn derived_seeds_are_the_specified_hashes() {
    let number: [&[u8]; 2] = [b"quincunx rng number", &[42, 0, 0, 0, 0, 0, 0, 0]];
    assert_seeded_by(Rng::from_number(42), Cipher::Aes256Ctr, &number);
    for cipher in CIPHERS {
        assert_seeded_by(Rng::from_number_with(cipher, 42), cipher, &number);
        let mut parent = Rng::from_seed_with(cipher, &seed());
        read(&mut parent, 5);
        for name in ["", "clé", "\0\0\0\0\0\0\0\0"] {
            let parts: [&[u8]; 3] = [b"quincunx rng named child", &seed(), name.as_bytes()];
            assert_seeded_by(parent.named_child(name), cipher, &parts);
        }
        let parts: [&[u8]; 3] = [b"quincunx rng child", &seed(), &[0; 8]];
        assert_seeded_by(parent.child(0), cipher, &parts);
    }
    let text = [7; 300];
    for cut in [0, 1, 256, 300] {
        let rng = Rng::from_hash(&text[cut..], &text[..cut]);
        let parts: [&[u8]; 3] = [b"quincunx rng hash", &(cut as u64).to_le_bytes(), &text];
        assert_seeded_by(rng, Cipher::Aes256Ctr, &parts);
    }
}

#[test]
fn a_real_is_the_top_53_bits_of_a_word() {
    let mut reals = [0.0; 1000];
    Rng::from_seed(&seed()).fill_random(&mut reals);
    let bytes = read(&mut Rng::from_seed(&seed()), 8000);
    for (real, word) in reals.into_iter().zip(bytes.as_chunks().0) {
        let top = u64::from_le_bytes(*word) >> 11;
        assert_eq!(real, top as f64 / (1u64 << 53) as f64);
    }
}

#[test]
fn each_run_of_deviations_is_one_call() {
    let runs = [(1.0, 3), (3.2, 300), (1e9, 1), (3.2, 1)];
    let sigmas = runs.map(|(sigma, len)| vec![sigma; len]).concat();
    let centers = Vec::from_iter((0..sigmas.len()).map(|i| 1.7 * i as f64));
    let mut samples = vec![0; sigmas.len()];
    let rng = &mut Rng::from_number(1);
    rng.fill_gaussians(&mut samples, &sigmas, &centers).unwrap();
    let (rng, mut start) = (&mut Rng::from_number(1), 0);
    for (sigma, len) in runs {
        let (gaussian, mut run) = (Gaussian::new(sigma).unwrap(), vec![0; len]);
        gaussian
            .fill_around(&mut run, &centers[start..][..len], rng)
            .unwrap();
        assert_eq!(samples[start..][..len], run);
        start += len;
    }
}

#[test]
fn a_refused_list_of_deviations_reads_nothing() {
    let mut rng = Rng::from_number(1);
    let cases: [(&[f64], &[f64], &str); 5] = [
        (&[2.0], &[0.0; 2], "sigmas"),
        (&[2.0; 2], &[0.0], "centers"),
        (&[2.0, 0.5], &[0.0; 2], "from 1 to 2^46"),
        (&[2.0, f64::NAN], &[0.0; 2], "from 1 to 2^46"),
        (&[2.0, 3.0], &[0.0, 1e300], "at most 2^50"),
    ];
    for (sigmas, centers, cause) in cases {
        let error = rng
            .fill_gaussians(&mut [0; 2], sigmas, centers)
            .unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert_eq!(read(&mut rng, 16), read(&mut Rng::from_number(1), 16));
}
