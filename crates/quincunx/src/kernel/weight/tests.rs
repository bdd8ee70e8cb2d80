//! The contract, on every back end that this CPU runs.

use super::*;
use crate::kernel::cpu::Backend;
use std::{vec, vec::Vec};
use testdata::Random;

/// Runs `check` with each table, at each number of words that stays in registers, and past them.
fn for_each_case(mut check: impl FnMut(&Kernels, usize, &mut Random)) {
    let lengths = [
        257, 761, 1277, 2049, 2561, 1, 63, 65, 191, 256, 320, 512, 1024, 2048, 4100,
    ];
    for &length in &lengths[..testdata::effort().pick(5, 15, 15)] {
        for kernels in Backend::available().map(Kernels::of) {
            check(kernels, length, &mut Random::new(length as u64));
        }
    }
}

fn packed(bits: impl ExactSizeIterator<Item = bool>) -> Vec<u8> {
    let mut bytes = vec![0; bits.len().div_ceil(8).next_multiple_of(PADDING)];
    bits.enumerate()
        .for_each(|(i, bit)| bytes[i / 8] |= u8::from(bit) << (i % 8));
    bytes
}

fn support(values: &[i8]) -> Vec<u8> {
    packed(values.iter().map(|&value| value != 0))
}

#[test]
fn repeated_and_clears_what_the_reference_chooses() {
    for_each_case(|kernels, length, random| {
        let (len, count) = (length.div_ceil(8), length / 3);
        let bytes = random.bytes(100 * len + 512);
        let (mut ours, mut theirs) = (bytes.iter().copied(), bytes.iter().copied());
        let chosen =
            reference::fixed_weight::repeated_and(length, count, 0, &mut || theirs.next().unwrap());

        let mut read = |out: &mut [u8]| out.fill_with(|| ours.next().unwrap());
        let mut buffer = vec![0xff; Supply::buffer_len(len)];
        let mut free = support(&vec![1; length]);
        let mut pool = vec![0xff; free.len()];
        kernels.clear_random(
            &mut free,
            &mut pool,
            len,
            count,
            &mut Supply::new(&mut read, &mut buffer, len),
        );
        assert_eq!(free, packed(chosen.iter().map(|&value| value == 0)));
    });
}

#[test]
fn sweeps_reach_their_positions() {
    for_each_case(|kernels, length, random| {
        let first = length.saturating_sub(71);
        let positions: Vec<u16> = (first..length)
            .map(|step| random.below(step as u16 + 1))
            .collect();
        let (mut set, mut shuffled) = (vec![0; length], vec![0; length]);
        for (step, &position) in (first..).zip(&positions) {
            (set[usize::from(position)], shuffled[step]) = (1, 1);
            shuffled.swap(step, position.into());
        }

        let mut bits = support(&vec![0; length]);
        let weight = set.iter().filter(|&&value| value == 1).count();
        assert_eq!(kernels.set_bits(&mut bits, &positions), weight);
        assert_eq!(bits, support(&set));
        bits.fill(0);
        kernels.shuffle_in(&mut bits, first, &positions);
        assert_eq!(bits, support(&shuffled));
    });
}

#[test]
fn conversions_keep_the_string() {
    for_each_case(|kernels, length, random| {
        let mixed: Vec<i8> = (0..length).map(|_| random.below(3i8) - 1).collect();
        let mut last_only = vec![0; length];
        last_only[length - 1] = -1;
        for values in [mixed, last_only, vec![0; length], vec![1; length]] {
            let (bits, mut expanded) = (support(&values), vec![99; length]);
            kernels.expand(
                &mut expanded,
                &bits,
                &packed(values.iter().map(|&value| value <= 0)),
            );
            assert_eq!(expanded, values);

            let (mut narrow, mut wide) = (vec![0; bits.len()], vec![0; bits.len()]);
            let keys = values.iter().map(|&value| i64::from(value));
            kernels.collect_bits32(
                &mut narrow,
                &keys.clone().map(|key| key as u32).collect::<Vec<_>>(),
                0,
            );
            kernels.collect_bits64(&mut wide, &keys.collect::<Vec<_>>(), 1);
            assert_eq!(narrow, bits);
            assert_eq!(wide, packed(values.iter().map(|&value| value < 0)));

            let indices: Vec<u32> = (0..length as u32)
                .filter(|&i| values[i as usize] != 0)
                .collect();
            let (mut listed, mut found) = (vec![99; indices.len()], vec![99; indices.len()]);
            let mut moves = vec![0; length.next_multiple_of(32) + PADDING / 4];
            kernels.list_bits(&mut listed, &bits, length, &mut moves);
            kernels.find_bits(&mut found, &bits, &mut vec![0; 3 * bits.len() / 4]);
            assert_eq!((&listed, &found), (&indices, &indices));
        }
    });
}
