//! How `quincunx speed` times and checks operations. Other libraries are timed by the same code,
//! so it does not depend on quincunx. It serves that command, and has no stable interface.

pub mod fixed_weight;
pub mod hpke;
mod inputs;
pub mod kem;
pub mod newhope;
pub mod ntt;
mod output;
pub mod signature;
pub mod sort;
mod timer;
mod turns;
pub mod x25519;

use std::io::{self, Write};

use anyhow::{Context, Result};

pub use inputs::BATCH;
pub use output::{Output, Parts, parts};
pub use timer::{Coins, Timer, coins, first_half};

/// The operations that share a name, such as `ml-kem-768`.
#[derive(Clone, Copy)]
pub struct Suite {
    pub name: &'static str,
    pub run: fn(&Timer) -> Result<()>,
}

impl Suite {
    /// Whether the name starts with `prefix`, in any letter case.
    pub fn matches(&self, prefix: &str) -> bool {
        self.name.starts_with(&prefix.to_ascii_lowercase())
    }

    /// Whether `prefixes` asks for this suite. An empty list asks for all.
    pub fn is_chosen(&self, prefixes: &[String]) -> bool {
        prefixes.is_empty() || prefixes.iter().any(|prefix| self.matches(prefix))
    }

    /// Runs the suite on `threads` threads, and prints `line(op, ns)` for each figure.
    pub fn print(&self, threads: usize, line: impl Fn(&str, f64) -> String + Sync) -> Result<()> {
        let report = |op: &str, ns: f64| print(&line(op, ns));
        (self.run)(&Timer::new(threads, &report)?).context(self.name)
    }

    /// Offers each figure on standard output, and times it in the turns that standard input gives.
    pub fn take_turns(&self, threads: usize) -> Result<()> {
        (self.run)(&Timer::in_turns(threads, self.name)?).context(self.name)
    }
}

/// `println!`, with an error in place of a panic.
pub fn print(line: &str) -> Result<()> {
    writeln!(io::stdout(), "{line}").context("cannot write standard output")
}
