//! A block's transforms in plain Rust, and the butterflies that every back end shares.
//!
//! Bounds are in multiples of the larger prime, of which a word holds 4.26.

use super::field::{Factor, Modulus};
use super::primes::{Prime, Twiddles};
use super::{BLOCK, Block, RESIDUE};
use crate::kernel::lanes16::Lanes16;

/// Five layers take 1.05 to 4.21, so the sixth reduces. It leaves 1.5.
#[inline(always)]
pub fn split_pair<L: Lanes16>(
    m: &Modulus<L>,
    low: L,
    high: L,
    twiddle: Factor<L>,
    len: usize,
) -> (L, L) {
    let low = if len == RESIDUE { m.reduce(low) } else { low };
    let product = m.times(high, twiddle);
    (low.plus(product), low.minus(product))
}

/// Sums double, so every second layer reduces them, the last one included.
#[inline(always)]
pub fn join_pair<L: Lanes16>(
    m: &Modulus<L>,
    low: L,
    high: L,
    twiddle: Factor<L>,
    len: usize,
) -> (L, L) {
    let sum = low.plus(high);
    let sum = if len.ilog2() & 1 == 0 {
        m.reduce(sum)
    } else {
        sum
    };
    (sum, m.times(low.minus(high), twiddle))
}

pub fn split(block: &mut Block, twiddles: &Twiddles, prime: &Prime) {
    unroll!(level in 8 {
        let len = (BLOCK / 2) >> level;
        if len >= RESIDUE {
            for group in 0..1 << level {
                let twiddle = twiddles.forward.node((1 << level) + group);
                let (lows, highs) = block[2 * len * group..][..2 * len].split_at_mut(len);
                for (low, high) in lows.iter_mut().zip(highs) {
                    (*low, *high) = split_pair(&prime.modulus, *low, *high, twiddle, len);
                }
            }
        }
    });
}

pub fn multiply_and_join(out: &mut Block, b: &Block, twiddles: &Twiddles, prime: &Prime) {
    let m = &prime.modulus;
    let b = b.as_chunks::<RESIDUE>().0;
    for (n, product) in out.as_chunks_mut::<RESIDUE>().0.iter_mut().enumerate() {
        // The residue is modulo x^8 ∓ zeta. These are b's coefficients from x^-8 on.
        let (zeta, sign) = (
            twiddles.forward.node((b.len() + n) / 2),
            1 - 2 * (n as i16 & 1),
        );
        let wrapped = [b[n].map(|x| m.times(x, zeta).wrapping_mul(sign)), b[n]];
        let mut sums = [0i32; RESIDUE];
        for (j, &x) in product.iter().enumerate() {
            for (sum, &y) in sums.iter_mut().zip(&wrapped.as_flattened()[RESIDUE - j..]) {
                *sum = sum.wrapping_add(i32::from(x).wrapping_mul(y.into()));
            }
        }
        *product = sums.map(|sum| narrow(m, sum as i16, (sum >> 16) as i16));
    }
    unroll!(height in 8 {
        let len = RESIDUE << height;
        if len < BLOCK {
            let groups = (BLOCK / 2 / RESIDUE) >> height;
            for group in 0..groups {
                let twiddle = twiddles.inverse.node(groups + group);
                let (lows, highs) = out[2 * len * group..][..2 * len].split_at_mut(len);
                for (low, high) in lows.iter_mut().zip(highs) {
                    (*low, *high) = join_pair(m, *low, *high, twiddle, len);
                }
            }
        }
    });
}

/// A sum of eight products, given as its two halves, over 2^16 and reduced.
#[inline(always)]
pub fn narrow<L: Lanes16>(m: &Modulus<L>, low: L, high: L) -> L {
    m.reduce(high.minus(low.low(m.inverse).high(m.q)))
}

pub fn decode_small(out: &mut [i16], bytes: &[u8]) {
    for (four, &byte) in out.as_chunks_mut::<4>().0.iter_mut().zip(bytes) {
        let byte = u16::from(byte);
        // Clearing the high bit of a 3 keeps every product within its bounds.
        let byte = byte & !(byte << 1 & 0xaa);
        *four = [byte & 3, byte >> 2 & 3, byte >> 4 & 3, byte >> 6]
            .map(|code| (code as i16).wrapping_sub(1));
    }
    out[4 * bytes.len() - 3..].fill(0);
}
