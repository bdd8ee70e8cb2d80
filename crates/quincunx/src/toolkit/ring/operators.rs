//! The operators of elements and matrices, in terms of their in-place methods.

use super::values::Scalar;
use super::{Natural, NttPoly, Poly};
use crate::kernel::wipe::scope;
use crate::{Error, Matrix};
use core::ops::{Add, Mul, MulAssign, Neg, Sub};

macro_rules! binary {
    ($type:ty: $($trait:ident $method:ident $in_place:ident $fresh:ident),*) => {$(
        impl $trait<&$type> for $type {
            type Output = Result<$type, Error>;

            fn $method(mut self, other: &$type) -> Self::Output {
                self.$in_place(other)?;
                Ok(self)
            }
        }
        binary!(@ $trait $method $type: ($type, $type) |a, b| a.$method(&b));
        binary!(@ $trait $method $type: ($type, Result<$type, Error>) |a, b| a.$method(&b?));
        binary!(@ $trait $method $type: (&$type, &$type) |a, b| a.$fresh(b));
        binary!(@ $trait $method $type: (&$type, $type) |a, b| a.$fresh(&b));
        binary!(@ $trait $method $type: (&$type, Result<$type, Error>) |a, b| a.$fresh(&b?));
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
    ($type:ty: $($scalar:ty => |$element:ident, $value:ident| $scale:expr),*) => {$(
        impl MulAssign<$scalar> for $type {
            fn mul_assign(&mut self, $value: $scalar) {
                let $element = self;
                scope::<1024, _>(|| $scale);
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
    ($($type:ty),*) => {$(
        binary!($type: Add add add_in_place sum, Sub sub sub_in_place difference, Mul mul mul_in_place product);
        scalar!($type:
            i64 => |element, value| Scalar::of(value, |scalar| element.scale(scalar)),
            &Natural => |element, value| element.scale(&Scalar { size: &value.0, sign: 0 })
        );

        impl Neg for $type {
            type Output = $type;

            fn neg(self) -> $type {
                self.negated()
            }
        }

        impl Neg for &$type {
            type Output = $type;

            fn neg(self) -> $type {
                self.negated()
            }
        }
    )*};
}

operators!(Poly, NttPoly, Matrix);
