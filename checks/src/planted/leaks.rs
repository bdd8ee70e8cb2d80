//! The planted leaks that need no assembly.

use std::hint::black_box;

#[cfg(target_arch = "aarch64")]
pub use super::aarch64_leaks::*;
#[cfg(target_arch = "x86_64")]
pub use super::x86_64_leaks::*;

pub type Secret = [u8; 16];

pub static TABLE: [u32; 256] = [0; 256];

#[inline(never)]
pub fn table_load(secret: &Secret) {
    black_box(black_box(&TABLE)[usize::from(secret[0])]);
}

/// The two addresses are neighbours, so comparing cache lines would miss it.
#[inline(never)]
pub fn table_store(secret: &Secret) {
    black_box(&mut [0_u8; 2])[usize::from(secret[0] & 1)] = 1;
}

#[inline(never)]
pub fn dividend(secret: &Secret) {
    black_box(u32::from(secret[0]) / black_box(3329));
}

#[inline(never)]
pub fn wide_remainder(secret: &Secret) {
    black_box(u128::from_le_bytes(*secret) % 0x3fff_ffff_ffff_0001);
}

/// The division is in a table's second entry, which never runs: a back end that this CPU lacks.
#[inline(never)]
pub fn division_in_table(secret: &Secret) {
    fn kernel(secret: &Secret) {
        black_box(u32::from(secret[1]) % black_box(12289));
    }
    static KERNELS: [fn(&Secret); 2] = [|_| (), kernel];
    black_box(&KERNELS)[0](secret);
}

#[inline(never)]
pub fn bytes_on_stack(secret: &Secret) {
    black_box(&mut secret.clone());
}

/// Small coefficients, which often agree between runs, under a wipe that falls short.
#[inline(never)]
pub fn noise_below_wipe(secret: &Secret) {
    let mut noise = [0_i16; 128];
    for (index, coefficient) in noise[..32].iter_mut().enumerate() {
        let bits = secret[index / 2] >> (index % 2 * 4);
        *coefficient = (bits & 3).count_ones() as i16 - (bits & 12).count_ones() as i16;
    }
    black_box(&mut noise)[32..].fill(0);
    black_box(&noise);
}

/// In a scope, as the library's are, since a change of mode could hide it.
#[inline(never)]
pub fn subnormal_product(secret: &Secret) {
    quincunx::internals::kernel::wipe::scope::<256, _>(|| {
        black_box(black_box(f64::from_bits(u64::from(secret[0]) + 1)) * 1.5);
    });
}

#[inline(never)]
pub fn freed_block(secret: &Secret) {
    black_box(secret.to_vec());
}

/// A move explains a copy of the result on the stack, but never one in the heap.
#[inline(never)]
pub fn freed_copy_of_result(secret: &Secret) -> Secret {
    freed_block(secret);
    *secret
}

/// Nor a copy of what the result only points to.
#[inline(never)]
pub fn stack_copy_of_boxed_result(secret: &Secret) -> Box<Secret> {
    let boxed = Box::new(*secret);
    bytes_on_stack(secret);
    boxed
}
