//! Runs one suite under qemu and `plugin.c`, for `cargo xtask count`. Each suite checks what it
//! counts, or prints digests that the task compares between back ends.

#[cfg(feature = "aws-lc-rs")]
mod aws_lc;
mod inputs;
mod keccak;
mod meter;
mod ml_dsa;
mod ml_kem;
mod not_interleaved;
mod q3329;
mod q7681;
mod q8380417;
mod x25519;

use anyhow::{Result, bail, ensure};

fn main() -> Result<()> {
    ensure!(
        cfg!(target_arch = "aarch64"),
        "this is an aarch64 program; run it through `cargo xtask count`"
    );
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [suite, implementation, signatures] = &arguments[..] else {
        bail!("expected a suite, a back end or a peer, and a number of signatures");
    };
    let signatures = signatures.parse()?;
    println!("bits {}", meter::vector_bits(implementation));
    meter::calibrate();

    let is_ours = implementation == quincunx::backend()?;
    match (suite.as_str(), implementation.as_str()) {
        ("q7681", _) if is_ours => q7681::run(),
        ("q7681-not-interleaved", "sve") if is_ours => not_interleaved::run(),
        ("q3329", _) if is_ours => q3329::run(),
        ("q8380417", _) if is_ours => q8380417::run(),
        ("keccak", _) if is_ours => keccak::run(),
        ("ml-kem-768", _) if is_ours => ml_kem::run(),
        ("ml-dsa-65", _) if is_ours => ml_dsa::run(signatures),
        ("x25519", _) if is_ours => x25519::run(),
        #[cfg(feature = "aws-lc-rs")]
        ("x25519", "aws-lc-rs") => aws_lc::x25519(),
        #[cfg(feature = "aws-lc-rs")]
        ("ml-kem-768", "aws-lc-rs") => aws_lc::ml_kem(),
        #[cfg(feature = "aws-lc-rs")]
        ("ml-dsa-65", "aws-lc-rs") => aws_lc::ml_dsa(signatures),
        _ => bail!(
            "this build has no suite {suite} for {implementation}; its back end is {}",
            quincunx::backend()?
        ),
    }
}
