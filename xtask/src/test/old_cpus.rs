//! Checks under QEMU that the default build picks a back end that an older CPU can run.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::artifacts::{self, LibraryTests};
use super::{Session, Thoroughness, emulated};
use crate::{shell, tools};

const QEMU: &str = "qemu-x86_64";
/// QEMU's CPU models, and the back end that each must get.
const CPUS: [(&str, &str); 2] = [("Nehalem", "portable"), ("Haswell,check=off", "avx2")];
/// The names of `quincunx speed` that take seconds under QEMU. The tests run the other schemes.
const QUICK_NAMES: [&str; 4] = ["ml-kem-512", "ntt-1024-30", "newhope-aes", "gaussian"];

pub fn test_each(session: &mut Session) -> Result<()> {
    if cfg!(target_arch = "aarch64") {
        eprintln!("This host builds no x86-64 code; the step `arm` covers older Arm CPUs.");
        return Ok(());
    }
    if session.need("the older CPUs", install_qemu())?.is_none() {
        return Ok(());
    }
    let quincunx = match session.thoroughness {
        Thoroughness::Quick => artifacts::tested_command()?,
        Thoroughness::Full => artifacts::release_command()?,
    };
    let tests = LibraryTests::build()?;
    for (cpu, backend) in CPUS {
        for name in QUICK_NAMES {
            let mut speed = on_cpu(cpu, &quincunx);
            speed.args(["speed", "--json", name]);
            eprintln!("$ {}", shell::describe(&speed));
            check_backend(&shell::capture(&mut speed)?, backend)?;
        }
        for mut test in emulated::runs(session, &tests.integration, emulated::ACVP, |test| {
            on_cpu(cpu, test)
        })? {
            shell::run(test.env("QUINCUNX_EXPECT_BACKEND", backend))?;
        }
    }
    Ok(())
}

fn install_qemu() -> Result<()> {
    tools::ensure_x86_64_linux()?;
    tools::ensure_program(QEMU, "qemu-user")
}

fn on_cpu(cpu: &str, program: &Path) -> Command {
    let mut command = artifacts::in_library(QEMU);
    command.args(["-cpu", cpu]).arg(program);
    command.env_remove("QUINCUNX_BACKEND");
    command
}

fn check_backend(json_lines: &str, expected: &str) -> Result<()> {
    ensure!(!json_lines.is_empty(), "`quincunx speed` printed nothing");
    for line in json_lines.lines() {
        let figure: Value = serde_json::from_str(line)?;
        ensure!(
            figure["backend"] == expected,
            "expected the {expected} back end in {line}"
        );
    }
    Ok(())
}

#[test]
fn another_back_end_or_no_output_is_an_error() {
    assert!(check_backend(r#"{"backend":"avx2"}"#, "avx2").is_ok());
    assert!(check_backend(r#"{"backend":"portable"}"#, "avx2").is_err());
    assert!(check_backend("", "avx2").is_err());
}
