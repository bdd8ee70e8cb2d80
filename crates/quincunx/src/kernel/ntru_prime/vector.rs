//! The kernels that move values between lanes.
//!
//! A block's transforms take eight vectors at a time, and a residue fills 16 bytes of a vector.

use super::field::{Factor, Modulus};
use super::portable::{join_pair, narrow, split_pair};
use super::primes::{Direction, Prime, Twiddles};
use super::{BLOCK, Block, RESIDUE};
use crate::kernel::simd::Vector;
use crate::kernel::simd::layers::{self, Butterflies};

/// The coefficients that the three widest layers leave together.
const ROW: usize = BLOCK / 8;

struct Layers<'a, V, const JOINS: bool> {
    twiddles: &'a Direction,
    modulus: Modulus<V>,
}

#[inline(always)]
fn twiddle<V: Vector>(twiddles: &Direction, len: usize, position: usize) -> Factor<V> {
    if len < V::LANES16 {
        let table = &twiddles.narrow[len / (2 * RESIDUE)];
        Factor {
            value: V::load(&table.value, position / 2),
            over_q: V::load(&table.over_q, position / 2),
        }
    } else {
        let node = twiddles.nodes[(BLOCK + position * V::LANES16) >> (2 * len).ilog2()];
        Factor {
            value: V::splat32(node.value),
            over_q: V::splat32(node.over_q),
        }
    }
}

impl<V: Vector, const JOINS: bool> Butterflies<V> for Layers<'_, V, JOINS> {
    const WIDTH: usize = 2;
    const NARROWEST: usize = RESIDUE;

    #[inline(always)]
    fn apply(&self, low: V, high: V, len: usize, position: usize) -> (V, V) {
        let twiddle = twiddle(self.twiddles, len, position);
        match JOINS {
            false => split_pair(&self.modulus, low, high, twiddle, len),
            true => join_pair(&self.modulus, low, high, twiddle, len),
        }
    }
}

#[inline(always)]
pub fn split<V: Vector>(block: &mut Block, twiddles: &Twiddles, prime: &Prime) {
    let butterflies = Layers::<V, false> {
        twiddles: &twiddles.forward,
        modulus: prime.modulus.spread(),
    };
    let columns = ROW / V::LANES16;
    for column in 0..columns {
        let mut v: [V; 8] = layers::load(block, column, columns);
        // A wide twiddle is the same in every column.
        layers::forward_wide(&butterflies, &mut v, 0, columns);
        layers::store(&v, block, column, columns);
    }
    for run in 0..columns {
        let mut v: [V; 8] = layers::load(block, 8 * run, 1);
        unroll!(layer in 3 {
            if 4 >> layer < columns {
                layers::wide_layer(&butterflies, &mut v, 4 >> layer, 8 * run, 1);
            }
        });
        layers::forward_narrow(&butterflies, &mut v, 8 * run);
        layers::store(&v, block, 8 * run, 1);
    }
}

#[inline(always)]
pub fn multiply_and_join<V: Vector>(
    out: &mut Block,
    b: &Block,
    twiddles: &Twiddles,
    prime: &Prime,
) {
    let butterflies = Layers::<V, true> {
        twiddles: &twiddles.inverse,
        modulus: prime.modulus.spread(),
    };
    let (m, columns) = (&butterflies.modulus, ROW / V::LANES16);
    for pair in 0..BLOCK / 2 / V::LANES16 {
        // The last layer left residues modulo x^8 - zeta in one vector, and x^8 + zeta in the next.
        let zeta = twiddle::<V>(&twiddles.forward, RESIDUE, 2 * pair);
        unroll!(half in 2 {
            let (a, b) = (V::load(out, 2 * pair + half), V::load(b, 2 * pair + half));
            let (product, excess) = (b.mul_high16(zeta.value), b.mul_low16(zeta.over_q).mul_high_reused16(m.q));
            let wrapped = if half == 0 { product.sub16(excess) } else { excess.sub16(product) };
            multiply_residues(m, a, b, wrapped).store(out, 2 * pair + half);
        });
    }
    for run in 0..columns {
        let mut v: [V; 8] = layers::load(out, 8 * run, 1);
        layers::inverse_narrow(&butterflies, &mut v, 8 * run);
        unroll!(layer in 3 {
            if 1 << layer < columns {
                layers::wide_layer(&butterflies, &mut v, 1 << layer, 8 * run, 1);
            }
        });
        layers::store(&v, out, 8 * run, 1);
    }
    for column in 0..columns {
        let mut v: [V; 8] = layers::load(out, column, columns);
        layers::inverse_wide(&butterflies, &mut v, 0, columns);
        layers::store(&v, out, column, columns);
    }
}

/// Shuffle `j` repeats coefficients `2 j + 1` and `2 j` of each residue.
static REVERSED_PAIRS: [[u8; 64]; 4] = table!(j => table!(i => (4 * j + (i + 2) % 4) as u8));

/// `wrapped` and `b` are the second factor's coefficients from x^-8 on.
#[inline(always)]
fn multiply_residues<V: Vector>(m: &Modulus<V>, a: V, b: V, wrapped: V) -> V {
    let (mut even, mut odd) = (V::splat16(0), V::splat16(0));
    unroll!(j in 4 {
        let pair = a.pick_bytes(V::load(&REVERSED_PAIRS[j], 0).opaque());
        even = even.add32(pair.mul_add_pairs16(wrapped.window16(b, RESIDUE - 1 - 2 * j)));
        odd = odd.add32(pair.mul_add_pairs16(wrapped.window16(b, RESIDUE - 2 * j)));
    });
    let (low, high) = even.transpose(odd, 2);
    narrow(m, low, high)
}

#[inline(always)]
pub fn decode_small<V: Vector>(out: &mut [i16], bytes: &[u8]) {
    for i in 0..(4 * bytes.len()).div_ceil(V::LANES16) {
        let codes = V::unpack16::<2>(bytes, i);
        // Only a 3 changes, to 1.
        let codes = codes.min_unsigned16(V::splat16(4).sub16(codes));
        codes.sub16(V::splat16(1)).store(out, i);
    }
    out[4 * bytes.len() - 3..].fill(0);
}
