//! `cargo xtask proof`: the long form of every check, or of one scheme's.

mod record;
mod schemes;
mod whole;

use anyhow::Result;

use crate::installations;
pub use schemes::unit_filters;

#[derive(clap::Args)]
pub struct Arguments {
    /// The start of some schemes' names, such as ml_kem, or `install`. Without it, every part runs
    /// that has not yet passed on this code
    #[arg(value_name = "PREFIX")]
    prefix: Option<String>,
}

impl Arguments {
    /// Fails if they choose nothing.
    pub fn check(&self) -> Result<()> {
        match self.prefix.as_deref() {
            None | Some("install") => Ok(()),
            Some(prefix) => schemes::matching(prefix).map(drop),
        }
    }
}

pub fn run(arguments: Arguments) -> Result<()> {
    match arguments.prefix.as_deref() {
        None => whole::prove(),
        Some("install") => installations::prove(),
        Some(prefix) => schemes::prove(prefix),
    }
}
