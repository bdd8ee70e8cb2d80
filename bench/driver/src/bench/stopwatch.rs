//! Checks `quincunx speed` against `bench/stopwatch`, which shares no code with it.

use std::process::Command;

use anyhow::Result;

use super::field::{self, Field};
use super::grid::{Grid, timed_by};
use super::times::Times;

const SPEED: &str = "speed";
const STOPWATCH: &str = "stopwatch";
const TOLERANCE: f64 = 0.1;

/// What the stopwatch can time.
pub const NAMES: [&str; 6] = [
    "ml-kem-768",
    "ml-dsa-65",
    "falcon-512",
    "sntrup761",
    "ntt-4096-50",
    "trapdoor-1024-27",
];

pub fn field(names: &[String]) -> Result<Field> {
    // Built together, they get the features of the command alone, and so its build of the library.
    let mut cargo = field::release("--package quincunx-cli --package quincunx-stopwatch");
    let command = field::build(&mut cargo, "target", "quincunx")?;
    let mut field = Field::default();
    let mut speed = Command::new(&command);
    speed.args(["speed", "--turns"]);
    let stopwatch = Command::new(command.with_file_name("quincunx-stopwatch"));
    for name in names {
        field.add(SPEED, "default", &speed, &[name])?;
        field.add(STOPWATCH, "default", &stopwatch, &[name])?;
    }
    Ok(field)
}

pub fn table(times: &Times) -> Option<String> {
    let micros = |who| move |name: &str, op: &str| Some(times.ns(who, name, op)? / 1e3);
    Grid::new(times, timed_by(times, STOPWATCH, &NAMES))
        .figures("`speed`, µs", micros(SPEED))
        .figures("Stopwatch, µs", micros(STOPWATCH))
        .column("Ratio", |name, op| {
            let ratio = times.ratio((SPEED, name, op), (STOPWATCH, name, op))?;
            Some(ratio.bold_if((ratio.median - 1.0).abs() > TOLERANCE))
        })
        .finish(&["Name", "Operation"])
}

#[test]
fn a_disagreement_either_way_is_bold() {
    for (ns, cell) in [
        (850.0, "|**0.85**|"),
        (1050.0, "|1.05|"),
        (1150.0, "|**1.15**|"),
    ] {
        let times = Times::of(&[
            (SPEED, NAMES[0], "op", ns),
            (STOPWATCH, NAMES[0], "op", 1e3),
        ]);
        assert!(
            table(&times)
                .unwrap()
                .replace(' ', "")
                .ends_with(&format!("{cell}\n"))
        );
    }
}
