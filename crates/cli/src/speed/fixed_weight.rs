//! Ternary strings of a fixed weight, by each method.

use anyhow::Result;
use quincunx::Rng;
use quincunx::sample::{FixedWeight, Signs, WeightMethod};

use super::harness::{Suite, Timer, fixed_weight};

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

fn time_methods(timer: &Timer, length: usize, weight: usize) -> Result<()> {
    for (op, method) in METHODS {
        let sampler = FixedWeight::new(length, weight, method)?;
        fixed_weight::time(timer, op, (length, weight), |seed, strings| {
            let mut rng = Rng::from_seed(seed);
            for string in strings.chunks_mut(length) {
                sampler.fill_ternary(string, Signs::Random, &mut rng)?;
            }
            Ok(())
        })?;
    }
    Ok(())
}
