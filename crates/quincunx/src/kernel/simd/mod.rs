//! One vocabulary over the vector registers of each instruction set.
//!
//! # Safety
//!
//! The methods are safe to call but run their instruction set unchecked. That is sound because
//! this module is private to `kernel`, where `Avx2`, `Avx512` and `Neon` are named only under entry
//! points that are compiled for them. Everything generic over [`Vector`] is `#[inline(always)]`
//! and uses plain loops, not closures: code that is left out of line loses the entry point's
//! features, and each intrinsic in it becomes a call.

/// Implements methods that are one expression in intrinsics on the bare registers.
#[cfg(has_sse)]
macro_rules! lanewise {
    ($($name:ident($this:ident $(, $other:ident)* $(; $scalar:ident: $type:ty)?) = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name(self $(, $other: Self)* $(, $scalar: $type)?) -> Self {
            let $this = self.0;
            $(let $other = $other.0;)*
            // SAFETY: registers only; see the module's note on CPU features.
            Self(unsafe { $body })
        }
    )*};
}

/// [`Vector::window16`], from an intrinsic that takes its offset as a constant.
#[cfg(has_sse)]
macro_rules! byte_window {
    ($align:ident, $low:ident, $high:ident, $start:ident) => {
        match $start {
            1 => $align::<2>($high, $low),
            2 => $align::<4>($high, $low),
            3 => $align::<6>($high, $low),
            4 => $align::<8>($high, $low),
            5 => $align::<10>($high, $low),
            6 => $align::<12>($high, $low),
            7 => $align::<14>($high, $low),
            8 => $high,
            _ => unreachable!("a window starts at lane 1 to 8"),
        }
    };
}

/// In assembly, because the optimiser widens the intrinsic to 32 bits when a loop reuses an operand.
#[cfg(has_sse)]
macro_rules! high_multiply {
    ($name:ident, $instruction:literal, $feature:literal, $type:ty, $class:ident) => {
        #[inline]
        #[target_feature(enable = $feature)]
        fn $name(a: $type, b: $type) -> $type {
            let product;
            // SAFETY: registers only.
            unsafe {
                core::arch::asm!(
                    concat!($instruction, " {}, {}, {}"),
                    lateout($class) product, in($class) a, in($class) b,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            product
        }
    };
}

#[cfg(has_sse)]
mod avx2;
#[cfg(has_sse)]
mod avx2_packing;
#[cfg(has_sse)]
mod avx512;
#[cfg(has_sse)]
mod avx512_packing;
mod bit_layout;
mod lane_sets;
pub mod layers;
#[cfg(test)]
pub mod model;
#[cfg(has_neon)]
mod neon;
#[cfg(has_neon)]
mod neon_ordering;
#[cfg(has_neon)]
mod neon_packing;
#[cfg(test)]
pub mod tests;
#[cfg(has_sse)]
mod x86_ordering;

#[cfg(has_sse)]
pub use avx2::{Avx2, HalfAvx512, Ymm};
#[cfg(has_sse)]
pub use avx512::Avx512;
#[cfg(has_neon)]
pub use neon::Neon;

/// A number type: it has no padding, and every bit pattern is a value.
pub trait Plain: Copy {}
impl Plain for i8 {}
impl Plain for u8 {}
impl Plain for i16 {}
impl Plain for i32 {}
impl Plain for u16 {}
impl Plain for u32 {}
impl Plain for i64 {}
impl Plain for u64 {}
impl Plain for f64 {}

/// A vector register. A method's suffix is the width of the lanes that it works on; lanes are
/// signed unless the name says otherwise, and arithmetic wraps.
pub trait Vector: Copy + Ordering + Packing {
    /// The register's size.
    const BYTES: usize;
    /// How many such registers there are.
    const REGISTERS: usize;
    /// The number of 16-bit lanes.
    const LANES16: usize = Self::BYTES / 2;
    /// The number of 32-bit lanes.
    const LANES32: usize = Self::BYTES / 4;
    /// The number of 64-bit lanes.
    const LANES64: usize = Self::BYTES / 8;

    /// Vector number `index` of `values`.
    fn load<T: Plain>(values: &[T], index: usize) -> Self;
    /// Overwrites vector number `index` of `values`.
    fn store<T: Plain>(self, values: &mut [T], index: usize);
    fn splat16(value: i16) -> Self;
    fn splat32(value: i32) -> Self;
    fn splat64(value: u64) -> Self;
    /// The lowest lane.
    fn first64(self) -> u64;

    /// The same value, hidden from the optimiser where it would pick slower instructions.
    fn opaque(self) -> Self;

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// `self ^ b ^ c`.
    fn xor3(self, b: Self, c: Self) -> Self;
    /// `self ^ (!b & c)`.
    fn xor_and_not(self, b: Self, c: Self) -> Self;
    /// Whether any bit is set.
    fn any(self) -> bool;

    fn add16(self, other: Self) -> Self;
    fn sub16(self, other: Self) -> Self;
    fn min_unsigned16(self, other: Self) -> Self;
    fn mul_low16(self, other: Self) -> Self;
    fn mul_high16(self, other: Self) -> Self;
    /// `mul_high16`, for an operand that is not a constant and that a loop reuses.
    fn mul_high_reused16(self, other: Self) -> Self;
    fn mul_high_unsigned16(self, other: Self) -> Self;
    /// `round(self * other / 2^15)`, unless both are -2^15.
    fn mul_round16(self, other: Self) -> Self;
    /// Montgomery's `self * value / 2^16` modulo `q`, where `over_q` is `value / q` modulo 2^16 and
    /// `value` is not -2^15. The low halves of the two products cancel exactly.
    #[inline(always)]
    fn mul_montgomery16(self, value: Self, over_q: Self, q: Self) -> Self {
        self.mul_high16(value)
            .sub16(self.mul_low16(over_q).mul_high16(q))
    }
    /// Multiplies 16-bit lanes and adds each pair of products into a 32-bit lane.
    fn mul_add_pairs16(self, other: Self) -> Self;
    fn shift_left16(self, bits: u32) -> Self;
    fn shift_right_unsigned16(self, bits: u32) -> Self;
    /// The number of set bits, in lanes that are below 16.
    fn count_low_bits16(self) -> Self;

    /// In each 16 bytes, the eight lanes from number `start` of `self`'s followed by `next`'s.
    fn window16(self, next: Self, start: usize) -> Self;
    /// In each 16 bytes, byte `i` comes from byte `sources[i]`, which is below 16.
    fn pick_bytes(self, sources: Self) -> Self;
    /// `if self { a } else { b }`, in lanes that are all ones or all zeros.
    fn choose(self, a: Self, b: Self) -> Self;

    fn add32(self, other: Self) -> Self;
    /// Exchanges the halves of each lane.
    fn swap_halves32(self) -> Self;
    fn sub32(self, other: Self) -> Self;
    fn min_unsigned32(self, other: Self) -> Self;
    fn mul_low32(self, other: Self) -> Self;
    fn shift_left32(self, bits: u32) -> Self;
    fn shift_right_unsigned32(self, bits: u32) -> Self;
    /// The 64-bit products of the even lanes.
    fn mul_even32(self, other: Self) -> Self;
    fn mul_even_unsigned32(self, other: Self) -> Self;
    /// The 64-bit products of all lanes, in the back end's own order.
    #[inline(always)]
    fn mul_wide32(self, other: Self) -> [Self; 2] {
        [
            self.mul_even32(other),
            self.odd32().mul_even32(other.odd32()),
        ]
    }
    /// Montgomery's reduction of sums of [`Self::mul_wide32`], back into their lanes.
    #[inline(always)]
    fn reduce_wide32([even, odd]: [Self; 2], q: Self, q_inverse: Self) -> Self {
        // Hidden, or these become AVX-512's 64-bit multiplications, which are slow on Intel.
        let even = even.sub32(even.mul_even32(q_inverse).opaque().mul_even32(q));
        let odd = odd.sub32(odd.mul_even32(q_inverse).opaque().mul_even32(q));
        even.high_halves32(odd)
    }
    #[inline(always)]
    fn mul_high_unsigned32(self, other: Self) -> Self {
        let odd = self.odd32().mul_even_unsigned32(other.odd32());
        self.mul_even_unsigned32(other).high_halves32(odd)
    }
    /// The high half of `self * b`, less that of `c * d`, without signs.
    #[inline(always)]
    fn mul_high_difference32(self, b: Self, c: Self, d: Self) -> Self {
        let even = self.mul_even_unsigned32(b).sub32(c.mul_even_unsigned32(d));
        let odd = self.odd32().mul_even_unsigned32(b.odd32());
        even.high_halves32(odd.sub32(c.odd32().mul_even_unsigned32(d.odd32())))
    }
    /// `round(self * other / 2^31)`, unless both are -2^31. x86 has no such instruction.
    #[cfg(has_neon)]
    fn mul_round32(self, other: Self) -> Self;
    /// Copies each odd lane over the even one before it.
    fn odd32(self) -> Self;
    /// The high halves of `self`'s 64-bit lanes in the even lanes, and of `odd`'s in the odd ones.
    fn high_halves32(self, odd: Self) -> Self;
    /// The lanes of `self` and then of `other`, which are in `[0, 2^16)`, as 16-bit lanes.
    fn narrow32(self, other: Self) -> Self;

    fn add64(self, other: Self) -> Self;
    fn sub64(self, other: Self) -> Self;
    /// From `[0, 2 bound)` to `[0, bound)`, for `bound <= 2^63`.
    fn reduce_once64(self, bound: Self) -> Self;
    /// `self + 1` where `a < b`, for `a` and `b` below 2^63.
    fn increment_if_less64(self, a: Self, b: Self) -> Self;
    fn shift_left64(self, bits: u32) -> Self;
    fn shift_right_unsigned64(self, bits: u32) -> Self;
    fn rotate_left64(self, bits: u32) -> Self;
    /// Shifts each lane by the same lane of `bits`, without its sign.
    fn shift_right_each64(self, bits: Self) -> Self;
    /// The number of set bits in each byte.
    fn count_bits8(self) -> Self;
    #[inline(always)]
    fn count_bits32(self) -> Self {
        // Multiplying by 257 sums the two bytes of each half in its high one.
        let halves = self.count_bits8().mul_low16(Self::splat16(257).opaque());
        halves
            .shift_right_unsigned16(8)
            .mul_add_pairs16(Self::splat16(1))
    }
    fn count_bits64(self) -> Self;

    // On lanes that are doubles.
    fn add_real(self, other: Self) -> Self;
    fn sub_real(self, other: Self) -> Self;
    fn mul_real(self, other: Self) -> Self;

    /// Exchanges the odd blocks of `self` with the even blocks of `other`, for blocks of `bytes`
    /// bytes: `([a0 a1 a2 a3], [b0 b1 b2 b3])` becomes `([a0 b0 a2 b2], [a1 b1 a3 b3])`.
    fn transpose(self, other: Self, bytes: usize) -> (Self, Self);
    /// `([a0 a1 a2 a3], [b0 b1 b2 b3])` becomes `([a0 b0 a1 b1], [a2 b2 a3 b3])`.
    fn zip32(self, other: Self) -> (Self, Self);
    /// The inverse of [`Self::zip32`].
    fn unzip32(self, other: Self) -> (Self, Self);
}

/// Comparisons, and moves between lanes. Lane numbers are constants once inlined.
pub trait Ordering: Sized {
    /// The lesser and the greater of each pair of lanes.
    fn order_unsigned32(self, other: Self) -> (Self, Self);
    fn order64(self, other: Self) -> (Self, Self);
    /// Lane `i` comes from lane `i ^ pattern`.
    fn swap_lanes32(self, pattern: usize) -> Self;
    /// Lane `i` comes from `other` if `i & bit != 0`, for a power of two `bit`.
    fn blend_lanes32(self, other: Self, bit: usize) -> Self;
    /// `self` where `a` equals `b`, and zero elsewhere.
    fn where_equal32(self, a: Self, b: Self) -> Self;
    /// The sum of the lanes.
    fn total64(self) -> u64;
    /// Byte `i` is all ones if bit `i` is set, and zero otherwise.
    fn spread_bits8(bits: u64) -> Self;
}

/// Moves between lanes and dense storage. Bit strings are little-endian.
pub trait Packing: Sized {
    /// Vector number `index` of a string of `D`-bit fields, `D <= 14`. The vector must start
    /// inside the string; fields past its end read as zero.
    fn unpack16<const D: usize>(bytes: &[u8], index: usize) -> Self;

    /// The inverse of [`Self::unpack16`], for lanes below `2^D`. It may overwrite later fields, so
    /// a string is written in order.
    fn pack16<const D: usize>(self, bytes: &mut [u8], index: usize);

    /// [`Self::unpack16`] into 32-bit lanes, for `D <= 24`.
    fn unpack32<const D: usize>(bytes: &[u8], index: usize) -> Self;

    /// [`Self::pack16`] from 32-bit lanes, for fields of `2 * HALF` bits.
    fn pack32<const HALF: usize>(self, bytes: &mut [u8], index: usize);

    /// A set with one bit for each lane that is below `bound`, in the back end's own layout.
    fn below16(self, bound: Self) -> u32;

    /// Writes the lanes of a set from [`Self::below16`] to the front of `out`, in order. `out` has
    /// room for a whole vector. Addresses depend on the set, which must be public.
    fn compact16<T: Plain>(self, set: u32, out: &mut [T]);

    fn below32(self, bound: Self) -> u32;
    fn compact32<T: Plain>(self, set: u32, out: &mut [T]);

    /// How many lanes a public set holds.
    #[inline(always)]
    fn members(set: u32) -> usize {
        set.count_ones() as usize
    }
}

/// The elements that make up vector number `index`.
#[inline(always)]
fn span<V: Vector, T>(index: usize) -> core::ops::Range<usize> {
    let lanes = const { V::BYTES / size_of::<T>() };
    index * lanes..index * lanes + lanes
}

/// Aligns the calling kernel's frame. Otherwise its spilled vectors straddle cache lines.
#[inline(always)]
pub fn align_frame() {
    #[repr(align(64))]
    struct Line(#[allow(dead_code)] u8);
    core::hint::black_box(&core::mem::MaybeUninit::<Line>::uninit());
}
