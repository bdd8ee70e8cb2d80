//! [`Vector`] on a pair of NEON registers, which gives every kernel the shape that it has on AVX2.

use super::{Plain, Vector, span};
use core::arch::aarch64::*;

/// Two 128-bit registers: the low lanes, and then the high ones.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Neon(
    pub(in crate::kernel) uint8x16_t,
    pub(in crate::kernel) uint8x16_t,
);

/// A register, seen as lanes of one type.
pub trait Register: Copy {}
impl Register for uint8x16_t {}
impl Register for int16x8_t {}
impl Register for uint16x8_t {}
impl Register for int32x4_t {}
impl Register for uint32x4_t {}
impl Register for int64x2_t {}
impl Register for uint64x2_t {}
impl Register for float64x2_t {}

/// The same bits as other lanes.
#[inline(always)]
pub fn cast<A: Register, B: Register>(register: A) -> B {
    // SAFETY: every `Register` is 16 plain bytes.
    unsafe { core::mem::transmute_copy(&register) }
}

/// Evaluates intrinsics on each register of some pairs, seen as whichever lanes they take.
macro_rules! on_both {
    ($($pair:ident),* => $body:expr) => {
        // SAFETY: registers only.
        unsafe {
            Neon(
                { $(let $pair = cast($pair.0);)* cast($body) },
                { $(let $pair = cast($pair.1);)* cast($body) },
            )
        }
    };
}
pub(in crate::kernel) use on_both;

/// Implements methods that do the same to both registers.
macro_rules! lanewise {
    ($($name:ident($this:ident $(, $other:ident)* $(; $scalar:ident: $type:ty)?) = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name(self $(, $other: Self)* $(, $scalar: $type)?) -> Self {
            let $this = self;
            on_both!($this $(, $other)* => $body)
        }
    )*};
}

impl Neon {
    #[inline(always)]
    pub(in crate::kernel) fn of<R: Register>(low: R, high: R) -> Self {
        Self(cast(low), cast(high))
    }
}

impl Vector for Neon {
    const BYTES: usize = 32;
    const REGISTERS: usize = 16;

    #[inline(always)]
    fn load<T: Plain>(values: &[T], index: usize) -> Self {
        let start = values[span::<Self, T>(index)].as_ptr().cast::<uint8x16_t>();
        // SAFETY: the slice is two registers long.
        unsafe { Self(start.read_unaligned(), start.add(1).read_unaligned()) }
    }

    #[inline(always)]
    fn store<T: Plain>(self, values: &mut [T], index: usize) {
        let start = values[span::<Self, T>(index)]
            .as_mut_ptr()
            .cast::<uint8x16_t>();
        // SAFETY: the slice is two registers long, and any bits are a valid `T`.
        unsafe {
            start.write_unaligned(self.0);
            start.add(1).write_unaligned(self.1);
        }
    }

    #[inline(always)]
    fn splat16(value: i16) -> Self {
        on_both!(=> vdupq_n_s16(value))
    }

    #[inline(always)]
    fn splat32(value: i32) -> Self {
        on_both!(=> vdupq_n_s32(value))
    }

    #[inline(always)]
    fn splat64(value: u64) -> Self {
        on_both!(=> vdupq_n_u64(value))
    }

    #[inline(always)]
    fn first64(self) -> u64 {
        // SAFETY: registers only.
        unsafe { vgetq_lane_u64::<0>(cast(self.0)) }
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: registers only.
        unsafe { vmaxvq_u32(cast(vorrq_u8(self.0, self.1))) != 0 }
    }

    lanewise! {
        and(a, b) = vandq_u8(a, b);
        or(a, b) = vorrq_u8(a, b);
        xor(a, b) = veorq_u8(a, b);
        xor3(a, b, c) = veorq_u8(a, veorq_u8(b, c));
        xor_and_not(a, b, c) = veorq_u8(a, vbicq_u8(c, b));

        add16(a, b) = vaddq_u16(a, b);
        sub16(a, b) = vsubq_u16(a, b);
        min_unsigned16(a, b) = vminq_u16(a, b);
        mul_low16(a, b) = vmulq_u16(a, b);
        mul_high16(a, b) = vuzp2q_s16(cast(low_products16(a, b)), cast(vmull_high_s16(a, b)));
        mul_high_unsigned16(a, b) = vuzp2q_u16(
            cast(vmull_u16(vget_low_u16(a), vget_low_u16(b))),
            cast(vmull_high_u16(a, b)),
        );
        mul_round16(a, b) = vqrdmulhq_s16(a, b);
        // Both high products come doubled, and the subtraction halves them.
        mul_montgomery16(x, value, over_q, q) =
            vhsubq_s16(vqdmulhq_s16(x, value), vqdmulhq_s16(vmulq_s16(x, over_q), q));
        mul_add_pairs16(a, b) = vpaddq_s32(low_products16(a, b), vmull_high_s16(a, b));
        shift_left16(a; bits: u32) = vshlq_u16(a, vdupq_n_s16(bits as i16));
        shift_right_unsigned16(a; bits: u32) = vshlq_u16(a, vdupq_n_s16(-(bits as i16)));
        count_low_bits16(a) = vcntq_u8(a);

        window16(a, next; start: usize) = match start {
            1 => vextq_u16::<1>(a, next),
            2 => vextq_u16::<2>(a, next),
            3 => vextq_u16::<3>(a, next),
            4 => vextq_u16::<4>(a, next),
            5 => vextq_u16::<5>(a, next),
            6 => vextq_u16::<6>(a, next),
            7 => vextq_u16::<7>(a, next),
            8 => next,
            _ => unreachable!("a window starts at lane 1 to 8"),
        };
        pick_bytes(a, sources) = vqtbl1q_u8(a, sources);
        choose(mask, a, b) = vbslq_u8(opaque(mask), a, b);

        add32(a, b) = vaddq_u32(a, b);
        swap_halves32(a) = vrev32q_u16(a);
        sub32(a, b) = vsubq_u32(a, b);
        min_unsigned32(a, b) = vminq_u32(a, b);
        mul_low32(a, b) = vmulq_u32(a, b);
        shift_left32(a; bits: u32) = vshlq_u32(a, vdupq_n_s32(bits as i32));
        shift_right_unsigned32(a; bits: u32) = vshlq_u32(a, vdupq_n_s32(-(bits as i32)));
        mul_round32(a, b) = vqrdmulhq_s32(a, b);
        mul_high_unsigned32(a, b) = vuzp2q_u32(
            cast(vmull_u32(vget_low_u32(a), vget_low_u32(b))),
            cast(vmull_high_u32(a, b)),
        );
        odd32(a) = vtrn2q_u32(a, a);
        high_halves32(a, b) = vtrn2q_u32(a, b);

        add_real(a, b) = vaddq_f64(a, b);
        sub_real(a, b) = vsubq_f64(a, b);
        mul_real(a, b) = vmulq_f64(a, b);

        add64(a, b) = vaddq_u64(a, b);
        sub64(a, b) = vsubq_u64(a, b);
        reduce_once64(a, bound) = vsubq_u64(a, vandq_u64(opaque(vcgeq_u64(a, bound)), bound));
        increment_if_less64(sum, a, b) = vsubq_u64(sum, vcltq_u64(a, b));
        shift_left64(a; bits: u32) = vshlq_u64(a, vdupq_n_s64(bits.into()));
        shift_right_unsigned64(a; bits: u32) = vshlq_u64(a, vdupq_n_s64(-i64::from(bits)));
        shift_right_each64(a, bits) = vshlq_u64(a, vnegq_s64(bits));
        count_bits8(a) = vcntq_u8(a);
        count_bits64(a) = vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(a))));
    }

    #[inline(always)]
    fn opaque(self) -> Self {
        Self(opaque(self.0), opaque(self.1))
    }

    #[inline(always)]
    fn mul_high_reused16(self, other: Self) -> Self {
        self.mul_high16(other)
    }

    #[inline(always)]
    fn mul_even32(self, other: Self) -> Self {
        let (a, b) = (cast(self.evens32()), cast(other.evens32()));
        // SAFETY: registers only.
        unsafe {
            Self::of(
                vmull_s32(vget_low_s32(a), vget_low_s32(b)),
                vmull_high_s32(a, b),
            )
        }
    }

    #[inline(always)]
    fn mul_even_unsigned32(self, other: Self) -> Self {
        let (a, b) = (self.evens32(), other.evens32());
        // SAFETY: registers only.
        unsafe {
            Self::of(
                vmull_u32(vget_low_u32(a), vget_low_u32(b)),
                vmull_high_u32(a, b),
            )
        }
    }

    /// The low two lanes of each register, and then the high two.
    #[inline(always)]
    fn mul_wide32(self, other: Self) -> [Self; 2] {
        let (a, b) = (self, other);
        [
            on_both!(a, b => vmull_s32(vget_low_s32(a), vget_low_s32(b))),
            on_both!(a, b => vmull_high_s32(a, b)),
        ]
    }

    #[inline(always)]
    fn reduce_wide32([low, high]: [Self; 2], q: Self, q_inverse: Self) -> Self {
        let multiplier = on_both!(low, high => vuzp1q_u32(low, high)).mul_low32(q_inverse);
        let multiples = multiplier.mul_wide32(q);
        let (low, high) = (low.sub64(multiples[0]), high.sub64(multiples[1]));
        on_both!(low, high => vuzp2q_u32(low, high))
    }

    #[inline(always)]
    fn mul_high_difference32(self, b: Self, c: Self, d: Self) -> Self {
        self.mul_high_unsigned32(b).sub32(c.mul_high_unsigned32(d))
    }

    #[inline(always)]
    fn narrow32(self, other: Self) -> Self {
        // SAFETY: registers only.
        unsafe {
            Self::of(
                vuzp1q_u16(cast(self.0), cast(self.1)),
                vuzp1q_u16(cast(other.0), cast(other.1)),
            )
        }
    }

    #[inline(always)]
    fn rotate_left64(self, bits: u32) -> Self {
        self.shift_left64(bits)
            .or(self.shift_right_unsigned64(64 - bits))
    }

    #[inline(always)]
    fn transpose(self, other: Self, bytes: usize) -> (Self, Self) {
        let (a, b) = (self, other);
        match bytes {
            2 => (
                on_both!(a, b => vtrn1q_u16(a, b)),
                on_both!(a, b => vtrn2q_u16(a, b)),
            ),
            4 => (
                on_both!(a, b => vtrn1q_u32(a, b)),
                on_both!(a, b => vtrn2q_u32(a, b)),
            ),
            8 => (
                on_both!(a, b => vtrn1q_u64(a, b)),
                on_both!(a, b => vtrn2q_u64(a, b)),
            ),
            16 => (Self(a.0, b.0), Self(a.1, b.1)),
            _ => unreachable!("blocks are 2 to 16 bytes"),
        }
    }

    #[inline(always)]
    fn zip32(self, other: Self) -> (Self, Self) {
        let (a, b) = (self, other);
        let (low, high) = (
            on_both!(a, b => vzip1q_u32(a, b)),
            on_both!(a, b => vzip2q_u32(a, b)),
        );
        low.transpose(high, 16)
    }

    #[inline(always)]
    fn unzip32(self, other: Self) -> (Self, Self) {
        let (a, b) = self.transpose(other, 16);
        (
            on_both!(a, b => vuzp1q_u32(a, b)),
            on_both!(a, b => vuzp2q_u32(a, b)),
        )
    }
}

impl Neon {
    /// The even lanes of both registers.
    #[inline(always)]
    fn evens32(self) -> uint32x4_t {
        // SAFETY: registers only.
        unsafe { vuzp1q_u32(cast(self.0), cast(self.1)) }
    }
}

/// The 32-bit products of the low four lanes.
#[inline(always)]
fn low_products16(a: int16x8_t, b: int16x8_t) -> int32x4_t {
    // SAFETY: registers only.
    unsafe { vmull_s16(vget_low_s16(a), vget_low_s16(b)) }
}

#[inline(always)]
fn opaque<R: Register>(register: R) -> R {
    let mut bytes: uint8x16_t = cast(register);
    // SAFETY: the assembly is empty.
    unsafe {
        core::arch::asm!("/* {:v} */", inout(vreg) bytes, options(pure, nomem, nostack, preserves_flags));
    }
    cast(bytes)
}
