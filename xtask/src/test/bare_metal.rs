//! Builds the library for an x86-64 target that has no vector registers.

use anyhow::Result;

use super::Session;
use crate::{arm, shell};

const TARGET: &str = "x86_64-unknown-none";

/// Vector code there passes `cargo check`, and fails only when it is compiled.
pub fn build(session: &mut Session) -> Result<()> {
    let build = "build --quiet --package quincunx --no-default-features --features ml-kem,ml-dsa";
    match session.need("the build for bare metal", arm::cargo_for(TARGET, build))? {
        Some(mut cargo) => shell::run(&mut cargo),
        None => Ok(()),
    }
}
