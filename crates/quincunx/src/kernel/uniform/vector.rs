//! A vector of words at a time: all are tested and reduced, and the survivors are compacted.

use super::{Sieve, portable};
use crate::kernel::{ct::declassify, simd::Vector};

macro_rules! samplers {
    ($($name:ident: $word:ty, $splat:ident, $below:ident, $reduce:ident, $compact:ident;)*) => {$(
        #[inline(always)]
        pub fn $name<V: Vector>(out: &mut [$word], bytes: &[u8], sieve: &Sieve<$word>) -> (usize, usize) {
            let lanes = const { V::BYTES / size_of::<$word>() };
            let (q, ratio) = (V::$splat(sieve.q as _), V::$splat(sieve.ratio as _));
            // Lanes compare as signed numbers, so both sides have their top bits flipped.
            let top = V::$splat(1 << (<$word>::BITS - 1));
            let largest = V::$splat(sieve.largest as _).xor(top);
            let every_lane = top.$below(V::$splat(0));

            let (mut written, mut rest) = (0, bytes);
            while let (Some(room), true) = (out.get_mut(written..written + lanes), rest.len() >= V::BYTES) {
                let words = V::load(rest, 0);
                let mut accepted = every_lane ^ largest.$below(words.xor(top));
                declassify(&mut accepted);
                $reduce(words, q, ratio).$compact(accepted, room);
                written += V::members(accepted);
                rest = &rest[V::BYTES..];
            }
            let (more, used) = portable::$name(&mut out[written..], rest, sieve);
            (written + more, bytes.len() - rest.len() + used)
        }
    )*};
}

samplers! {
    sample16: u16, splat16, below16, reduce16, compact16;
    sample32: u32, splat32, below32, reduce32, compact32;
}

// No vector instruction gives the high half of a 64-bit product.
#[inline(always)]
fn reduce16<V: Vector>(words: V, q: V, ratio: V) -> V {
    let near = words.sub16(words.mul_high_unsigned16(ratio).mul_low16(q));
    near.min_unsigned16(near.sub16(q))
}

#[inline(always)]
fn reduce32<V: Vector>(words: V, q: V, ratio: V) -> V {
    let quotient = words.mul_high_unsigned32(ratio);
    let near = words.sub32(quotient.mul_low32(q));
    near.min_unsigned32(near.sub32(q))
}
