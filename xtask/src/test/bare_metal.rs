//! Builds the library for an x86-64 target that has no vector registers.

use anyhow::Result;

use super::Session;
use crate::{arm, shell};

const TARGET: &str = "x86_64-unknown-none";

/// What `docs/architecture.md` gives. These crates do not notice such a target themselves.
const NO_VECTORS: &str = r#"--cfg sha2_backend="soft" --cfg aes_backend="soft"
    --cfg chacha20_backend="soft""#;

/// Vector code there passes `cargo check`, and fails only when it is compiled.
pub fn build(session: &mut Session) -> Result<()> {
    let build = "build --quiet --package quincunx --no-default-features --features ml-kem";
    let Some(mut ml_kem) =
        session.need("the build for bare metal", arm::cargo_for(TARGET, build))?
    else {
        return Ok(());
    };
    shell::run(&mut ml_kem)?;
    let unoptimised = "--config profile.dev.package.quincunx.opt-level=0";
    let mut all = arm::cargo_for(TARGET, &format!("{build},all-schemes {unoptimised}"))?;
    shell::run(all.env("RUSTFLAGS", NO_VECTORS.replace('\n', "")))
}
