//! The vector traits, and the library's model of them on unknowns.

#![allow(dead_code)]

use crate::algebra::Unknown;
use model::Number;

include!(concat!(env!("OUT_DIR"), "/simd/mod.rs"));
shipped!(layers = "simd/layers.rs");

#[path = "../../../quincunx/src/kernel/simd/model/mod.rs"]
pub mod model;

/// AVX2's register, NEON's pair, and half of AVX-512's.
pub type Narrow = model::Model<Unknown, 32>;
/// AVX-512's.
pub type Wide = model::Model<Unknown, 64>;

/// An element of memory: an `Int`, or a number in a table of constants.
pub trait Plain: Copy {
    const WIDTH: u32;
    fn unknown(self) -> Unknown;
    fn holding(unknown: Unknown) -> Self;
}

macro_rules! constants {
    ($($type:ty),*) => {$(
        impl Plain for $type {
            const WIDTH: u32 = Self::BITS;

            fn unknown(self) -> Unknown {
                Unknown::exact(self.into())
            }

            fn holding(unknown: Unknown) -> Self {
                unknown.known().expect("only an `Int` holds an unknown") as Self
            }
        }
    )*};
}

constants!(i16, i32, u32, u64);
