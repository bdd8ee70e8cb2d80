//! The CPU mode that the library works in, whatever its caller has set: IEEE's default floating
//! point, and on Arm data-independent timing.
//!
//! Every `wipe::scope` and every `Once` enters it. Other work on doubles goes through [`standard`].
//! A kernel that computes on doubles calls [`check`], so an entry point that does neither fails its
//! first test, in any mode.

/// Runs `work` in the standard mode, and then gives the caller its own back.
#[inline(always)]
pub fn standard<R>(work: impl FnOnce() -> R) -> R {
    let _caller = Caller::leave();
    in_own_frame(work)
}

/// The optimiser takes arithmetic to be independent of the mode, so it would move it past a switch.
/// It cannot move a call that has a side effect.
#[inline(never)]
pub(super) fn in_own_frame<R>(work: impl FnOnce() -> R) -> R {
    control::side_effect();
    work()
}

/// The caller's mode, which is restored on drop, even in a panic.
pub(super) struct Caller(control::Saved);

impl Caller {
    #[inline(always)]
    pub(super) fn leave() -> Self {
        #[cfg(all(debug_assertions, feature = "std"))]
        DEPTH.set(DEPTH.get() + 1);
        Self(control::enter())
    }
}

impl Drop for Caller {
    #[inline(always)]
    fn drop(&mut self) {
        control::restore(&self.0);
        #[cfg(all(debug_assertions, feature = "std"))]
        DEPTH.set(DEPTH.get() - 1);
    }
}

#[cfg(all(debug_assertions, feature = "std"))]
std::thread_local! {
    static DEPTH: core::cell::Cell<usize> = const { core::cell::Cell::new(EXEMPT) };
}

/// The unit tests and the checks run bare kernels.
#[cfg(all(debug_assertions, feature = "std"))]
const EXEMPT: usize = cfg!(any(test, quincunx_internals)) as usize;

/// In a debug build, panics unless this thread has entered the standard mode.
#[inline(always)]
pub fn check() {
    #[cfg(all(debug_assertions, feature = "std"))]
    assert!(
        DEPTH.get() > 0,
        "doubles are computed outside `wipe::scope` and `mode::standard`"
    );
    #[cfg(not(any(has_sse, all(target_arch = "x86", target_feature = "sse2"), has_neon)))]
    control::assert_rounds_to_nearest();
}

#[cfg(any(has_sse, all(target_arch = "x86", target_feature = "sse2")))]
mod control {
    use core::arch::asm;

    /// MXCSR: round to nearest, keep subnormals, and trap on nothing.
    const STANDARD: u32 = 0x1f80;
    /// Its sticky flags, which change no result.
    const FLAGS: u32 = 0x3f;

    pub type Saved = u32;

    /// A write stalls the pipeline, so a caller in the standard mode pays only for one read.
    #[inline(always)]
    pub fn enter() -> Saved {
        let mut saved = 0;
        // SAFETY: it writes the four bytes of `saved`.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut saved, options(nostack, preserves_flags)) };
        if saved & !FLAGS != STANDARD {
            write(STANDARD);
        }
        saved
    }

    #[inline(always)]
    pub fn restore(&saved: &Saved) {
        if saved & !FLAGS != STANDARD {
            write(saved);
        }
    }

    #[cold]
    pub fn write(value: u32) {
        // SAFETY: the value is the mode that Rust assumes, or the one that the caller had.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const value, options(nostack)) };
    }

    #[inline(always)]
    pub fn side_effect() {
        // SAFETY: the assembly is empty.
        unsafe { asm!("", options(nomem, nostack, preserves_flags)) };
    }
}

#[cfg(has_neon)]
mod control {
    use core::arch::asm;

    /// The bits of FPCR that stay as they are; the standard mode has all others clear. Arm flags a
    /// subnormal only while it flushes them, so the residue check needs that bit.
    const KEPT: u64 = if cfg!(quincunx_internals) { 1 << 24 } else { 0 };
    const DIT: u64 = 1 << 24;

    pub struct Saved {
        fpcr: u64,
        has_set_dit: bool,
    }

    #[inline(always)]
    pub fn enter() -> Saved {
        let fpcr: u64;
        // SAFETY: registers only.
        unsafe { asm!("mrs {}, fpcr", out(reg) fpcr, options(nomem, nostack, preserves_flags)) };
        if fpcr & !KEPT != 0 {
            write(fpcr & KEPT);
        }
        let has_set_dit = dit() == Some(false);
        if has_set_dit {
            // SAFETY: the CPU has this register, DIT, which changes no result.
            unsafe { asm!("msr s3_3_c4_c2_5, {}", in(reg) DIT, options(nostack, preserves_flags)) };
        }
        Saved { fpcr, has_set_dit }
    }

    #[inline(always)]
    pub fn restore(saved: &Saved) {
        if saved.has_set_dit {
            // SAFETY: as in `enter`.
            unsafe { asm!("msr s3_3_c4_c2_5, xzr", options(nostack, preserves_flags)) };
        }
        if saved.fpcr & !KEPT != 0 {
            write(saved.fpcr);
        }
    }

    /// `PSTATE.DIT`, if the CPU has it.
    #[inline(always)]
    pub fn dit() -> Option<bool> {
        crate::kernel::cpu::has_dit().then(|| {
            let bits: u64;
            // SAFETY: the register has just been detected. Its number needs no assembler feature.
            unsafe {
                asm!("mrs {}, s3_3_c4_c2_5", out(reg) bits, options(nomem, nostack, preserves_flags));
            }
            bits & DIT != 0
        })
    }

    #[cold]
    pub fn write(value: u64) {
        // SAFETY: the value is the mode that Rust assumes, or the one that the caller had.
        unsafe { asm!("msr fpcr, {}", in(reg) value, options(nostack)) };
    }

    #[inline(always)]
    pub fn side_effect() {
        // SAFETY: the assembly is empty.
        unsafe { asm!("", options(nomem, nostack, preserves_flags)) };
    }
}

/// WebAssembly and software floats have one mode. On any other CPU a wrong one is only detected.
#[cfg(not(any(has_sse, all(target_arch = "x86", target_feature = "sse2"), has_neon)))]
mod control {
    pub struct Saved;

    pub fn enter() -> Saved {
        Saved
    }

    pub fn restore(_: &Saved) {}

    pub fn side_effect() {}

    pub fn assert_rounds_to_nearest() {
        let (one, tiny) = core::hint::black_box((1.0, f64::EPSILON / 8.0));
        assert!(
            one + tiny == one - tiny,
            "the floating-point rounding mode must be to nearest on this CPU"
        );
    }
}

/// Runs `work` as a caller who rounds upward would.
#[cfg(all(test, has_vectors, feature = "ibe"))]
pub fn rounding_upward<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(has_sse)]
    let [upward, nearest] = [0x5f80, 0x1f80];
    #[cfg(has_neon)]
    let [upward, nearest] = [1 << 22, 0];
    control::write(upward);
    let result = in_own_frame(work);
    control::write(nearest);
    result
}

#[cfg(test)]
mod tests {
    #[cfg(all(debug_assertions, feature = "std", feature = "falcon"))]
    #[test]
    fn an_entry_point_that_forgets_the_mode_is_caught() {
        use crate::kernel::{falcon, reals, residues, wipe::scope};
        let entry_points: [fn(); 3] = [
            || reals::Kernels::selected().apply_signs(&mut [], &[], &[]),
            || falcon::Kernels::selected().divide(&mut [], &[]),
            || _ = residues::Kernels::selected().shape(residues::Width::Bits52),
        ];
        super::DEPTH.set(0);
        for call in entry_points {
            super::standard(call);
            scope::<0, _>(call);
            assert!(std::panic::catch_unwind(call).is_err());
        }
        super::DEPTH.set(super::EXEMPT);
    }

    #[cfg(has_neon)]
    #[test]
    fn a_scope_sets_dit_and_clears_it_afterwards() {
        use super::control::dit;
        use crate::kernel::wipe::scope;
        if dit().is_none() {
            return std::println!("SKIPPED: this CPU has no PSTATE.DIT");
        }
        let inside = scope::<0, _>(|| [dit(), scope::<0, _>(dit), dit()]);
        assert_eq!((inside, dit()), ([Some(true); 3], Some(false)));
    }
}
