//! Rust's integer types over unknowns, for the portable kernels.
//!
//! `+`, `-` and `*` must fit their type. Casts, `<<` and the `wrapping_` methods say that they may
//! drop bits, and do so exactly. There is no comparison, so a kernel that branches does not compile.

use std::iter::Sum;
use std::ops::{self, Range};

use crate::algebra::Unknown;
use crate::kernel::simd::Plain;
use crate::kernel::simd::model::Number;

/// It holds any number with the right low bits, so that two wrapping products can cancel.
#[derive(Clone, Copy)]
pub struct Int<const BITS: u32, const SIGNED: bool>(pub Unknown);

pub type I16 = Int<16, true>;
pub type U16 = Int<16, false>;
pub type I32 = Int<32, true>;
pub type U32 = Int<32, false>;
pub type I64 = Int<64, true>;
pub type U64 = Int<64, false>;
/// No kernel needs the top two bits, which an `i128` could not bound.
pub type U128 = Int<126, false>;

impl<const BITS: u32, const SIGNED: bool> Int<BITS, SIGNED> {
    pub const ZERO: Self = Self::exact(0);
    pub const RANGE: Range<i128> = match SIGNED {
        true => -1 << (BITS - 1)..1 << (BITS - 1),
        false => 0..1 << BITS,
    };

    pub const fn exact(value: i128) -> Self {
        Self(Unknown::Exact(value))
    }

    pub fn value(self) -> Unknown {
        match SIGNED {
            true => self.0.signed(BITS),
            false => self.0.unsigned(BITS),
        }
    }

    #[track_caller]
    fn fitting(result: Unknown) -> Self {
        let fits = result.is_in(&Self::RANGE);
        assert!(
            fits,
            "a word of {BITS} bits wraps: it lies in {:?}",
            result.range()
        );
        Self(result)
    }

    pub fn cast<T: Plain>(self) -> T {
        T::holding(if T::WIDTH <= BITS {
            self.0
        } else {
            self.value()
        })
    }

    pub fn wrapping_add(self, other: Self) -> Self {
        Self(self.0.plus(other.0))
    }

    pub fn wrapping_sub(self, other: Self) -> Self {
        Self(self.0.minus(other.0))
    }

    pub fn wrapping_mul(self, other: Self) -> Self {
        Self(self.0.times(other.0))
    }

    /// In place of the `>= 0` that a kernel returns. The proofs say nothing of that answer.
    pub fn verdict(self) -> bool {
        self.value().is_in(&(0..i128::MAX))
    }

    fn natural(self) -> u128 {
        let value = self.value().known().and_then(|value| value.try_into().ok());
        value.expect("only constants are divided")
    }

    pub fn div_ceil(self, divisor: Self) -> Self {
        Self::exact(self.natural().div_ceil(divisor.natural()) as i128)
    }
}

impl<const BITS: u32, const SIGNED: bool> Plain for Int<BITS, SIGNED> {
    const WIDTH: u32 = BITS;

    fn unknown(self) -> Unknown {
        self.0
    }

    fn holding(unknown: Unknown) -> Self {
        Self(unknown)
    }
}

/// Each operator takes two `Int`s, or one and a literal.
macro_rules! operators {
    ($($trait:ident $method:ident($a:ident, $b:ident) = $result:expr;)*) => {$(
        impl<const B: u32, const S: bool> ops::$trait for Int<B, S> {
            type Output = Self;
            #[track_caller]
            fn $method(self, $b: Self) -> Self {
                let $a = self;
                $result
            }
        }

        impl<const B: u32, const S: bool> ops::$trait<i128> for Int<B, S> {
            type Output = Self;
            #[track_caller]
            fn $method(self, other: i128) -> Self {
                ops::$trait::$method(self, Self::exact(other))
            }
        }

        impl<const B: u32, const S: bool> ops::$trait<Int<B, S>> for i128 {
            type Output = Int<B, S>;
            #[track_caller]
            fn $method(self, other: Int<B, S>) -> Int<B, S> {
                ops::$trait::$method(Int::exact(self), other)
            }
        }
    )*};
}

operators! {
    Add add(a, b) = Self::fitting(a.value().plus(b.value()));
    Sub sub(a, b) = Self::fitting(a.value().minus(b.value()));
    Mul mul(a, b) = Self::fitting(a.value().times(b.value()));
    Div div(a, b) = Self::exact((a.natural() / b.natural()) as i128);
    BitAnd bitand(a, b) = Self(a.0.and(b.0));
    BitOr bitor(a, b) = Self(a.0.or(b.0));
    BitXor bitxor(a, b) = Self(a.0.xor(b.0));
}

macro_rules! assignments {
    ($($trait:ident $method:ident $operator:tt;)*) => {$(
        impl<const B: u32, const S: bool> ops::$trait for Int<B, S> {
            #[track_caller]
            fn $method(&mut self, other: Self) {
                *self = *self $operator other;
            }
        }
    )*};
}

assignments! {
    AddAssign add_assign +;
    SubAssign sub_assign -;
    BitOrAssign bitor_assign |;
}

fn count<const BITS: u32>(bits: impl TryInto<u32>) -> u32 {
    let bits = bits.try_into().ok().filter(|&bits| bits < BITS);
    bits.expect("a shift is shorter than its word")
}

impl<const B: u32, const S: bool, C: TryInto<u32>> ops::Shl<C> for Int<B, S> {
    type Output = Self;
    fn shl(self, bits: C) -> Self {
        Self(self.0.shifted(count::<B>(bits)))
    }
}

impl<const B: u32, const S: bool, C: TryInto<u32>> ops::Shr<C> for Int<B, S> {
    type Output = Self;
    fn shr(self, bits: C) -> Self {
        Self(self.value().floor(count::<B>(bits)))
    }
}

impl<const B: u32, const S: bool> ops::Neg for Int<B, S> {
    type Output = Self;
    #[track_caller]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl<const B: u32, const S: bool> ops::Not for Int<B, S> {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0.xor(Unknown::exact(-1)))
    }
}

impl<const B: u32, const S: bool> Sum for Int<B, S> {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, ops::Add::add)
    }
}

macro_rules! conversions {
    ($($from:ty => $to:ty),*) => {$(
        impl From<$from> for $to {
            fn from(value: $from) -> Self {
                Int::<{ <$from>::WIDTH }, { <$to>::RANGE.start < 0 }>(value.unknown()).cast()
            }
        }
    )*};
}

conversions!(i16 => I16, i32 => I32, u32 => U32, u64 => U64);
conversions!(I16 => I32, U16 => U32, I32 => I64, U64 => U128);
