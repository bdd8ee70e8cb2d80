//! Checks that the compiler inlined every vector intrinsic.

use std::collections::BTreeMap;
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
    nm.arg("-C").arg(&program);
    eprintln!("$ {}", shell::describe(&nm));
    let code = shell::capture(shell::command("objdump -d -C --no-show-raw-insn").arg(program))?;
    check_symbols(&shell::capture(&mut nm)?, &code)
}

/// The `poly1305` crate leaves calls in its own set-up. For each intrinsic's address in the disassembled
/// `code`, this is whether that crate is its only caller.
fn only_in_poly1305(code: &str) -> BTreeMap<&str, bool> {
    let (mut function, mut verdicts) = ("", BTreeMap::new());
    for line in code.lines() {
        if line.ends_with(">:") {
            function = line;
        } else if let Some((call, _)) = line.split_once(" <core::core_arch::") {
            let address = call.split_whitespace().last().unwrap_or_default();
            *verdicts.entry(address).or_insert(true) &= function.contains("poly1305::backend::");
        }
    }
    verdicts
}

fn check_symbols(listing: &str, code: &str) -> Result<()> {
    ensure!(
        listing.contains("quincunx::kernel"),
        "the release build has no kernel symbols; expected it not to be stripped"
    );
    let is_foreign = only_in_poly1305(code);
    let outlined: Vec<_> = listing
        .lines()
        .filter(|symbol| symbol.contains("core_arch::"))
        // CPU detection may call these two.
        .filter(|symbol| !symbol.contains("::cpuid::") && !symbol.contains("::xsave::"))
        .filter(|symbol| {
            let address = symbol.trim_start_matches('0').split(' ').next();
            is_foreign.get(address.unwrap_or_default()) != Some(&true)
        })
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
    let check_symbols = |listing: &str| check_symbols(listing, "");
    let kernel = "t quincunx::kernel::keccak::permute\n";
    let intrinsic = "t core::core_arch::x86::avx2::_mm256_xor_si256\n";
    assert!(check_symbols(kernel).is_ok());
    assert!(check_symbols(&[kernel, intrinsic].concat()).is_err());
    let neon = "t core::core_arch::arm_shared::neon::generated::veorq_u8\n";
    assert!(check_symbols(&[kernel, neon].concat()).is_err());
    assert!(check_symbols("").is_err());
}

#[test]
fn an_intrinsic_is_excused_only_if_poly1305_alone_calls_it() {
    let listing =
        "0010 t quincunx::kernel::ntt\n00a0 t core::core_arch::x86::avx2::_mm256_xor_si256\n";
    let caller = |name: &str| {
        format!("0010 <{name}>:\n  14:\tcall   a0 <core::core_arch::x86::avx2::_mm256_xor_si256>\n")
    };
    let (theirs, ours) = (
        caller("poly1305::backend::avx2::State::new"),
        caller("quincunx::kernel::ntt"),
    );
    assert!(check_symbols(listing, &theirs).is_ok());
    assert!(check_symbols(listing, &ours).is_err());
    assert!(check_symbols(listing, &(ours + &theirs)).is_err());
}
