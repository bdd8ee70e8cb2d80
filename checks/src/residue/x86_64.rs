//! Calls an operation on another stack, and saves the vector registers that it leaves.

use std::arch::asm;

use crate::probe::Operation;

/// An XSAVE area with room for the components of `VectorState::COMPONENTS`.
#[repr(align(64))]
pub struct VectorState([u8; 4096]);

impl VectorState {
    /// SSE, AVX and the three of AVX-512; the CPU ignores those that it lacks.
    const COMPONENTS: u32 = 0b1110_0110;
    const MXCSR_OFFSET: usize = 24;

    /// Zeros in every register, and the default MXCSR.
    pub fn initial() -> Self {
        let mut area = [0; 4096];
        area[Self::MXCSR_OFFSET..][..4].copy_from_slice(&0x1f80_u32.to_le_bytes());
        Self(area)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// MXCSR's sticky flag for a denormal operand.
    pub fn met_subnormal(&self) -> bool {
        self.0[Self::MXCSR_OFFSET] & 0b10 != 0
    }
}

/// Calls `operation` on the stack below `top`, with the vectors loaded from and saved to `registers`.
///
/// # Safety
/// `top` must be the aligned end of a stack that is deep enough.
pub unsafe fn call_on(top: *mut u8, registers: &mut VectorState, operation: Operation) {
    assert!(
        is_x86_feature_detected!("xsave"),
        "this check needs a CPU with XSAVE"
    );
    // SAFETY: the entry gets its own context. It cannot unwind, and it preserves `r12`, which
    // restores our stack.
    unsafe {
        asm!(
            "mov eax, {components}", "xor edx, edx", "xrstor [r13]",
            "xchg r12, rsp", "call rsi", "mov rsp, r12",
            "mov eax, {components}", "xor edx, edx", "xsave [r13]",
            components = const VectorState::COMPONENTS,
            in("rsi") operation.entry,
            in("rdi") operation.context,
            inout("r12") top => _,
            in("r13") registers,
            clobber_abi("C"),
        );
    }
}
