//! Kernels for Arm's scalable vectors, in assembly: Rust has no intrinsics for them.
//!
//! One copy serves every vector length, and uses no SVE2. No table and no order of coefficients
//! depends on the length, so threads at different lengths can share any value.
//!
//! # Safety
//!
//! Every function here needs a CPU with SVE. Only the `sve` back end's tables lead to them. They
//! follow the C calling convention, and touch neither the stack nor a register that it preserves.

use super::modular::{bit_reverse, centred, power};

/// Declares functions whose bodies are each one macro of the `.s` files.
macro_rules! assembled {
    ($($(#[$doc:meta])* fn $name:ident $arguments:tt $(-> $result:ty)? = $body:literal;)*) => {$(
        $(#[$doc])*
        #[unsafe(naked)]
        #[allow(clippy::missing_safety_doc)] // see the module's
        pub unsafe extern "C" fn $name $arguments $(-> $result)? {
            core::arch::naked_asm!(
                ".arch_extension sve",
                include_str!("arithmetic.s"),
                include_str!("ntt.s"),
                include_str!("lanewise.s"),
                $body,
                // Functions, and crates too, may share an assembler, which takes each macro once.
                "forget_arithmetic",
                "forget_ntt",
                "forget_lanewise",
                options(raw),
            )
        }
    )*};
}

macro_rules! transforms {
    ($($name:ident: $lane:ty = $body:literal;)*) => {
        assembled! {$(
            /// Transforms the `n` coefficients at `input` into `out`, which may be the same. `n` is a
            /// power of two from 32 up for `word`, and 256 for the others.
            /// `twiddles` has `n / 2` factors for each layer, and `scratch` room for `n` coefficients.
            fn $name(out: *mut $lane, input: *const $lane, twiddles: *const Factor<$lane>, n: usize,
                     q: $lane, value: $lane, ratio: $lane, scratch: *mut $lane) = $body;
        )*}
    };
}

transforms! {
    word_forward: u16 = "transform forward, word, h, h, 1, 1";
    word_inverse: u16 = "transform inverse, word, h, h, 1, 1";
    kem_forward: i16 = "transform forward, kem, h, h, 1, 0";
    kem_inverse: i16 = "transform inverse, kem, h, h, 1, 0";
    dsa_forward: i32 = "transform forward, dsa, s, w, 2, 1";
    dsa_inverse: i32 = "transform inverse, dsa, s, w, 2, 1";
}

macro_rules! products {
    ($($(#[$doc:meta])* $name:ident: $lane:ty = $body:literal;)*) => {
        assembled! {$(
            $(#[$doc])*
            fn $name(out: *mut $lane, a: *const $lane, b: *const $lane, count: usize,
                     q: $lane, value: $lane, ratio: $lane, q_inverse: $lane) = $body;
        )*}
    };
}

products! {
    /// `out = a b`, for `count` residues. The factor is 2^16.
    word_multiply: u16 = "word_products 0";
    /// `out += a b`, likewise.
    word_add_product: u16 = "word_products 1";
    /// The inner product of `count` polynomials with as many of ML-KEM's `Factor`s.
    kem_inner_product: i16 = "kem_products 0";
    /// Adds that, times the factor.
    kem_add_inner_product: i16 = "kem_products 1";
}

assembled! {
    /// Writes the first 256 of the 12-bit `candidates` that are below q, and counts all that are.
    fn kem_sample(out: *mut i16, stream: *const u8, bytes: usize, candidates: usize, q: i32) -> usize = "rejection 3, 0xfff, h, 1";
    /// The same, for 23 bits of every 24.
    fn dsa_sample(out: *mut i32, stream: *const u8, bytes: usize, candidates: usize, q: i32) -> usize = "rejection 6, 0x7fffff, w, 2";
}

/// A constant, and its ratio to q, for Shoup's product.
pub type Factor<T> = [T; 2];

/// The group of butterfly `j` in the layer that has `2^depth` groups. The widest layer is group 1.
pub const fn group(depth: usize, j: usize) -> usize {
    (1 << depth) + (j & ((1 << depth) - 1))
}

/// `c` centred, and `round(c 2^bits / q)`.
pub const fn signed_factor(c: i64, q: i64, bits: u32) -> Factor<i32> {
    let value = centred(c, q);
    [value as i32, ((value << bits) + q / 2).div_euclid(q) as i32]
}

/// The twiddle of each group, or its inverse, where `root` has the order `2 N`.
pub const fn zetas<const N: usize>(root: i64, q: i64, is_inverse: bool) -> [i64; N] {
    table!(i => {
        let exponent = bit_reverse(i, N.ilog2());
        power(root, if is_inverse { 2 * N - exponent } else { exponent }, q)
    })
}
