//! `--against-itself`: each side runs twice in its heat, and the two must agree.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use super::times::Times;
use crate::markdown::table;

/// It ends the name of a side's second process.
pub const AGAIN: &str = " again";
const FAIR: RangeInclusive<f64> = 0.97..=1.03;

/// Prints each side's ratio to itself, and fails if one is not near 1.
pub fn check(times: &Times) -> Result<()> {
    let (mut rows, mut misses) = (Vec::new(), 0);
    for ((who, name, op), build, ratio) in times.twins(AGAIN) {
        let is_miss = !FAIR.contains(&ratio.median);
        misses += usize::from(is_miss);
        let cells = [name, op, who, build, &ratio.bold_if(is_miss)];
        rows.push(cells.map(String::from).to_vec());
    }
    ensure!(!rows.is_empty(), "no side was timed against itself");
    let labels = ["Name", "Operation", "Side", "Build"];
    println!("{}", table(&labels, &["Over itself"], &rows));
    ensure!(
        misses == 0,
        "{misses} of {} sides differ from themselves; expected ratios from {} to {}",
        rows.len(),
        FAIR.start(),
        FAIR.end()
    );
    Ok(())
}

#[test]
fn a_side_that_differs_from_itself_either_way_fails() {
    for (ns, passes) in [(96.0, false), (98.0, true), (102.0, true), (104.0, false)] {
        let times = Times::of(&[("avx2", "n", "op", 100.0), ("avx2 again", "n", "op", ns)]);
        assert_eq!(check(&times).is_ok(), passes, "{ns}");
    }
    assert!(check(&Times::of(&[("avx2", "n", "op", 100.0)])).is_err());
}
