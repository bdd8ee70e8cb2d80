//! Erasing secrets from memory, the stack and the vector registers.

use super::mode;
use core::mem::MaybeUninit;
#[cfg(feature = "alloc")]
use {crate::Error, alloc::vec::Vec};

/// Zeroes `values` with writes that the optimiser cannot drop.
///
/// One `memset` and a barrier: a volatile write per byte would cost as much as the arithmetic.
#[inline]
pub fn wipe<T: Copy + Default>(values: &mut [T]) {
    values.fill(T::default());
    keep_writes(values.as_mut_ptr().cast());
}

/// `results`, without what the room beside each error holds: a copy of a whole `Result` can bring an
/// earlier item's secret there, and dropping an error wipes nothing. This runs after the scope.
#[cfg(feature = "alloc")]
#[inline(never)]
pub fn around_errors<T>(mut results: Vec<Result<T, Error>>) -> Vec<Result<T, Error>> {
    const { assert!(!core::mem::needs_drop::<Error>()) };
    for result in &mut results {
        if let Err(error) = result {
            let (error, slot) = (error.rebuilt(), core::ptr::from_mut(result));
            // SAFETY: the slot is valid again at once. Its old error has nothing to drop.
            unsafe {
                slot.write_bytes(0, 1);
                keep_writes(slot.cast());
                slot.write(Err(error));
            }
        }
    }
    results
}

/// Runs `work` in the [standard mode](mode), then erases the vector registers and `DEPTH` bytes of
/// the stack that it ran on.
///
/// That catches spills and moved values too, which wiping variable by variable would miss. The
/// residue check in `checks/` fails if a depth is too small.
#[inline(always)]
pub fn scope<const DEPTH: usize, R>(work: impl FnOnce() -> R) -> R {
    wiping(wipe_stack::<DEPTH>, work)
}

/// [`scope`], for generic code, which cannot give a constant as an argument. The depth is rounded up
/// to whole KiB, and is below 160 of them. A constant one leaves a direct call.
#[inline(always)]
pub fn scope_of<R>(depth: usize, work: impl FnOnce() -> R) -> R {
    macro_rules! wipes {
        ($($tens:literal)*) => { [$(wipes!(@$tens 0 1 2 3 4 5 6 7 8 9)),*] };
        (@$tens:literal $($ones:literal)*) => { [$(wipe_stack::<{ (10 * $tens + $ones) << 10 }>),*] };
    }
    const WIPES: [[fn(); 10]; 16] = wipes!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    wiping(WIPES.as_flattened()[depth.div_ceil(1 << 10)], work)
}

#[inline(always)]
fn wiping<R>(wipe_stack: fn(), work: impl FnOnce() -> R) -> R {
    /// Wipes after the result has reached the caller, so that this frame never holds a copy.
    struct Exit(fn());

    impl Drop for Exit {
        #[inline(always)]
        fn drop(&mut self) {
            // Registers go first: a later call could save them to the stack.
            wipe_registers();
            self.0();
        }
    }

    let _caller = mode::Caller::leave();
    let _exit = Exit(wipe_stack);
    mode::in_own_frame(work)
}

#[inline(never)]
fn wipe_stack<const DEPTH: usize>() {
    let mut area = MaybeUninit::<[u8; DEPTH]>::uninit();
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
