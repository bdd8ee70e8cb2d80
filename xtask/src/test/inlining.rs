//! Checks that the compiler inlined every vector intrinsic.

use std::process::Command;

use anyhow::{Result, ensure};

use super::{Session, Thoroughness, artifacts};
use crate::{constant_time, shell, tools};

/// An intrinsic has a symbol only if it was not inlined, which makes a kernel tens of times slower.
pub fn check(session: &mut Session) -> Result<()> {
    let nm = tools::ensure_program("nm", "binutils");
    if session.need("the inlining check", nm)?.is_none() {
        return Ok(());
    }
    // The checker holds the whole library in the release profile, and CI builds it anyway.
    let has_checker = cfg!(all(target_os = "linux", target_arch = "x86_64"));
    let program = match session.thoroughness {
        Thoroughness::Quick if has_checker => constant_time::x86_64::build()?,
        _ => artifacts::release_command()?,
    };
    let mut nm = Command::new("nm");
    nm.arg("-C").arg(program);
    eprintln!("$ {}", shell::describe(&nm));
    check_symbols(&shell::capture(&mut nm)?)
}

fn check_symbols(listing: &str) -> Result<()> {
    ensure!(
        listing.contains("quincunx::kernel"),
        "the release build has no kernel symbols; expected it not to be stripped"
    );
    let outlined: Vec<_> = listing
        .lines()
        .filter(|symbol| symbol.contains("core_arch::"))
        // CPU detection may call these two.
        .filter(|symbol| !symbol.contains("::cpuid::") && !symbol.contains("::xsave::"))
        .collect();
    ensure!(
        outlined.is_empty(),
        "intrinsics were not inlined; look for a closure or a missing target feature:\n{}",
        outlined.join("\n")
    );
    Ok(())
}

#[test]
fn an_outlined_intrinsic_or_a_stripped_binary_is_an_error() {
    let kernel = "t quincunx::kernel::keccak::permute\n";
    let intrinsic = "t core::core_arch::x86::avx2::_mm256_xor_si256\n";
    assert!(check_symbols(kernel).is_ok());
    assert!(check_symbols(&[kernel, intrinsic].concat()).is_err());
    let neon = "t core::core_arch::arm_shared::neon::generated::veorq_u8\n";
    assert!(check_symbols(&[kernel, neon].concat()).is_err());
    assert!(check_symbols("").is_err());
}
