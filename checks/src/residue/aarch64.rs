//! Calls an operation on another stack, and saves the vector registers that it leaves.

use std::arch::{asm, is_aarch64_feature_detected};

use crate::probe::Operation;

/// FPCR's bit that flushes subnormals to zero. Arm flags a subnormal operand only while it is set.
const FLUSH_TO_ZERO: u64 = 1 << 24;
/// FPSR's sticky flags for a flushed operand, and for a flushed result, which could have become one.
const FLUSHED: u64 = 1 << 7 | 1 << 3;

#[repr(C, align(16))]
pub struct VectorState {
    /// 32 vectors, then with SVE 16 predicates, with room for 2,048 bits.
    registers: [u8; 32 * 256 + 16 * 32],
    status: u64,
}

impl VectorState {
    pub fn initial() -> Self {
        Self {
            registers: [0; _],
            status: 0,
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.registers
    }

    pub fn met_subnormal(&self) -> bool {
        self.status & FLUSHED != 0
    }
}

macro_rules! for_each_vector {
    ($instruction:literal) => {
        concat!(
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,",
            "16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n",
            $instruction,
            "\n.endr"
        )
    };
}

/// Calls `operation` on the stack below `top`, with zeroed vectors, and saves them to `state`.
///
/// # Safety
/// `top` must be the aligned end of a stack that is deep enough.
pub unsafe fn call_on(top: *mut u8, state: &mut VectorState, operation: Operation) {
    // SAFETY: the entry gets its own context. It cannot unwind, and it preserves `x20` to `x24`,
    // which restore our stack and FPCR. SVE instructions run only if the CPU has them.
    unsafe {
        asm!(
            ".arch_extension sve",
            // A write to a NEON register clears the rest of its SVE vector.
            for_each_vector!(r"movi v\n\().2d, 0"),
            "cbz x22, 2f",
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15", r"pfalse p\n\().b", ".endr",
            "2:",
            "mrs x23, fpcr", "orr x9, x23, {flush}", "msr fpcr, x9", "msr fpsr, xzr",
            "mov x24, sp", "mov sp, x20", "blr x1", "mov sp, x24",
            "mrs x20, fpsr", "msr fpcr, x23",
            for_each_vector!(r"str q\n, [x21, 16 * \n]"),
            "cbz x22, 3f",
            for_each_vector!(r"str z\n, [x21, \n, mul vl]"),
            "add x9, x21, 32 * 256",
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15", r"str p\n, [x9, \n, mul vl]", ".endr",
            "3:",
            flush = const FLUSH_TO_ZERO,
            in("x0") operation.context,
            in("x1") operation.entry,
            inout("x20") top.expose_provenance() as u64 => state.status,
            in("x21") &raw mut state.registers,
            in("x22") u64::from(is_aarch64_feature_detected!("sve")),
            out("x23") _,
            out("x24") _,
            // The operation saves these in pairs, and the subject's own set-up may have left its secret there.
            inout("x25") 0u64 => _,
            inout("x26") 0u64 => _,
            inout("x27") 0u64 => _,
            inout("x28") 0u64 => _,
            clobber_abi("C"),
        );
    }
}
