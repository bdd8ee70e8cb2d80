//! Ternary strings of a fixed weight, by each method. `bench/kernels` compiles this file too.

use anyhow::{Result, ensure};
use quincunx::Rng;
use quincunx::sample::{FixedWeight, Signs, WeightMethod};

use super::harness::{Suite, Timer, coins, first_half};

pub const SUITES: &[Suite] = &[Suite {
    name: "fixed-weight-761-250",
    run: |timer| time_methods(timer, 761, 250),
}];

const METHODS: [(&str, WeightMethod); 4] = [
    ("repeated-and", WeightMethod::RepeatedAnd),
    ("sorting", WeightMethod::Sorting),
    ("rejection", WeightMethod::Rejection),
    ("shuffle", WeightMethod::Shuffle),
];

/// One call fills this many positions, in whole strings. Keying its generator is on the clock.
const POSITIONS: usize = 1 << 14;

pub fn time_methods(timer: &Timer, length: usize, weight: usize) -> Result<()> {
    let count = POSITIONS.div_ceil(length);
    for (op, method) in METHODS {
        let sampler = FixedWeight::new(length, weight, method)?;
        let draw = |number: usize| -> Result<Vec<i8>> {
            let mut rng = Rng::from_seed(first_half(&coins(number)));
            let mut strings = vec![0; count * length];
            for string in strings.chunks_mut(length) {
                sampler.fill_ternary(string, Signs::Random, &mut rng)?;
            }
            Ok(strings)
        };
        timer.time(op, count, draw, |_, strings| {
            for string in strings?.chunks(length) {
                let found = string.iter().filter(|&&x| x != 0).count();
                ensure!(found == weight, "the weight is {found}; expected {weight}");
            }
            Ok(())
        })?;
    }
    Ok(())
}
