//! Arithmetic modulo 12289 that treats each lane alike, and the twiddles of its transform.
//!
//! Any 16-bit value is below 9562 in size after `reduce`, and below 9219 after a product with a
//! centred constant.

use super::{MAX_N, Q};
use crate::kernel::lanes16::{Lanes16, each_vector};
use crate::kernel::modular::{bit_reverse, centred, inverse_mod_word, power};
use crate::kernel::montgomery16::Multipliers;

const MODULUS: i64 = Q as i64;
/// A primitive root of unity of order `2 MAX_N`.
const PSI: i64 = 7;

/// By group of butterflies, for both degrees. The widest layer is group 1.
pub const ZETAS: [i64; MAX_N] = table!(i => power(PSI, bit_reverse(i, MAX_N.ilog2()), MODULUS));
/// A layer's twiddles in reverse are minus their inverses.
pub const INVERSE_ZETAS: [i64; MAX_N] = table!(i => match i {
    0 => 1,
    _ => -ZETAS[(3 << i.ilog2()) - 1 - i],
});

pub type Twiddles = Multipliers<Q, MAX_N>;
pub static GROUPS: [Twiddles; 2] = [Multipliers::new(ZETAS), Multipliers::new(INVERSE_ZETAS)];

/// `x y / 2^16`, given `y / Q` modulo 2^16.
#[inline(always)]
fn times<L: Lanes16>(x: L, (y, y_over_q): (L, L)) -> L {
    x.montgomery(y, y_over_q, L::all(Q))
}

#[inline(always)]
fn montgomery<L: Lanes16>(x: L, y: L) -> L {
    times(
        x,
        (
            y,
            y.low(L::all(const { inverse_mod_word(Q as u64) as i16 })),
        ),
    )
}

/// `x 2^16`.
#[inline(always)]
fn raise<L: Lanes16>(x: L) -> L {
    montgomery(x, L::all(const { centred(1 << 32, MODULUS) as i16 }))
}

#[inline(always)]
fn reduce<L: Lanes16>(x: L) -> L {
    let quotient = x.rounded(L::all(const { ((32768 + MODULUS / 2) / MODULUS) as i16 }));
    x.minus(quotient.low(L::all(Q)))
}

/// The representative nearest to zero, of a value below `3 Q / 2` in size.
#[inline(always)]
fn nearest<L: Lanes16>(x: L) -> L {
    // The high half of a product with 1 is the sign.
    let (half, one) = (L::all(Q / 2), L::all(1));
    let quotient = half.plus(x).high(one).minus(half.minus(x).high(one));
    x.minus(quotient.low(L::all(Q)))
}

/// A butterfly of the layer that joins coefficients `len` apart. Forward, every other layer reduces,
/// so values stay below 28,000, and end below 18,780.
#[inline(always)]
pub fn butterfly<L: Lanes16, const INVERSE: bool>(
    low: L,
    high: L,
    zeta: (L, L),
    len: usize,
) -> (L, L) {
    if INVERSE {
        return (reduce(low.plus(high)), times(low.minus(high), zeta));
    }
    let low = if len.ilog2().is_multiple_of(2) {
        reduce(low)
    } else {
        low
    };
    let product = times(high, zeta);
    (low.plus(product), low.minus(product))
}

/// The twiddle of the butterfly at coefficient `start`, in every lane.
#[inline(always)]
pub fn group_twiddle<L: Lanes16, const INVERSE: bool>(
    n: usize,
    start: usize,
    len: usize,
) -> (L, L) {
    let (table, group) = (
        &GROUPS[usize::from(INVERSE)],
        (n + start) >> (len.ilog2() + 1),
    );
    (
        L::all(table.value[group % MAX_N]),
        L::all(table.over_q[group % MAX_N]),
    )
}

/// One layer, in memory, for `len` of a vector or more.
#[inline(always)]
pub fn layer<L: Lanes16, const INVERSE: bool>(f: &mut [i16], len: usize) {
    let (n, mut start) = (f.len(), 0);
    while start < n {
        let zeta = group_twiddle::<L, INVERSE>(n, start, len);
        let (low, high) = f[start..][..2 * len].split_at_mut(len);
        each_vector!(j in len, L => {
            let (a, b) = butterfly::<L, INVERSE>(L::read(low, j), L::read(high, j), zeta, len);
            a.write(low, j);
            b.write(high, j);
        });
        start += 2 * len;
    }
}

/// Divides by the degree, and centres.
#[inline(always)]
pub fn normalise<L: Lanes16>(f: &mut [i16]) {
    let scale = L::all((65536 >> f.len().ilog2()) as i16);
    each_vector!(j in f.len(), L => { nearest(montgomery(L::read(f, j), scale)).write(f, j) });
}

#[inline(always)]
pub fn multiply<L: Lanes16>(a: &mut [i16], b: &[i16]) {
    let b = &b[..a.len()];
    each_vector!(j in a.len(), L => { raise(montgomery(L::read(a, j), L::read(b, j))).write(a, j) });
}

/// The power `Q - 2`, a bit at a time over all slots.
#[inline(always)]
pub fn invert<L: Lanes16>(out: &mut [i16], a: &[i16]) {
    let a = &a[..out.len()];
    out.fill(1);
    for bit in (0..=Q.ilog2()).rev() {
        each_vector!(j in out.len(), L => {
            let mut power = montgomery(raise(L::read(out, j)), L::read(out, j));
            if (Q - 2) >> bit & 1 == 1 {
                power = montgomery(power, raise(L::read(a, j)));
            }
            power.write(out, j);
        });
    }
}

#[inline(always)]
pub fn centre<L: Lanes16>(a: &mut [i16]) {
    each_vector!(j in a.len(), L => { nearest(reduce(L::read(a, j))).write(a, j) });
}

#[inline(always)]
pub fn subtract_from<L: Lanes16>(a: &mut [i16], b: &[i16]) {
    let b = &b[..a.len()];
    each_vector!(j in a.len(), L => { nearest(reduce(L::read(b, j).minus(L::read(a, j)))).write(a, j) });
}

#[inline(always)]
pub fn squared_norm(a: &[i16]) -> u64 {
    let mut sum = 0u64;
    for &x in a {
        sum = sum.wrapping_add((i32::from(x).wrapping_mul(x.into()) as u32).into());
    }
    sum
}
