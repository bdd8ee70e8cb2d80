//! The contract, on every back end that this CPU runs.

use super::*;
use crate::kernel::cpu::Backend;
use std::vec::Vec;
use testdata::Random;

/// Every shape of rows, and every way to end a run of blocks.
fn lengths() -> Vec<usize> {
    let short = (0..=2100).step_by(testdata::effort().pick(293, 7, 1));
    let edges = [
        1, 2, 3, 15, 16, 17, 761, 1023, 1024, 1025, 1277, 2047, 2048, 2049,
    ];
    let long = [6200, 3072, 4096, 4097, 8192, 10_241, 14_343, 16_385, 65_498];
    let long = long.into_iter().take(testdata::effort().pick(1, 9, 9));
    short.chain(edges).chain(long).collect()
}

fn check<K: Ord + Copy>(sort: fn(&Kernels, &mut [K]), key: fn(u64) -> K, extremes: [K; 2]) {
    let mut random = Random::new(6);
    for len in lengths() {
        let bytes = random.bytes(8 * len);
        let words = (bytes.as_chunks().0.iter()).map(|&word| u64::from_le_bytes(word));
        let distinct: Vec<K> = words.clone().map(key).collect();
        let tied = words.map(|word| extremes[word as usize & 1]).collect();
        for keys in [distinct, tied] {
            let mut expected = keys.clone();
            expected.sort_unstable();
            for backend in Backend::available() {
                let mut sorted = keys.clone();
                sort(Kernels::of(backend), &mut sorted);
                assert!(sorted == expected, "{len} keys on {}", backend.name());
            }
        }
    }
}

#[test]
fn keys_of_32_bits_are_sorted() {
    check(Kernels::sort32, |word| word as u32, [0, u32::MAX]);
}

#[test]
fn keys_of_64_bits_are_sorted() {
    check(Kernels::sort64, |word| word as i64, [i64::MIN, i64::MAX]);
}
