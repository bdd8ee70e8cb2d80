//! Keccak on NEON: two states, one in each half of 25 registers.
//!
//! It is in assembly because a round needs all 32 registers, and a compiler would spill. The round
//! is written once, over four steps that are one instruction each with the SHA3 extension.

// `family!` names a vector type, and these kernels use single registers instead.
#![allow(clippy::extra_unused_type_parameters)]

use super::rounds::ROUND_CONSTANTS;
use super::{lazy_rotation, source, target};
use crate::kernel::cpu::has_sha3;

#[inline(always)]
pub fn lanes<V>() -> usize {
    2
}

#[inline(always)]
pub fn permute<V>(windows: &mut [&mut [u8]]) {
    let (first, second) = match windows {
        [window] => {
            let only = Ends::of(window);
            // Apple's cores run SHA3 instructions on every vector pipe. Neoverse has one for them,
            // and is more than twice as fast in its general registers.
            if !(cfg!(target_vendor = "apple") && has_sha3()) {
                // SAFETY: the ends are those of a window that is still borrowed.
                return unsafe { lazy_rotation::permute(only.source, only.target) };
            }
            (only, only)
        }
        [first, second] => (Ends::of(first), Ends::of(second)),
        _ => panic!("NEON permutes one or two states"),
    };
    // SAFETY: the ends are those of windows that are still borrowed, and SHA3 is detected first.
    unsafe {
        if has_sha3() {
            with_sha3(first, second);
        } else {
            without_sha3(first, second);
        }
    }
}

/// Where a window's state is read, and where it is written. The two may overlap.
#[derive(Clone, Copy)]
struct Ends {
    source: *const u8,
    target: *mut u8,
}

impl Ends {
    #[inline(always)]
    fn of(window: &mut [u8]) -> Self {
        let offset = target(window).as_ptr().addr() - source(window).as_ptr().addr();
        let start = window.as_mut_ptr();
        Self {
            source: start,
            target: start.wrapping_add(offset),
        }
    }
}

/// Declares the permutation from its steps, whose operands are register numbers:
///
/// - `sum`: `d = a ^ b ^ c`.
/// - `theta`: `d = a ^ rotate(b, 1)`, where `d` is neither.
/// - `rho`: `d = rotate(a ^ b, bits)`, where `d` is neither. It may overwrite `a`.
/// - `mix`: `d = a ^ (!b & c)`. It may overwrite v30.
macro_rules! permutation {
    ($name:ident, $feature:literal, sum: $sum:expr, theta: $theta:expr, rho: $rho:expr, mix: $mix:expr,) => {
        /// # Safety
        ///
        /// Each pointer is valid for a state, and the CPU has the feature.
        #[inline(never)]
        #[target_feature(enable = $feature)]
        unsafe fn $name(first: Ends, second: Ends) {
            // SAFETY: it reads a state at each source and the 24 constants, and then writes a state
            // at each target. Every register that it changes is declared.
            unsafe {
                core::arch::asm!(
                    ".macro sum d, a, b, c", $sum, ".endm",
                    ".macro theta d, a, b", $theta, ".endm",
                    ".macro rho d, a, b, bits", $rho, ".endm",
                    ".macro mix d, a, b, c", $mix, ".endm",
                    ".macro parity d, y0, y1, y2, y3, y4",
                    r"sum \d, \y0, \y1, \y2",
                    r"sum \d, \d, \y3, \y4",
                    ".endm",
                    // A row whose first two inputs stand elsewhere needs no copy.
                    ".macro chi x0, x1, x2, x3, x4, b0, b1",
                    r"mix \x0, \b0, \b1, \x2",
                    r"mix \x1, \b1, \x2, \x3",
                    r"mix \x2, \x2, \x3, \x4",
                    r"mix \x3, \x3, \x4, \b0",
                    r"mix \x4, \x4, \b0, \b1",
                    ".endm",
                    ".macro transfer four, one, half, at",
                    r"\four {{v0.d, v1.d, v2.d, v3.d}}[\half], [\at], #32",
                    r"\four {{v4.d, v5.d, v6.d, v7.d}}[\half], [\at], #32",
                    r"\four {{v8.d, v9.d, v10.d, v11.d}}[\half], [\at], #32",
                    r"\four {{v12.d, v13.d, v14.d, v15.d}}[\half], [\at], #32",
                    r"\four {{v16.d, v17.d, v18.d, v19.d}}[\half], [\at], #32",
                    r"\four {{v20.d, v21.d, v22.d, v23.d}}[\half], [\at], #32",
                    r"\one {{v24.d}}[\half], [\at]",
                    ".endm",

                    // Lane (x, y) is register x + 5 y.
                    "transfer ld4, ld1, 0, x0",
                    "transfer ld4, ld1, 1, x2",
                    "2:",
                    "parity 25, 0, 5, 10, 15, 20",
                    "parity 26, 1, 6, 11, 16, 21",
                    "parity 27, 2, 7, 12, 17, 22",
                    "parity 28, 3, 8, 13, 18, 23",
                    "parity 29, 4, 9, 14, 19, 24",
                    // For columns 0, 2, 4, 1 and 3: each frees a parity's register for the next.
                    "theta 30, 29, 26",
                    "theta 31, 26, 28",
                    "theta 26, 28, 25",
                    "theta 28, 25, 27",
                    "theta 25, 27, 29",
                    // π, as two chains: each lane moves into the register that the last one left.
                    "rho 27, 2, 31, 62",
                    "rho 2, 12, 31, 43",
                    "rho 12, 13, 25, 25",
                    "rho 13, 19, 26, 8",
                    "rho 19, 23, 25, 56",
                    "rho 23, 15, 30, 41",
                    "rho 15, 1, 28, 1",
                    "rho 29, 8, 25, 55",
                    "rho 8, 16, 28, 45",
                    "rho 16, 7, 31, 6",
                    "rho 7, 10, 30, 3",
                    "rho 10, 3, 25, 28",
                    "rho 3, 18, 25, 21",
                    "rho 18, 17, 31, 15",
                    "rho 17, 11, 28, 10",
                    "rho 11, 9, 26, 20",
                    "rho 9, 22, 31, 61",
                    "rho 22, 14, 26, 39",
                    "rho 14, 20, 30, 18",
                    "rho 20, 4, 26, 27",
                    "rho 4, 24, 26, 14",
                    "rho 24, 21, 28, 2",
                    "rho 21, 5, 30, 36",
                    "rho 5, 6, 28, 44",
                    "rho 6, 0, 30, 0",
                    "chi 0, 1, 2, 3, 4, 6, 5",
                    "chi 5, 6, 7, 8, 9, 10, 11",
                    "chi 10, 11, 12, 13, 14, 15, 16",
                    "chi 15, 16, 17, 18, 19, 20, 21",
                    "chi 20, 21, 22, 23, 24, 27, 29",
                    "ld1r {{v31.2d}}, [x4], #8", // ι
                    "eor v0.16b, v0.16b, v31.16b",
                    "subs x5, x5, #1",
                    "b.ne 2b",
                    "transfer st4, st1, 0, x1",
                    "transfer st4, st1, 1, x3",

                    ".irp name, sum, theta, rho, mix, parity, chi, transfer",
                    r".purgem \name",
                    ".endr",
                    in("x0") first.source,
                    in("x1") first.target,
                    in("x2") second.source,
                    in("x3") second.target,
                    in("x4") ROUND_CONSTANTS.as_ptr(),
                    in("x5") ROUND_CONSTANTS.len(),
                    clobber_abi("C"),
                    options(nostack),
                );
            }
        }
    };
}

permutation! {
    with_sha3, "sha3",
    sum: r"eor3 v\d\().16b, v\a\().16b, v\b\().16b, v\c\().16b",
    theta: r"rax1 v\d\().2d, v\a\().2d, v\b\().2d",
    rho: r"xar v\d\().2d, v\a\().2d, v\b\().2d, #((64 - \bits) & 63)",
    mix: r"bcax v\d\().16b, v\a\().16b, v\c\().16b, v\b\().16b",
}

permutation! {
    without_sha3, "neon",
    sum: r"eor v\d\().16b, v\a\().16b, v\b\().16b
           eor v\d\().16b, v\d\().16b, v\c\().16b",
    theta: r"add v\d\().2d, v\b\().2d, v\b\().2d
             sri v\d\().2d, v\b\().2d, #63
             eor v\d\().16b, v\d\().16b, v\a\().16b",
    rho: r".if \bits
           eor v\a\().16b, v\a\().16b, v\b\().16b
           shl v\d\().2d, v\a\().2d, #\bits
           sri v\d\().2d, v\a\().2d, #(64 - \bits)
           .else
           eor v\d\().16b, v\a\().16b, v\b\().16b
           .endif",
    mix: r"bic v30.16b, v\c\().16b, v\b\().16b
           eor v\d\().16b, v\a\().16b, v30.16b",
}
