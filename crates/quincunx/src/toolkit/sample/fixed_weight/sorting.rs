//! The sorting method: each value rides in the two low bits of a random key.

use crate::kernel::{sort, weight};
use crate::toolkit::buffers::Wiped;
use crate::toolkit::fixed_weight::Strings;

/// The longest string with 32-bit keys. With `b` random bits in a key, ties raise no string's
/// probability by over exp(length^2 / 2^(b + 1)). That is exp(2^-11) here, and exp(2^-15) at the
/// longest with 64-bit keys.
const LONGEST_NARROW: usize = 1024;

/// Runs the method with keys of one type.
macro_rules! with_keys {
    ($name:ident, $key:ty, $sort:ident, $collect:ident) => {
        fn $name(strings: &mut Strings<'_>, length: usize, weight: usize, negatives: usize) {
            let mut keys = Wiped::<$key>::zeros(length);
            strings
                .supply
                .read_past(bytemuck::cast_slice_mut(&mut keys));
            // Bit 0 marks a nonzero value, and bit 1 a negative one.
            for (run, tag) in [
                (0..negatives, 3),
                (negatives..weight, 1),
                (weight..length, 0),
            ] {
                for key in &mut keys[run] {
                    *key = <$key>::from_le(*key) & !3 | tag;
                }
            }
            sort::Kernels::selected().$sort(&mut keys);
            let kernels = weight::Kernels::selected();
            kernels.$collect(strings.support, &keys, 0);
            if negatives > 0 {
                kernels.$collect(strings.negative, &keys, 1);
            }
        }
    };
}

with_keys!(narrow, u32, sort32, collect_bits32);
with_keys!(wide, i64, sort64, collect_bits64);

#[inline(never)]
pub fn draw(strings: &mut Strings<'_>, length: usize, weight: usize, negatives: usize) {
    let draw = if length <= LONGEST_NARROW {
        narrow
    } else {
        wide
    };
    draw(strings, length, weight, negatives);
}
