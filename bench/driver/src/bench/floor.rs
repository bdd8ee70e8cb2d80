//! ML-KEM's and ML-DSA's operations beside their floors, which `bench/kernels` runs.

use super::grid::{Grid, each_op};
use super::scheme::{Program, Scheme};
use super::times::Times;

pub const SCHEME: Scheme = Scheme {
    title: "Floors",
    names: &[
        "ml-kem-512",
        "ml-kem-768",
        "ml-kem-1024",
        "ml-dsa-44",
        "ml-dsa-65",
        "ml-dsa-87",
    ],
    program: Program::Kernels { scheme: "floor" },
    rivals: &[],
};

/// The times of the fastest back end, each with its floor.
pub fn grid<'a>(times: &'a Times, names: &[&str], prefix: &str) -> Grid<'a> {
    let (mut rows, best) = (each_op(times, names, prefix), times.best_backend());
    rows.retain(|row| !row.op.ends_with("-floor"));
    Grid::new(times, rows)
        .best(super::grid::US)
        .figures("Floor, µs", |name, op| {
            Some(times.ns(best, name, &format!("{op}-floor"))? / 1e3)
        })
        .ratios("Times the floor", |name, op| {
            times.ratio((best, name, op), (best, name, &format!("{op}-floor")))
        })
}
