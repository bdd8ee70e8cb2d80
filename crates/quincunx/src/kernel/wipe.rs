//! Erasing secrets from memory, the stack and the vector registers.

use super::mode;
use core::marker::PhantomData;
use core::mem::MaybeUninit;

/// Zeroes `values` with writes that the optimiser cannot drop.
///
/// One `memset` and a barrier: a volatile write per byte would cost as much as the arithmetic.
#[inline]
pub fn wipe<T: Copy + Default>(values: &mut [T]) {
    values.fill(T::default());
    keep_writes(values.as_mut_ptr().cast());
}

/// Zeros that fill a structure up to its alignment. The compiler's own padding keeps whatever the
/// stack held when the value was made, and a move carries that along, where no `Drop` wipes it.
#[cfg(feature = "ml-kem")]
#[derive(Clone, PartialEq, Eq)]
pub struct Padding<const N: usize>([u8; N]);

#[cfg(feature = "ml-kem")]
impl<const N: usize> Padding<N> {
    pub const ZERO: Self = Self([0; N]);
}

/// Runs `work` in the [standard mode](mode), then erases the vector registers and `DEPTH` bytes of
/// the stack that it ran on.
///
/// That catches spills and moved values too, which wiping variable by variable would miss. The
/// residue check in `checks/` fails if a depth is too small.
#[inline(always)]
pub fn scope<const DEPTH: usize, R>(work: impl FnOnce() -> R) -> R {
    scope_over::<[u8; DEPTH], R>(work)
}

/// [`scope`], to the depth of an `Area`.
#[inline(always)]
pub fn scope_over<Area, R>(work: impl FnOnce() -> R) -> R {
    /// Wipes after the result has reached the caller, so that this frame never holds a copy.
    struct Exit<Area>(PhantomData<Area>);

    impl<Area> Drop for Exit<Area> {
        #[inline(always)]
        fn drop(&mut self) {
            // Registers go first: a later call could save them to the stack.
            wipe_registers();
            wipe_stack::<Area>();
        }
    }

    let _caller = mode::Caller::leave();
    let _exit = Exit::<Area>(PhantomData);
    mode::in_own_frame(work)
}

#[inline(never)]
fn wipe_stack<Area>() {
    let mut area = MaybeUninit::<Area>::uninit();
    // SAFETY: the write covers exactly `area`, which is never read.
    unsafe { area.as_mut_ptr().write_bytes(0, 1) };
    keep_writes(area.as_mut_ptr().cast());
}

/// Makes the optimiser assume that the memory behind `pointer` is read.
#[inline(always)]
pub(super) fn keep_writes(pointer: *mut u8) {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    // SAFETY: the assembly is empty.
    unsafe {
        core::arch::asm!("/* {} */", in(reg) pointer, options(nostack, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    core::hint::black_box(pointer);
}

#[cfg(has_sse)]
#[inline(never)]
fn wipe_registers() {
    use super::cpu::{has_upper_registers, has_wide_registers};
    use core::arch::asm;
    // SAFETY: each arm runs only instructions that the CPU has, and writes only vector and mask
    // registers, all of which `clobber_abi` declares.
    unsafe {
        if has_wide_registers() {
            asm!("vzeroall", clobber_abi("sysv64"), options(nomem, nostack));
        } else {
            asm!(
                ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15",
                r"xorps xmm\n, xmm\n",
                ".endr",
                clobber_abi("sysv64"),
                options(nomem, nostack),
            );
        }
        // The C library's `memcpy` uses these on any back end.
        if has_upper_registers() {
            asm!(
                ".irp n, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
                r"vpxord xmm\n, xmm\n, xmm\n",
                ".endr",
                ".irp n, 0,1,2,3,4,5,6,7",
                r"kxorw k\n, k\n, k\n",
                ".endr",
                clobber_abi("sysv64"),
                options(nomem, nostack),
            );
        }
    }
}

/// A write to a NEON register also zeroes the rest of the scalable register that it is part of.
#[cfg(has_neon)]
#[inline(never)]
fn wipe_registers() {
    // SAFETY: it writes only vector registers, all of which `clobber_abi` declares. The low halves
    // of v8 to v15 belong to the caller, and are written back as they are.
    unsafe {
        core::arch::asm!(
            ".irp n, 0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
            r"movi v\n\().2d, #0",
            ".endr",
            ".irp n, 8,9,10,11,12,13,14,15",
            r"fmov d\n, d\n",
            ".endr",
            clobber_abi("C"),
            options(nomem, nostack),
        );
    }
}

/// No register is wiped on other architectures.
#[cfg(not(any(has_neon, has_sse)))]
fn wipe_registers() {}
