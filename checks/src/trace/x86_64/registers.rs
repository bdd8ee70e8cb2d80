//! The interrupted code's registers, in a signal frame.

use std::arch::x86_64::__cpuid_count;
use std::hash::Hasher;
use std::sync::LazyLock;

use iced_x86::{ConditionCode, Register};

const TRAP_FLAG: i64 = 1 << 8;

// XSAVE state components (Intel SDM, volume 1, chapter 13).
const XMM: usize = 1;
const YMM_HIGH: usize = 2;
const OPMASK: usize = 5;
const ZMM_HIGH: usize = 6;
const ZMM_16_TO_31: usize = 7;
const XMM_OFFSET: usize = 160;
const XSTATE_BV_OFFSET: usize = 512;

/// Where each component starts. Intel and AMD differ, so CPUID leaf 13 is asked.
static OFFSETS: LazyLock<[usize; 8]> = LazyLock::new(|| {
    std::array::from_fn(|component| match component {
        XMM => XMM_OFFSET,
        // SAFETY: every x86-64 CPU has CPUID; newer compilers know it.
        #[allow(unused_unsafe)]
        _ => unsafe { __cpuid_count(13, component as u32).ebx as usize },
    })
});

/// Linux's slots for the general registers, in the order of their encoding.
const SLOTS: [i32; 16] = {
    use libc::*;
    [
        REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP, REG_RSI, REG_RDI, REG_R8, REG_R9,
        REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15,
    ]
};

pub struct Registers<'a>(&'a mut libc::mcontext_t);

impl Registers<'_> {
    /// # Safety
    /// `context` must be that of a signal which is being handled for as long as the result lives.
    pub unsafe fn of_signal(context: *mut libc::ucontext_t) -> Self {
        // SAFETY: the caller's promise.
        Self(unsafe { &mut (*context).uc_mcontext })
    }

    pub fn next_instruction(&self) -> u64 {
        self.0.gregs[libc::REG_RIP as usize] as u64
    }

    /// Has the code resume at `address`, and with `single_step` trap after one instruction.
    pub fn resume_at(&mut self, address: u64, single_step: bool) {
        self.0.gregs[libc::REG_RIP as usize] = address as i64;
        let flags = &mut self.0.gregs[libc::REG_EFL as usize];
        *flags = if single_step {
            *flags | TRAP_FLAG
        } else {
            *flags & !TRAP_FLAG
        };
    }

    /// Whether a jump on `condition` would be taken.
    pub fn satisfy(&self, condition: ConditionCode) -> bool {
        let [carry, parity, zero, sign, overflow] =
            [0, 2, 6, 7, 11].map(|bit| self.0.gregs[libc::REG_EFL as usize] >> bit & 1 == 1);
        match condition {
            ConditionCode::None => true,
            ConditionCode::o => overflow,
            ConditionCode::no => !overflow,
            ConditionCode::b => carry,
            ConditionCode::ae => !carry,
            ConditionCode::e => zero,
            ConditionCode::ne => !zero,
            ConditionCode::be => carry || zero,
            ConditionCode::a => !carry && !zero,
            ConditionCode::s => sign,
            ConditionCode::ns => !sign,
            ConditionCode::p => parity,
            ConditionCode::np => !parity,
            ConditionCode::l => sign != overflow,
            ConditionCode::ge => sign == overflow,
            ConditionCode::le => zero || sign != overflow,
            ConditionCode::g => !zero && sign == overflow,
        }
    }

    /// The value of a general register of any width.
    pub fn general(&self, register: Register) -> u64 {
        let whole = self.0.gregs[SLOTS[register.full_register().number()] as usize] as u64;
        let is_high_byte = (Register::AH..=Register::BH).contains(&register);
        let value = if is_high_byte { whole >> 8 } else { whole };
        value & (u64::MAX >> (64 - 8 * register.size()))
    }

    /// Feeds `hasher` the value of a general, mask or vector register.
    pub fn hash(&self, register: Register, hasher: &mut impl Hasher) {
        if register.is_gpr() {
            return hasher.write_u64(self.general(register));
        }
        let (number, size) = (register.number(), register.size());
        if register.is_k() {
            return hasher.write(self.saved(OPMASK, 8 * number, 8));
        }
        assert!(register.is_vector_register(), "cannot read {register:?}");
        if number >= 16 {
            return hasher.write(self.saved(ZMM_16_TO_31, 64 * (number - 16), size));
        }
        hasher.write(self.saved(XMM, 16 * number, 16));
        if size >= 32 {
            hasher.write(self.saved(YMM_HIGH, 16 * number, 16));
        }
        if size == 64 {
            hasher.write(self.saved(ZMM_HIGH, 32 * number, 32));
        }
    }

    fn saved(&self, component: usize, offset: usize, len: usize) -> &[u8] {
        let area = self.0.fpregs.cast::<u8>();
        // SAFETY: only AVX instructions lead here, and with AVX Linux saves a standard XSAVE area.
        // The header says which components it holds; the others are all zeros.
        unsafe {
            if area.add(XSTATE_BV_OFFSET).cast::<u64>().read() >> component & 1 == 0 {
                return &[0; 64][..len];
            }
            std::slice::from_raw_parts(area.add(OFFSETS[component] + offset), len)
        }
    }
}
