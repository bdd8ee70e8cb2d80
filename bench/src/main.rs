//! Times the crates that quincunx is compared with, as `quincunx speed` times quincunx.
//!
//! A scheme adds a module of entries here, and its notes and tables in `driver/src/bench/`.

mod falcon;
mod hpke;
mod ml_dsa;
mod ml_kem;
#[cfg(feature = "aws-lc-rs")]
mod newhope;
mod ntru_prime;
mod ntt;
mod ring;
mod x25519;

use anyhow::{Context, Result};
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
    ring::ENTRIES,
    x25519::ENTRIES,
    hpke::ENTRIES,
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

/// Time a peer in the turns that standard input gives
#[derive(Parser)]
struct Args {
    peer: String,
    /// Time only the names that start with one of these
    #[arg(value_name = "PREFIX")]
    prefixes: Vec<String>,
}

fn main() -> Result<()> {
    let Args { peer, prefixes } = Args::parse();
    let entries = SCHEMES.iter().copied().flatten();
    entries
        .filter(|entry| entry.peer == peer && (entry.runs_here)())
        .flat_map(|entry| entry.suites)
        .filter(|suite| suite.is_chosen(&prefixes))
        .try_for_each(|suite| suite.take_turns(1))
        .context(peer.clone())
}
