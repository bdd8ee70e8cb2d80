//! Builds the library for targets that have no operating system.

mod firmware;

use anyhow::Result;

use super::Session;
use crate::{arm, shell};

const WITHOUT_VECTORS: &str = "x86_64-unknown-none";
const WITHOUT_ATOMICS: &str = "thumbv6m-none-eabi";

/// What `docs/architecture.md` gives. These crates do not notice such a target themselves.
const NO_VECTORS: &str = r#"--cfg sha2_backend="soft" --cfg aes_backend="soft"
    --cfg chacha20_backend="soft""#;

pub fn build(session: &mut Session) -> Result<()> {
    build_without_vectors(session)?;
    check_without_atomics(session)?;
    firmware::test(session)
}

/// Vector code there passes `cargo check`, and fails only when it is compiled.
fn build_without_vectors(session: &mut Session) -> Result<()> {
    let build = "build --quiet --package quincunx --no-default-features --features ml-kem";
    let Some(mut ml_kem) = session.need(
        "the build for bare metal",
        arm::cargo_for(WITHOUT_VECTORS, build),
    )?
    else {
        return Ok(());
    };
    shell::run(&mut ml_kem)?;
    let unoptimised = "--config profile.dev.package.quincunx.opt-level=0";
    let mut all = arm::cargo_for(
        WITHOUT_VECTORS,
        &format!("{build},all-schemes {unoptimised}"),
    )?;
    shell::run(all.env("RUSTFLAGS", NO_VECTORS.replace('\n', "")))
}

fn check_without_atomics(session: &mut Session) -> Result<()> {
    let check = "check --quiet --package quincunx --no-default-features \
        --features keyfile,hybrid,ml-dsa";
    let check = arm::cargo_for(WITHOUT_ATOMICS, check);
    match session.need("the build for Cortex-M0", check)? {
        Some(mut check) => shell::run(&mut check),
        None => Ok(()),
    }
}
