//! Each back end's methods against [the model](super::model), on which the proofs of bounds rest.

pub mod numbers;

use super::*;
use crate::kernel::cpu::{Backend, Isa};
use numbers::{Bits, Known, bits_of, operands};
use std::{vec, vec::Vec};
use testdata::{Random, effort};

/// The result of each modelled method, and of those that a back end may define in its own way.
fn results<V: Vector>(operands: &[Bits; 3]) -> Vec<(&'static str, Bits)> {
    let [a, b, c] = operands.map(|bits| V::load(&bits, 0));
    let (word, mut results) = (operands[2][0], Vec::new());
    macro_rules! record {
        ($($call:expr),* $(,)?) => {{ $(results.push((stringify!($call), bits_of($call)));)* }};
    }
    // A product that rounds may not have the least value on both sides.
    let odd = b.or(V::splat16(1));
    let halves = |x: V| x.and(V::splat32(0xffff));
    record!(
        V::splat16(word as i16),
        V::splat32(word as i32),
        V::splat64(word),
        V::splat16(a.and(b).and(c).any().into()),
        V::splat16(a.xor(a).any().into()),
        a.opaque(),
        a.and(b),
        a.or(b),
        a.xor(b),
        a.add16(b),
        a.sub16(b),
        a.min_unsigned16(b),
        a.mul_low16(b),
        a.mul_high16(b),
        a.mul_round16(odd),
        odd.mul_round16(a),
        a.mul_add_pairs16(b),
        a.shift_left16(word as u32 % 16),
        a.shift_right_unsigned16(word as u32 % 16),
        a.and(V::splat16(15)).count_low_bits16(),
        a.add32(b),
        a.sub32(b),
        a.swap_halves32(),
        a.min_unsigned32(b),
        a.mul_low32(b),
        a.mul_even32(b),
        a.mul_even_unsigned32(b),
        a.odd32(),
        a.high_halves32(b),
        halves(a).narrow32(halves(b)),
        a.add64(b),
        a.sub64(b),
        a.shift_left64(word as u32 % 64),
        a.shift_right_unsigned64(word as u32 % 64),
        a.zip32(b).0,
        a.zip32(b).1,
        a.unzip32(b).0,
        a.unzip32(b).1,
    );
    #[cfg(has_neon)]
    record!(a.mul_round32(odd));
    for bytes in (1..V::BYTES.ilog2()).map(|level| 1 << level) {
        record!(a.transpose(b, bytes).0, a.transpose(b, bytes).1);
    }
    for pattern in (1..V::LANES32.ilog2()).map(|level| 1 << level) {
        record!(a.swap_lanes32(pattern));
    }

    let over_q = odd.mul_low16(V::splat16(-3327));
    let ([w, x], [y, z]) = (a.mul_wide32(b), b.mul_wide32(c));
    let (q, q_inverse) = (V::splat32(8380417), V::splat32(58728449));
    record!(
        a.mul_montgomery16(odd, over_q, V::splat16(3329)),
        V::reduce_wide32([w.add64(y), x.add64(z)], q, q_inverse),
    );
    results
}

/// The fields of `bytes` at each width of the kernels, and the strings that they pack into.
fn packings<V: Vector>(bytes: &[u8]) -> (Vec<Bits>, Vec<Vec<u8>>) {
    let (mut fields, mut strings) = (Vec::new(), Vec::new());
    macro_rules! each_width {
        ($lanes:ident, $unpack:ident[$($bits:literal)*]) => {
            let each = [$(($bits, V::$unpack::<$bits> as fn(&[u8], usize) -> V)),*];
            for (bits, unpack) in each {
                fields.extend((0..256 / V::$lanes).map(|i| bits_of(unpack(&bytes[..32 * bits], i))));
            }
        };
    }
    macro_rules! repack {
        ($lanes:ident, $unpack:ident, $pack:ident, $per:literal, [$($bits:literal)*]) => {$(
            let mut string = vec![0xa5; 32 * $bits];
            for i in 0..256 / V::$lanes {
                V::$unpack::<$bits>(&bytes[..32 * $bits], i).$pack::<{ $bits / $per }>(&mut string, i);
            }
            strings.push(string);
        )*};
    }
    each_width!(LANES16, unpack16[1 3 4 5 6 10 11 12 13]);
    each_width!(LANES32, unpack32[1 3 4 10 13 18 20]);
    repack!(LANES16, unpack16, pack16, 1, [1 3 4 5 6 10 11 12 13]);
    repack!(LANES32, unpack32, pack32, 2, [18 20]);
    (fields, strings)
}

fn compare<V: Vector, const BYTES: usize>() {
    for operands in operands() {
        let expected = results::<Known<BYTES>>(&operands);
        for (found, expected) in results::<V>(&operands).iter().zip(&expected) {
            assert_eq!(found, expected, "on {operands:x?}");
        }
    }
    let mut random = Random::new(24);
    for _ in 0..effort().pick(1, 10, 1000) {
        let bytes = random.bytes(640);
        assert_eq!(packings::<V>(&bytes), packings::<Known<BYTES>>(&bytes));
    }
}

#[test]
fn each_back_end_does_what_the_model_says() {
    for backend in Backend::available() {
        match backend.isa() {
            Isa::Portable => {}
            #[cfg(has_sse)]
            Isa::Avx2 => compare::<Avx2, 32>(),
            #[cfg(has_sse)]
            Isa::Avx512 => {
                compare::<Avx512, 64>();
                compare::<HalfAvx512, 32>();
            }
            #[cfg(has_neon)]
            Isa::Neon => compare::<Neon, 32>(),
            #[cfg(has_neon)]
            Isa::Sve => {}
        }
    }
}
