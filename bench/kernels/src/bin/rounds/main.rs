//! Draws Figures 1 and 2 of Drucker and Gueron's paper into the folder that the argument names,
//! and prints a summary: how many rounds their Algorithm 4 takes, with and without its step 9.

mod model;
mod svg;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use quincunx::Rng;
use rayon::prelude::*;

use svg::Plot;

/// The paper's footnotes 3 and 4.
const LENGTHS: [usize; 18] = [
    128, 251, 437, 512, 761, 1024, 1493, 2048, 4096, 5312, 6451, 8192, 10163, 16384, 24567, 32749,
    32768, 65536,
];
const WEIGHTS: [usize; 32] = [
    10, 30, 50, 71, 110, 250, 286, 350, 512, 897, 1200, 1900, 2500, 3012, 3981, 4196, 4691, 5890,
    7891, 9801, 12010, 14909, 15901, 19876, 23090, 27090, 32123, 40954, 51209, 52908, 59908, 65536,
];
const TRIALS: u32 = 1000;
/// The edges of the summary's ranges of W/L.
const EDGES: [f64; 6] = [0.0, 0.1, 0.2, 0.5, 0.6, 1.0];

/// The mean rounds at one length and weight.
struct Point {
    density: f64,
    with_step_9: f64,
    added_without: f64,
}

fn measure(length: usize, weight: usize) -> Point {
    let mut rng = Rng::from_seed(&[0; 32]).child((length as u64) << 32 | weight as u64);
    let mut mean = |step_9: bool| {
        let rounds = (0..TRIALS).map(|_| model::rounds(length, weight, step_9, &mut rng));
        f64::from(rounds.sum::<u32>()) / f64::from(TRIALS)
    };
    let with_step_9 = mean(true);
    Point {
        density: weight as f64 / length as f64,
        with_step_9,
        added_without: mean(false) - with_step_9,
    }
}

fn print_summary(points: &[Point]) {
    println!("| W/L | Pairs | Rounds | Added without step 9 |\n|---|--:|--:|--:|");
    for edges in EDGES.windows(2) {
        let range = edges[0]..edges[1];
        let inside = Vec::from_iter(points.iter().filter(|p| range.contains(&p.density)));
        let span = |value: fn(&Point) -> f64| {
            let values = inside.iter().map(|point| value(point));
            let least = values.clone().fold(f64::MAX, f64::min);
            format!("{least:.1} to {:.1}", values.fold(f64::MIN, f64::max))
        };
        let (rounds, added) = (span(|p| p.with_step_9), span(|p| p.added_without));
        let (start, end, pairs) = (range.start, range.end, inside.len());
        println!("| {start} to {end} | {pairs} | {rounds} | {added} |");
    }
}

fn main() -> Result<()> {
    let folder = std::env::args_os().nth(1).map(PathBuf::from);
    let folder = folder.context("expected the folder for the plots as an argument")?;
    let pairs = LENGTHS.iter().flat_map(|&l| WEIGHTS.map(|w| (l, w)));
    let pairs = Vec::from_iter(pairs.filter(|(length, weight)| weight < length));
    let points: Vec<Point> = pairs.par_iter().map(|&(l, w)| measure(l, w)).collect();

    let with_step_9 = Plot {
        title: "Mean rounds of RepeatedAND",
        ticks: &[0.0, 4.0, 8.0, 12.0, 16.0, 20.0],
        scale: |y| y,
        points: Vec::from_iter(points.iter().map(|p| (p.density, p.with_step_9))),
    };
    let without = Plot {
        title: "Rounds added by leaving out step 9 (logarithmic)",
        ticks: &[0.0, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0],
        scale: f64::ln_1p,
        points: Vec::from_iter(points.iter().map(|p| (p.density, p.added_without))),
    };
    for (name, plot) in [("rounds.svg", with_step_9), ("rounds-added.svg", without)] {
        let path = folder.join(name);
        fs::write(&path, plot.draw()?)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    print_summary(&points);
    Ok(())
}
