//! The operators of both kinds of element, in terms of their in-place methods.

use super::{Natural, NttPoly, Poly, WIDE_STACK};
use crate::Error;
use crate::kernel::wipe::scope;
use core::ops::{Add, Mul, MulAssign, Neg, Sub};

macro_rules! binary {
    ($type:ty: $($trait:ident $method:ident $in_place:ident),*) => {$(
        impl $trait<&$type> for $type {
            type Output = Result<$type, Error>;

            fn $method(mut self, other: &$type) -> Self::Output {
                self.$in_place(other)?;
                Ok(self)
            }
        }
        binary!(@ $trait $method $type: ($type, $type) |a, b| a.$method(&b));
        binary!(@ $trait $method $type: ($type, Result<$type, Error>) |a, b| a.$method(&b?));
        binary!(@ $trait $method $type: (&$type, &$type) |a, b| a.clone().$method(b));
        binary!(@ $trait $method $type: (&$type, $type) |a, b| a.clone().$method(&b));
        binary!(@ $trait $method $type: (&$type, Result<$type, Error>) |a, b| a.clone().$method(&b?));
        binary!(@ $trait $method $type: (Result<$type, Error>, &$type) |a, b| a?.$method(b));
        binary!(@ $trait $method $type: (Result<$type, Error>, $type) |a, b| a?.$method(&b));
    )*};
    (@ $trait:ident $method:ident $type:ty: ($left:ty, $right:ty) |$a:ident, $b:ident| $body:expr) => {
        impl $trait<$right> for $left {
            type Output = Result<$type, Error>;

            fn $method(self, $b: $right) -> Self::Output {
                let $a = self;
                $body
            }
        }
    };
}

macro_rules! scalar {
    ($type:ty: $($scalar:ty => $residue_of:ident),*) => {$(
        impl MulAssign<$scalar> for $type {
            fn mul_assign(&mut self, scalar: $scalar) {
                scope::<WIDE_STACK, _>(|| self.scale_by_residue(&self.ring().$residue_of(scalar)));
            }
        }

        impl Mul<$scalar> for $type {
            type Output = $type;

            fn mul(mut self, scalar: $scalar) -> $type {
                self *= scalar;
                self
            }
        }
        scalar!(@ $type: (&$type, $scalar) |element, scalar| element.clone() * scalar);
        scalar!(@ $type: ($scalar, $type) |scalar, element| element * scalar);
        scalar!(@ $type: ($scalar, &$type) |scalar, element| element * scalar);
    )*};
    (@ $type:ty: ($left:ty, $right:ty) |$a:ident, $b:ident| $body:expr) => {
        impl Mul<$right> for $left {
            type Output = $type;

            fn mul(self, $b: $right) -> $type {
                let $a = self;
                $body
            }
        }
    };
}

macro_rules! operators {
    ($type:ty, |$x:ident| $negate:expr) => {
        binary!($type: Add add add_in_place, Sub sub sub_in_place, Mul mul mul_in_place);
        scalar!($type: i64 => residue_of, &Natural => residue_of_natural);

        impl Neg for $type {
            type Output = $type;

            fn neg(self) -> $type {
                let mut $x = self;
                $negate;
                $x
            }
        }

        impl Neg for &$type {
            type Output = $type;

            fn neg(self) -> $type {
                -self.clone()
            }
        }
    };
}

operators!(Poly, |x| x *= -1);
operators!(NttPoly, |x| x.negate());
