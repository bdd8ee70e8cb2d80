//! One state in Arm's general registers, where a logical instruction rotates an operand for free.
//!
//! ρ is never carried out. Each lane keeps the rotation that it is owed, and whichever instruction
//! reads it next makes up the difference (Becker and Kannwischer's lazy rotations). It is in
//! assembly because the optimiser takes those rotations back out, and spills.

use super::rounds::{OFFSETS, ROUND_CONSTANTS};

/// How far left each lane of row `y` has yet to be rotated between rounds, a byte each: ρ's offset
/// for the lane that π moves there.
const fn owed(y: usize) -> u64 {
    u64::from_le_bytes(table!(x => if x < 5 { OFFSETS[(x + 3 * y) % 5 + 5 * x] as u8 } else { 0 }))
}

/// # Safety
///
/// Both pointers are valid for a state. They may overlap.
#[inline(always)]
pub unsafe fn permute(source: *const u8, target: *mut u8) {
    let constants = ROUND_CONSTANTS.as_ptr_range();
    // SAFETY: the caller's promise, and the constants are a range of words.
    unsafe { rounds(source, target, constants.start, constants.end) }
}

/// Operands of the macros are register numbers. x15 to x17, x29 and x30 are scratch.
#[unsafe(naked)]
unsafe extern "C" fn rounds(
    source: *const u8,
    target: *mut u8,
    first: *const u64,
    end: *const u64,
) {
    core::arch::naked_asm!(
        ".macro each_row step",
        r"\step 0, 1, 2, 3, 4, {row0}",
        r"\step 5, 6, 7, 8, 9, {row1}",
        r"\step 10, 11, 12, 13, 14, {row2}",
        r"\step 19, 20, 21, 22, 23, {row3}",
        r"\step 24, 25, 26, 27, 28, {row4}",
        ".endm",
        ".macro load_row a, b, c, d, e, owed",
        r"ldp x\c, x\d, [x30, #16]",
        r"ldr x\e, [x30, #32]",
        r"ldp x\a, x\b, [x30], #40",
        r".set .Lrest, \owed",
        r".irp lane, \a, \b, \c, \d, \e",
        r".set .Lowed\lane, .Lrest & 63",
        ".set .Lrest, .Lrest >> 8",
        r"ror x\lane, x\lane, #.Lowed\lane",
        ".endr",
        ".endm",
        ".macro store_row a, b, c, d, e, owed",
        r".irp lane, \a, \b, \c, \d, \e",
        r"ror x\lane, x\lane, #(-.Lowed\lane & 63)",
        ".endr",
        r"stp x\c, x\d, [x30, #16]",
        r"str x\e, [x30, #32]",
        r"stp x\a, x\b, [x30], #40",
        ".endm",
        // `d = a op b`, which is owed what `a` is.
        ".macro lazy op, d, a, b, more=0",
        r"\op x\d, x\a, x\b, ror #((.Lowed\a - .Lowed\b - \more) & 63)",
        r".set .Lowed\d, .Lowed\a",
        ".endm",
        ".macro parity d, y0, y1, y2, y3, y4",
        r"lazy eor, \d, \y0, \y1",
        r".irp lane, \y2, \y3, \y4",
        r"lazy eor, \d, \d, \lane",
        ".endr",
        ".endm",
        ".macro settle d, a",
        r"ror x\d, x\a, #(-.Lowed\a & 63)",
        ".endm",
        ".macro pi d, a, theta",
        r"eor x\d, x\theta, x\a, ror #(-.Lowed\a & 63)",
        ".endm",
        ".macro chi a, b, c, d, e, owed",
        r"lazy bic, 15, \c, \b",
        r"lazy bic, 16, \d, \c",
        r"lazy bic, 17, \e, \d",
        r"lazy bic, 29, \a, \e",
        r"lazy bic, 30, \b, \a",
        r"lazy eor, \a, \a, 15",
        r"lazy eor, \b, \b, 16",
        r"lazy eor, \c, \c, 17",
        r"lazy eor, \d, \d, 29",
        r"lazy eor, \e, \e, 30",
        ".endm",
        ".macro saved transfer",
        r"\transfer x29, x30, [sp, #32]",
        r"\transfer x19, x20, [sp, #48]",
        r"\transfer x21, x22, [sp, #64]",
        r"\transfer x23, x24, [sp, #80]",
        r"\transfer x25, x26, [sp, #96]",
        r"\transfer x27, x28, [sp, #112]",
        ".endm",

        // The frame: the constants that are left, the target, one lane, and the caller's registers.
        "stp x2, x3, [sp, #-128]!",
        "str x1, [sp, #16]",
        "saved stp",
        "mov x30, x0",
        "each_row load_row",
        "2:",
        "parity 15, 0, 5, 10, 19, 24",
        "parity 16, 1, 6, 11, 20, 25",
        "parity 17, 2, 7, 12, 21, 26",
        "parity 29, 3, 8, 13, 22, 27",
        "parity 30, 4, 9, 14, 23, 28",
        // θ for columns 0, 2, 4, 1 and 3, into x30, x16, x29, x15 and x17. Lane 1 makes room.
        "str x1, [sp, #24]",
        ".set .Lspilled, .Lowed1",
        "lazy eor, 1, 30, 16, 1",
        "lazy eor, 16, 16, 29, 1",
        "lazy eor, 29, 29, 15, 1",
        "lazy eor, 15, 15, 17, 1",
        "lazy eor, 17, 17, 30, 1",
        "settle 30, 1",
        ".irp theta, 16, 29, 15, 17",
        r"settle \theta, \theta",
        ".endr",
        ".set .Lowed1, .Lspilled",
        // π is one cycle, so each lane moves into the register that the last one left.
        "pi 0, 0, 30",
        "pi 1, 6, 15",
        "pi 6, 9, 29",
        "pi 9, 26, 16",
        "pi 26, 14, 29",
        "pi 14, 24, 30",
        "pi 24, 2, 16",
        "pi 2, 12, 16",
        "pi 12, 13, 17",
        "pi 13, 23, 29",
        "pi 23, 27, 17",
        "pi 27, 19, 30",
        "pi 19, 4, 29",
        "pi 4, 28, 29",
        "pi 28, 25, 15",
        "pi 25, 8, 17",
        "pi 8, 20, 15",
        "pi 20, 5, 30",
        "pi 5, 3, 17",
        "pi 3, 22, 17",
        "pi 22, 21, 16",
        "pi 21, 11, 15",
        "pi 11, 7, 16",
        "pi 7, 10, 30",
        "ldr x10, [sp, #24]",
        "eor x10, x15, x10, ror #(-.Lspilled & 63)",
        "each_row chi",
        "ldp x15, x16, [sp]", // ι, on a lane that is owed nothing
        "ldr x17, [x15], #8",
        "str x15, [sp]",
        "eor x0, x0, x17",
        "cmp x15, x16",
        "b.ne 2b",
        "ldr x30, [sp, #16]",
        "each_row store_row",
        "saved ldp",
        "add sp, sp, #128",
        "ret",

        ".irp name, each_row, load_row, store_row, lazy, parity, settle, pi, chi, saved",
        r".purgem \name",
        ".endr",
        row0 = const owed(0),
        row1 = const owed(1),
        row2 = const owed(2),
        row3 = const owed(3),
        row4 = const owed(4),
    )
}
