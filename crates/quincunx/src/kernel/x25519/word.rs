//! One 64-bit lane, or a vector of them.

use crate::kernel::ct::opaque_word;
#[cfg(has_sse)]
use crate::kernel::simd::{Avx2, Avx512, HalfAvx512, Vector, align_frame};

/// Arithmetic wraps, and has no sign.
pub trait Word: Copy {
    const LANES: usize;

    /// Runs `work` in a function of its own, which is compiled for this word's instructions. Each
    /// closure is compiled once, however often its caller is inlined; it must be `#[inline(always)]`.
    fn out_of_line<R>(work: impl FnOnce() -> R) -> R;

    fn splat(value: u64) -> Self;
    /// Word number `index` of `lanes`.
    fn from_lanes(lanes: &[u64], index: usize) -> Self;
    /// Overwrites the front of `lanes`.
    fn to_lanes(self, lanes: &mut [u64]);
    /// The same value, hidden from the optimiser.
    fn hidden(self) -> Self;
    /// The same value. The optimiser would reorder sums of vectors and widen their products.
    #[cfg(any(has_sse, test, not(target_pointer_width = "64")))]
    #[inline(always)]
    fn as_written(self) -> Self {
        if Self::LANES > 1 { self.hidden() } else { self }
    }
    /// Lane `i` comes from lane `i ^ distance`.
    fn swap_lanes(self, distance: usize) -> Self;

    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn masked(self, mask: Self) -> Self;
    /// `if self { a } else { b }`, in hidden lanes that are all ones or all zeros.
    fn select(self, a: Self, b: Self) -> Self;
    fn left(self, bits: u32) -> Self;
    fn right(self, bits: u32) -> Self;
    /// The product of the low 32 bits of each.
    #[cfg(any(has_sse, test, not(target_pointer_width = "64")))]
    fn times32(self, other: Self) -> Self;

    #[inline(always)]
    fn low(self, bits: u32) -> Self {
        self.masked(Self::splat((1 << bits) - 1))
    }

    /// 2^255 is 19 modulo p. Hidden, or this becomes a 64-bit multiplication, which is slow.
    #[inline(always)]
    fn times19(self) -> Self {
        self.plus(self.left(4).hidden()).plus(self.plus(self))
    }
}

impl Word for u64 {
    const LANES: usize = 1;

    #[inline(never)]
    fn out_of_line<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn splat(value: u64) -> Self {
        value
    }

    #[inline(always)]
    fn from_lanes(lanes: &[u64], index: usize) -> Self {
        lanes[index]
    }

    #[inline(always)]
    fn to_lanes(self, lanes: &mut [u64]) {
        lanes[0] = self;
    }

    #[inline(always)]
    fn hidden(self) -> Self {
        opaque_word(self)
    }

    #[inline(always)]
    fn swap_lanes(self, _: usize) -> Self {
        self
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }

    #[inline(always)]
    fn masked(self, mask: Self) -> Self {
        self & mask
    }

    #[inline(always)]
    fn select(self, a: Self, b: Self) -> Self {
        b ^ (self & (a ^ b))
    }

    #[inline(always)]
    fn left(self, bits: u32) -> Self {
        self << bits
    }

    #[inline(always)]
    fn right(self, bits: u32) -> Self {
        self >> bits
    }

    #[cfg(any(has_sse, test, not(target_pointer_width = "64")))]
    #[inline(always)]
    fn times32(self, other: Self) -> Self {
        self.low(32).wrapping_mul(other.low(32))
    }
}

/// A vector whose methods may run wherever `call` does.
#[cfg(has_sse)]
pub trait Compiled: Vector {
    fn call<R>(work: impl FnOnce() -> R) -> R;
}

#[cfg(has_sse)]
macro_rules! compiled {
    ($($vector:ty: $isa:ident),*) => {$(
        impl Compiled for $vector {
            #[inline(always)]
            fn call<R>(work: impl FnOnce() -> R) -> R {
                compiled_for!($isa, fn with_features<R>(work: impl FnOnce() -> R) -> R {
                    align_frame();
                    work()
                });
                // A function without the features cannot inline one that has them.
                #[inline(never)]
                fn without_features<R>(work: impl FnOnce() -> R) -> R {
                    // SAFETY: this vector is named only under entry points that have its features.
                    unsafe { with_features(work) }
                }
                without_features(work)
            }
        }
    )*};
}

#[cfg(has_sse)]
compiled!(Avx2: avx2, HalfAvx512: avx512, Avx512: avx512);

#[cfg(has_sse)]
impl<V: Compiled> Word for V {
    const LANES: usize = V::LANES64;

    #[inline(always)]
    fn out_of_line<R>(work: impl FnOnce() -> R) -> R {
        V::call(work)
    }

    #[inline(always)]
    fn splat(value: u64) -> Self {
        V::splat64(value)
    }

    #[inline(always)]
    fn from_lanes(lanes: &[u64], index: usize) -> Self {
        V::load(lanes, index)
    }

    #[inline(always)]
    fn to_lanes(self, lanes: &mut [u64]) {
        self.store(lanes, 0);
    }

    #[inline(always)]
    fn hidden(self) -> Self {
        self.opaque()
    }

    #[inline(always)]
    fn swap_lanes(self, distance: usize) -> Self {
        self.swap_lanes32(2 * distance)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.add64(other)
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.sub64(other)
    }

    #[inline(always)]
    fn masked(self, mask: Self) -> Self {
        self.and(mask)
    }

    #[inline(always)]
    fn select(self, a: Self, b: Self) -> Self {
        b.xor(self.and(a.xor(b)))
    }

    #[inline(always)]
    fn left(self, bits: u32) -> Self {
        self.shift_left64(bits)
    }

    #[inline(always)]
    fn right(self, bits: u32) -> Self {
        self.shift_right_unsigned64(bits)
    }

    #[inline(always)]
    fn times32(self, other: Self) -> Self {
        self.mul_even_unsigned32(other)
    }
}
