//! The leaks that are planted on x86-64 alone. Assembly keeps the compiler from repairing them.

use std::arch::asm;
use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
use std::hint::black_box;

use super::leaks::{Secret, TABLE};

/// A vector with `value` in its last lane alone, where a partial read misses it.
fn last_lane<const LANES: usize>(value: u32) -> [u32; LANES] {
    let mut lanes = [0; LANES];
    lanes[LANES - 1] = value;
    lanes
}

/// Both arms are equally long, so counting steps would miss it.
#[inline(never)]
pub fn branch(secret: &Secret) {
    // SAFETY: it changes only the flags.
    unsafe {
        asm!("test {}, 1", "jz 2f", "jmp 3f", "2:", "nop", "3:", in(reg_byte) secret[0]);
    }
}

#[inline(never)]
pub fn early_exit_comparison(secret: &Secret) {
    black_box(black_box(&secret[..]) == black_box(&[0; 16][..]));
}

#[inline(never)]
pub fn copy_length(secret: &Secret) {
    let mut destination = [0_u8; 16];
    // SAFETY: it copies 1 to 16 bytes between two arrays of 16.
    unsafe {
        asm!(
            "rep movsb",
            inout("rcx") 1 + usize::from(secret[0] & 15) => _,
            inout("rsi") secret.as_ptr() => _,
            inout("rdi") destination.as_mut_ptr() => _,
        );
    }
}

#[inline(never)]
pub fn prefetch(secret: &Secret) {
    // SAFETY: a prefetch has no effect on memory.
    unsafe { _mm_prefetch::<_MM_HINT_T0>((&raw const TABLE[usize::from(secret[0])]).cast()) };
}

#[inline(never)]
#[target_feature(enable = "avx2")]
pub fn gather(secret: &Secret) {
    let mut lanes = last_lane::<8>(secret[0].into());
    // SAFETY: every index is below 256, and `lanes` is as wide as the register.
    unsafe {
        asm!(
            "vmovdqu ymm1, [{lanes}]",
            "vpcmpeqd ymm2, ymm2, ymm2",
            "vpgatherdd ymm0, [{table} + 4 * ymm1], ymm2",
            "vmovdqu [{lanes}], ymm0",
            lanes = in(reg) &mut lanes, table = in(reg) &TABLE,
            out("ymm0") _, out("ymm1") _, out("ymm2") _,
        );
    }
}

#[inline(never)]
#[target_feature(enable = "avx2")]
pub fn masked_load(secret: &Secret) {
    let mask = last_lane::<8>(u32::from(secret[0]) << 31);
    // SAFETY: both arrays hold at least 32 bytes.
    unsafe {
        asm!(
            "vmovdqu ymm1, [{mask}]",
            "vpmaskmovd ymm0, ymm1, [{table}]",
            mask = in(reg) &mask, table = in(reg) &TABLE, out("ymm0") _, out("ymm1") _,
        );
    }
}

#[inline(never)]
#[target_feature(enable = "avx512f")]
pub fn wide_gather(secret: &Secret) {
    let indices = last_lane::<16>(secret[0].into());
    // SAFETY: every index is below 256, and `indices` is as wide as the register.
    unsafe {
        asm!(
            "vmovdqu32 zmm1, [{indices}]",
            "kxnorw k1, k1, k1",
            "vpgatherdd zmm0 {{k1}}, [{table} + 4 * zmm1]",
            indices = in(reg) &indices, table = in(reg) &TABLE,
            out("zmm0") _, out("zmm1") _, out("k1") _,
        );
    }
}

/// Bochs 2.7 rejects an index register above `zmm15`, so no planted leak has one.
#[inline(never)]
#[target_feature(enable = "avx512f")]
pub fn wide_scatter(secret: &Secret) {
    let indices = last_lane::<16>(secret[0].into());
    let mut table = TABLE;
    // SAFETY: every index is below 256, and `indices` is as wide as the register.
    unsafe {
        asm!(
            "vmovdqu32 zmm13, [{indices}]",
            "kxnorw k1, k1, k1",
            "vpscatterdd [{table} + 4 * zmm13] {{k1}}, zmm0",
            indices = in(reg) &indices, table = in(reg) &mut table, out("zmm13") _, out("k1") _,
        );
    }
}

#[inline(never)]
#[target_feature(enable = "avx512f")]
pub fn opmask_store(secret: &Secret) {
    let mut lanes = [0_u32; 16];
    // SAFETY: `lanes` is as wide as the register.
    unsafe {
        asm!(
            "kmovw k3, {mask:e}",
            "vmovdqu32 [{lanes}] {{k3}}, zmm0",
            mask = in(reg) u32::from(secret[0]), lanes = in(reg) &mut lanes, out("k3") _,
        );
    }
}

#[inline(never)]
pub fn divisor_in_memory(secret: &Secret) {
    let divisor = i32::from(secret[0]) + 1;
    // SAFETY: the divisor is positive, and the quotient fits.
    unsafe {
        asm!("idiv dword ptr [{}]", in(reg) &divisor, inout("eax") 3329 => _, inout("edx") 0 => _);
    }
}

#[inline(never)]
pub fn bytes_in_register(secret: &Secret) {
    // SAFETY: it reads the 16 bytes of `secret`.
    unsafe { asm!("movdqu xmm11, [{}]", in(reg) secret, out("xmm11") _) };
}

#[inline(never)]
#[target_feature(enable = "avx512f")]
pub fn bytes_in_upper_register(secret: &Secret) {
    // SAFETY: it reads the 16 bytes of `secret`.
    unsafe { asm!("vbroadcasti32x4 zmm29, [{}]", in(reg) secret, out("zmm29") _) };
}
