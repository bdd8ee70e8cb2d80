//! Times a constant-time sort of 761 words.

use std::hint::black_box;

use anyhow::{Result, ensure};

use super::Timer;

/// The input is copied once for this many sorts. Their time does not depend on its order.
const REPEATS: usize = 64;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Words([u32; 761]);

pub fn time_sort(timer: &Timer, op: &str, sort: impl Fn(&mut [u32]) + Sync) -> Result<()> {
    let scattered = |i: usize| (i as u32).wrapping_mul(0x9e37_79b9) >> 1;
    let input = Words(std::array::from_fn(scattered));
    let (mut expected, mut once) = (input, input);
    expected.0.sort_unstable();
    sort(&mut once.0);
    ensure!(once.0 == expected.0, "one pass does not sort the words");

    let repeated = |_| {
        let mut words = input;
        for _ in 0..REPEATS {
            sort(black_box(&mut words.0));
        }
        words
    };
    timer.time(op, REPEATS, repeated, |_, words| {
        ensure!(words.0 == expected.0, "the words are not sorted");
        Ok(())
    })
}
