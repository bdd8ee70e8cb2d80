//! The wide Gaussian, against docs/formats.md and against the normal law.

use num_bigint::{BigInt, BigUint};
use quincunx::Rng;
use quincunx::ring::Natural;
use quincunx::sample::{Gaussian, WideGaussian};

use super::support::read;

fn sampler(sigma: &BigUint) -> Result<WideGaussian, quincunx::Error> {
    WideGaussian::from_natural(&Natural::from_words(&sigma.to_u64_digits()))
}

fn draw(gaussian: &WideGaussian, len: usize) -> Vec<BigInt> {
    let mut words = vec![0; len * gaussian.words()];
    gaussian.fill(&mut words, &mut Rng::from_number(5));
    let bytes = Vec::from_iter(words.into_iter().flat_map(u64::to_le_bytes));
    let samples = bytes.chunks(8 * gaussian.words());
    samples.map(BigInt::from_signed_bytes_le).collect()
}

fn model(sigma: &BigUint, len: usize) -> Vec<BigInt> {
    let (bits, rng) = (sigma.bits() as usize, &mut Rng::from_number(5));
    let leading = u64::try_from((sigma << 53u8) >> bits).unwrap();
    let upper = Gaussian::new(leading as f64 / 256.0).unwrap();
    let (step, mut samples) = (BigInt::from(1) << (bits - 45), vec![]);
    while samples.len() < len {
        for z in upper.sample((len - samples.len()).min(256), rng).unwrap() {
            let words = BigUint::from_bytes_le(&read(rng, 8 * (bits + 5).div_ceil(64)));
            let half = &step / 2;
            samples.push(z * &step + (BigInt::from(words) + &half) % &step - &half);
        }
    }
    samples
}

#[test]
fn samples_follow_the_specification_at_every_alignment() {
    let pattern =
        BigUint::from_bytes_le(&read(&mut Rng::from_number(1), 512)) | BigUint::from(1u8) << 4095;
    for bits in (47..=180).chain([1025, 4096]) {
        let (sigma, len) = (
            &pattern >> (4096 - bits),
            if bits % 16 == 0 { 600 } else { 9 },
        );
        assert_eq!(
            draw(&sampler(&sigma).unwrap(), len),
            model(&sigma, len),
            "{bits} bits"
        );
    }
}

#[test]
fn a_double_and_an_equal_integer_give_the_same_samples() {
    for sigma in [1 << 46, 12345 << 50, ((1u128 << 53) - 1) << 70] {
        let (real, whole) = (WideGaussian::new(sigma as f64), sampler(&sigma.into()));
        assert_eq!(draw(&real.unwrap(), 20), draw(&whole.unwrap(), 20));
    }
}

#[test]
fn moments_are_normal_and_low_bits_are_even() {
    const LEN: usize = 10_000;
    for shift in [45usize, 57, 107, 4094] {
        let samples = draw(&sampler(&(BigUint::from(3u8) << shift)).unwrap(), LEN);
        let scaled =
            |z: &BigInt| i64::try_from(z >> (shift - 20)).unwrap() as f64 / f64::from(3 << 20);
        // Each moment of a normal, and the variance of that power.
        for (power, moment, variance) in [(1, 0.0, 1.0), (2, 1.0, 2.0), (4, 3.0, 96.0)] {
            let mean = samples.iter().map(|z| scaled(z).powi(power)).sum::<f64>() / LEN as f64;
            assert!((mean - moment).abs() < 5.0 * (variance / LEN as f64).sqrt());
        }
        for bit in [0, 1, shift - 44, shift - 43, shift - 42, shift - 5] {
            let ones = samples.iter().filter(|z| z.bit(bit as u64)).count();
            assert!(ones.abs_diff(LEN / 2) < 250, "bit {bit}");
        }
    }
}

#[test]
fn words_after_the_last_sample_become_zero() {
    let (gaussian, mut words) = (WideGaussian::new(1e30).unwrap(), [7; 3]);
    gaussian.fill(&mut words, &mut Rng::from_number(5));
    assert_eq!(
        BigInt::from(i128::from(words[1] as i64) << 64 | i128::from(words[0])),
        draw(&gaussian, 1)[0]
    );
    assert_eq!(words[2], 0);
}

#[test]
fn a_deviation_out_of_range_is_refused() {
    let power = |log: usize| BigUint::from(1u8) << log;
    let whole = [
        BigUint::ZERO,
        power(46) - 1u8,
        power(4096) + 1u8,
        power(4097),
    ];
    let real = [f64::NAN, f64::INFINITY, -1e30, 0.0, 7e13].map(WideGaussian::new);
    for outcome in whole.iter().map(sampler).chain(real) {
        assert!(
            outcome
                .unwrap_err()
                .to_string()
                .contains("from 2^46 to 2^4096")
        );
    }
    assert_eq!(sampler(&power(4096)).unwrap().words(), 65);
    assert_eq!(WideGaussian::new(f64::MAX).unwrap().words(), 17);
}
