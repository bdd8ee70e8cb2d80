//! The leaks that are planted on aarch64 alone. Assembly keeps the compiler from repairing them.

use std::arch::asm;
use std::hint::black_box;

use super::leaks::{Secret, TABLE};

/// Both arms are equally long, so counting steps would miss it.
#[inline(never)]
pub fn branch(secret: &Secret) {
    // SAFETY: it changes nothing.
    unsafe {
        asm!("tbz {:w}, 0, 2f", "nop", "b 3f", "2:", "nop", "b 3f", "3:", in(reg) u32::from(secret[0]));
    }
}

/// The C library compares 16 bytes without a branch, so this takes more.
#[inline(never)]
pub fn early_exit_comparison(secret: &Secret) {
    black_box(black_box([*secret; 4].as_flattened()) == black_box(&[0; 64][..]));
}

#[inline(never)]
pub fn prefetch(secret: &Secret) {
    // SAFETY: a prefetch has no effect on memory.
    unsafe { asm!("prfm pldl1keep, [{}]", in(reg) &TABLE[usize::from(secret[0])]) };
}

#[inline(never)]
pub fn indexed_prefetch(secret: &Secret) {
    // SAFETY: a prefetch has no effect on memory.
    unsafe { asm!("prfm pldl1keep, [{}, {}]", in(reg) &TABLE, in(reg) usize::from(secret[0])) };
}

#[inline(never)]
pub fn zeroed_line(secret: &Secret) {
    /// The architecture's longest line.
    #[repr(align(2048))]
    struct Line([u8; 2048]);
    let mut lines = [Line([0; _]), Line([0; _])];
    // SAFETY: it zeroes at most one `Line`.
    unsafe { asm!("dc zva, {}", in(reg) &raw mut lines[usize::from(secret[0] & 1)].0) };
}

#[inline(never)]
pub fn vector_load(secret: &Secret) {
    let mut lanes = [0_u32; 4];
    // SAFETY: it reads 32 bytes from the first half of the table, and writes the 16 of `lanes`.
    unsafe {
        asm!(
            "ld2 {{v0.8h, v1.8h}}, [{row}]",
            "str q0, [{lanes}]",
            row = in(reg) TABLE[usize::from(secret[0] & 127)..].as_ptr(),
            lanes = in(reg) &mut lanes, out("v0") _, out("v1") _,
        );
    }
}

#[inline(never)]
pub fn divisor(secret: &Secret) {
    // SAFETY: it writes only its output.
    unsafe { asm!("sdiv {0}, {0}, {1}", inout(reg) 3329_i64 => _, in(reg) i64::from(secret[0])) };
}

/// Plants an SVE leak. Its instructions find the secret's first byte in the last 32-bit lane of
/// `z1`, where a partial read misses it, and zeros in the other lanes. `p0` is all true, `p1` is
/// all true but for that lane if the byte is odd, and `x0` points to 1,024 bytes of scratch.
macro_rules! sve_leak {
    ($name:ident, $($instruction:literal),+) => {
        #[inline(never)]
        #[target_feature(enable = "sve")]
        pub fn $name(secret: &Secret) {
            let mut scratch = TABLE;
            // SAFETY: a gather's indices are below 256, and four vectors are at most 1,024 bytes.
            unsafe {
                asm!(
                    "ptrue p0.s",
                    "mov z1.s, 0", "insr z1.s, w1", "rev z1.s, z1.s",
                    "mov z2.d, z1.d", "and z2.s, z2.s, 1", "cmpeq p1.s, p0/z, z2.s, 0",
                    $($instruction,)+
                    inout("x0") &raw mut scratch => _, inout("x1") u64::from(secret[0]) => _,
                    out("v0") _, out("v1") _, out("v2") _, out("v4") _, out("v5") _, out("v6") _,
                    out("v7") _, out("p0") _, out("p1") _,
                );
            }
        }
    };
}

sve_leak!(gather, "ld1w z0.s, p0/z, [x0, z1.s, uxtw 2]");
sve_leak!(scatter, "st1w z0.s, p0, [x0, z1.s, uxtw 2]");
sve_leak!(predicated_load, "ld1w z0.s, p1/z, [x0]");
sve_leak!(predicated_store, "st1w z0.s, p1, [x0]");
sve_leak!(interleaved_load, "ld4w {{z4.s - z7.s}}, p1/z, [x0]");
sve_leak!(interleaved_store, "st4w {{z4.s - z7.s}}, p1, [x0]");
sve_leak!(
    replicated_load,
    "and x1, x1, 255",
    "ld1rqb z0.b, p0/z, [x0, x1]"
);
sve_leak!(whole_vector_load, "add x0, x0, w1, uxtb", "ldr z0, [x0]");
sve_leak!(vector_division, "udiv z1.s, p0/m, z1.s, z2.s");

#[inline(never)]
pub fn bytes_in_register(secret: &Secret) {
    // SAFETY: it reads the 16 bytes of `secret`.
    unsafe { asm!("ldr q27, [{}]", in(reg) secret, out("v27") _) };
}

/// Only the last 128 bits of the vector hold the secret.
#[inline(never)]
#[target_feature(enable = "sve")]
pub fn bytes_in_upper_register(secret: &Secret) {
    // SAFETY: it reads the 16 bytes of `secret`.
    unsafe { asm!("ldr q29, [{}]", "rev z29.b, z29.b", in(reg) secret, out("v29") _) };
}
