//! Fixed-weight strings have their weight, and are the reference's on every back end.

use crate::support::{CIPHERS, METHODS, read, seed};
use quincunx::sample::{Cipher, FixedWeight, Signs, WeightMethod};
use quincunx::{Ring, Rng};
use reference::fixed_weight as model;
use testdata::effort;

/// Table 1 of Drucker and Gueron's paper, shortest first.
const TABLE_1: [(usize, usize); 15] = [
    (443, 143),
    (536, 140),
    (743, 247),
    (761, 250),
    (1024, 200),
    (3600, 78),
    (6960, 119),
    (8192, 128),
    (9000, 135),
    (10_163, 71),
    (20_326, 134),
    (22_229, 67),
    (32_749, 137),
    (59_011, 133),
    (65_498, 261),
];

/// The reference's string. It leaves `rng` where the library does.
fn expected(sampler: FixedWeight, signs: Signs, rng: &mut Rng) -> Vec<i8> {
    let (length, mut used) = (sampler.length(), 0usize);
    let (draw, keys): (fn(_, _, _, model::Stream) -> _, _) = match sampler.method() {
        WeightMethod::RepeatedAnd => (model::repeated_and, 0),
        WeightMethod::Sorting => (model::sorting, length * model::key_len(length)),
        WeightMethod::Rejection => (model::rejection, 0),
        _ => (model::shuffle, 0),
    };
    let stream = &mut || {
        let mut byte = [0];
        rng.fill_bytes(&mut byte);
        used += 1;
        byte[0]
    };
    let negatives = if let Signs::Negatives(count) = signs {
        count
    } else {
        0
    };
    let mut values = draw(length, sampler.weight(), negatives, stream);
    if signs == Signs::Random {
        model::randomise_signs(&mut values, stream);
    }
    read(rng, (used - keys).next_multiple_of(512) - (used - keys));
    values
}

fn count(values: &[i8], wanted: i8) -> usize {
    values.iter().filter(|&&value| value == wanted).count()
}

fn set_bits(bits: &[u8]) -> Vec<u32> {
    let set = (0..8 * bits.len()).filter(|i| bits[i / 8] >> (i % 8) & 1 == 1);
    set.map(|i| i as u32).collect()
}

fn check_every_output(sampler: FixedWeight, cipher: Cipher) {
    let (length, weight) = (sampler.length(), sampler.weight());
    let mut seed = seed();
    seed[..8].copy_from_slice(&(length as u64).to_le_bytes());
    let fresh = || Rng::from_seed_with(cipher, &seed);

    let (mut ours, mut theirs) = (fresh(), fresh());
    let (few, most) = (
        Signs::Negatives(weight / 3),
        Signs::Negatives(weight - weight / 4),
    );
    for signs in [Signs::Positive, Signs::Random, few, most] {
        let mut values = vec![99; length];
        sampler.fill_ternary(&mut values, signs, &mut ours).unwrap();
        assert_eq!(
            count(&values, 1) + count(&values, -1),
            weight,
            "{sampler:?}"
        );
        if let Signs::Negatives(negatives) = signs {
            assert_eq!(count(&values, -1), negatives, "{sampler:?}");
        }
        assert!(
            values == expected(sampler, signs, &mut theirs),
            "{sampler:?}, {signs:?}"
        );
    }
    assert_eq!(read(&mut ours, 16), read(&mut theirs, 16), "{sampler:?}");

    let values = sampler.ternary(Signs::Positive, &mut fresh()).unwrap();
    let indices: Vec<u32> = (0..length as u32)
        .filter(|&i| values[i as usize] == 1)
        .collect();
    let mut bits = vec![0xff; length.div_ceil(8)];
    sampler.fill_bits(&mut bits, &mut fresh()).unwrap();
    assert_eq!(set_bits(&bits), indices, "{sampler:?}");
    assert_eq!(sampler.bits(&mut fresh()), bits, "{sampler:?}");
    assert_eq!(sampler.indices(&mut fresh()), indices, "{sampler:?}");
    let bytes: Vec<u8> = values.iter().map(|&value| value as u8).collect();
    assert_eq!(sampler.bytes(&mut fresh()), bytes, "{sampler:?}");
    let mut filled = (vec![7; length], vec![7; indices.len()]);
    sampler.fill_bytes(&mut filled.0, &mut fresh()).unwrap();
    sampler.fill_indices(&mut filled.1, &mut fresh()).unwrap();
    assert_eq!(filled, (bytes, indices), "{sampler:?}");
}

#[test]
fn lengths_around_every_word_and_register_edge() {
    let edges = [
        1, 8, 16, 32, 64, 128, 256, 320, 512, 768, 1024, 1280, 1536, 2048, 2560, 4096,
    ];
    let around = edges.into_iter().flat_map(|edge| edge - 1..=edge + 1);
    let lengths = effort().pick(
        vec![0, 1, 65, 513],
        around.clone().collect(),
        around.chain(0..600).collect(),
    );
    for (length, method) in lengths
        .into_iter()
        .flat_map(|length| METHODS.map(|method| (length, method)))
    {
        let weights = [
            length / 3,
            0,
            length,
            length / 2,
            length / 2 + 1,
            1,
            length - length / 9,
        ];
        for &weight in &weights[..effort().pick(1, 7, 7)] {
            let sampler = FixedWeight::new(length, weight.min(length), method).unwrap();
            check_every_output(sampler, Cipher::default());
        }
    }
}

#[test]
fn the_papers_sizes() {
    for &(length, weight) in &TABLE_1[effort().pick(3..4, 0..15, 0..15)] {
        for method in METHODS {
            check_every_output(
                FixedWeight::new(length, weight, method).unwrap(),
                Cipher::default(),
            );
        }
    }
}

#[test]
fn every_cipher_feeds_every_method() {
    for (cipher, method) in CIPHERS
        .into_iter()
        .flat_map(|cipher| METHODS.map(|method| (cipher, method)))
    {
        check_every_output(
            FixedWeight::new(effort().pick(9, 300, 1500), 7, method).unwrap(),
            cipher,
        );
    }
}

#[test]
fn the_longest_strings() {
    let longest = effort().pick(
        [1 << 11; 4],
        [1 << 19, 1 << 17, 1 << 16, 1 << 16],
        [1 << 24, 1 << 24, 1 << 16, 1 << 16],
    );
    for (method, length) in METHODS.into_iter().zip(longest) {
        for weight in [100, length / 8] {
            let sampler = FixedWeight::new(length, weight, method).unwrap();
            let indices = sampler.indices(&mut Rng::from_seed(&seed()));
            assert!(
                indices == set_bits(&sampler.bits(&mut Rng::from_seed(&seed()))),
                "{sampler:?}"
            );
        }
    }
}

#[test]
fn a_ring_draws_the_ternary_string() {
    let ring = Ring::new(64, 12289).unwrap();
    for (method, signs) in METHODS
        .into_iter()
        .flat_map(|method| [(method, Signs::Random), (method, Signs::Negatives(5))])
    {
        let poly = ring
            .fixed_weight(20, signs, method, &mut Rng::from_seed(&seed()))
            .unwrap();
        let values = expected(
            FixedWeight::new(64, 20, method).unwrap(),
            signs,
            &mut Rng::from_seed(&seed()),
        );
        let residues: Vec<u64> = values
            .iter()
            .map(|&value| i64::from(value).rem_euclid(12289) as u64)
            .collect();
        assert_eq!(poly.coefficients()[..], residues);
    }
}
