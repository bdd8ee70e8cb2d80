//! Times the crates that quincunx is compared with, as `quincunx speed --json` times quincunx.
//!
//! A scheme adds a module of entries here, and its notes and tables in `driver/src/bench/`.

mod falcon;
mod ml_dsa;
mod ml_kem;
#[cfg(feature = "aws-lc-rs")]
mod newhope;
mod ntru_prime;
mod ntt;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use quincunx_timing::Suite;

const SCHEMES: &[&[Entry]] = &[
    ml_kem::ENTRIES,
    ml_dsa::ENTRIES,
    falcon::ENTRIES,
    #[cfg(feature = "aws-lc-rs")]
    newhope::ENTRIES,
    ntru_prime::ENTRIES,
    ntt::ENTRIES,
];

/// Lets this crate implement the harness's `Output` for the peers' types.
enum Local {}

/// What one peer offers of one scheme.
struct Entry {
    peer: &'static str,
    /// Whether this CPU can run the peer.
    runs_here: fn() -> bool,
    suites: &'static [Suite],
}

/// Print a peer's times as JSON lines
#[derive(Parser)]
struct Args {
    peer: String,
    /// Time only the names that start with one of these
    #[arg(value_name = "PREFIX")]
    prefixes: Vec<String>,
    /// Skip what the peer lacks in this build or on this CPU, instead of failing
    #[arg(long)]
    allow_nothing: bool,
}

fn main() -> Result<()> {
    let Args {
        peer,
        prefixes,
        allow_nothing,
    } = Args::parse();
    let entries = SCHEMES.iter().copied().flatten();
    let suites = entries
        .filter(|entry| entry.peer == peer && (entry.runs_here)())
        .flat_map(|entry| entry.suites);
    for prefix in prefixes.iter().chain([&String::new()]) {
        ensure!(
            allow_nothing || suites.clone().any(|suite| suite.matches(prefix)),
            "{peer} has no name that starts with {prefix:?}, in this build and on this CPU"
        );
    }
    for suite in suites.filter(|suite| suite.is_chosen(&prefixes)) {
        suite.print_json(1, ("peer", &peer)).context(peer.clone())?;
    }
    Ok(())
}
