//! Times a sampler of ternary strings of a fixed weight.

use anyhow::{Result, ensure};

use super::{Timer, coins, first_half};

/// One call fills this many positions, in whole strings.
const POSITIONS: usize = 1 << 14;

/// `fill` keys a generator with the seed, on the clock, and fills a row of strings from it.
pub fn time(
    timer: &Timer,
    op: &str,
    (length, weight): (usize, usize),
    fill: impl Fn(&[u8; 32], &mut [i8]) -> Result<()> + Sync,
) -> Result<()> {
    let count = POSITIONS.div_ceil(length);
    let draw = |number: usize| {
        let mut strings = vec![0; count * length];
        fill(first_half(&coins(number)), &mut strings).map(|()| strings)
    };
    timer.time(op, count, draw, |_, strings| {
        for string in strings?.chunks(length) {
            let found = string.iter().filter(|&&x| x != 0).count();
            ensure!(found == weight, "the weight is {found}; expected {weight}");
        }
        Ok(())
    })
}
