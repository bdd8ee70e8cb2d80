//! The portable packing, by its contract: fields must fit, and bytes may be any.

use crate::algebra::Unknown;
use crate::int::{Int, U32};
use crate::kernel::simd::model::Number;

include!(concat!(env!("OUT_DIR"), "/bits.rs"));

#[track_caller]
pub fn pack<const D: usize, T: Copy>(_: &mut [u8], values: &[T], field: impl Fn(T) -> U32) {
    for &value in values {
        field(value).value().expect_in(0..1 << D);
    }
}

pub fn unpack<const D: usize, T>(out: &mut [T], _: &[u8], value: impl Fn(U32) -> T) {
    out.fill_with(|| value(Int(Unknown::within(0..1 << D))));
}
