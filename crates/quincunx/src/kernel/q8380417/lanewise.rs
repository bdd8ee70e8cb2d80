//! The kernels that treat each coefficient alone, shared by every back end.
//!
//! They are branch-free loops of fixed length, which the compiler vectorises for the entry point
//! that they are inlined into.

use super::{D, Poly, Q};

/// Where s₂ starts in a paired polynomial.
pub const PAIR_SHIFT: u32 = 9;

/// γ₂, and the constants that divide by 2 γ₂ without a division.
pub struct Rounding {
    gamma2: i32,
    /// (Q - 1) / 2 γ₂: the number of values of the high bits.
    levels: i32,
    /// 2^25 over 2 γ₂ / 2^9, rounded up. The quotient it gives is exact for both values of γ₂.
    reciprocal: i32,
}

impl Rounding {
    pub const fn new(gamma2: i32) -> Self {
        let reciprocal = (1u32 << 25).div_ceil((2 * gamma2 as u32) >> 9) as i32;
        Self {
            gamma2,
            levels: (Q - 1) / (2 * gamma2),
            reciprocal,
        }
    }

    /// Algorithm 36, for `r` in `[0, Q)`.
    #[inline(always)]
    pub fn decompose(&self, r: i32) -> (i32, i32) {
        let r1 = ((r + self.gamma2 - 1) >> 9).wrapping_mul(self.reciprocal) >> 25;
        let r0 = r - r1.wrapping_mul(2 * self.gamma2);
        let wraps = (self.levels - 1 - r1) >> 31; // lines 3-5
        (r1 & !wraps, r0 + wraps)
    }

    /// Algorithm 40 where the hint is 1, for `r` in `[0, Q)`.
    #[inline(always)]
    pub fn use_hint(&self, r: i32) -> i32 {
        let (r1, r0) = self.decompose(r);
        let moved = r1 + (((r0 - 1) >> 31) | 1); // up if r0 > 0, and otherwise down
        let moved = moved + ((moved >> 31) & self.levels);
        moved & ((moved - self.levels) >> 31)
    }
}

/// The representative in `[0, Q)` of a value in `(-Q, 2 Q)`.
#[inline(always)]
pub fn canonical(x: i32) -> i32 {
    let x = x + ((x >> 31) & Q) - Q;
    x + ((x >> 31) & Q)
}

/// The representative nearest to zero of a value in `[0, Q)`.
#[inline(always)]
pub fn centred(x: i32) -> i32 {
    x - (((Q / 2 - x) >> 31) & Q)
}

/// Negative if `x` is `bound` or more in size.
#[inline(always)]
fn margin(x: i32, bound: i32) -> i32 {
    (bound - 1 - x) | (bound - 1 + x)
}

/// Algorithm 15 on accepted half-bytes, stored from coefficient `found` on. Returns the new count.
#[inline(always)]
pub fn store_bounded(out: &mut Poly, found: usize, eta: i32, accepted: &[i16]) -> usize {
    // For η = 2 the value is taken modulo 5, and (13 b) >> 6 is b / 5 for every half-byte.
    let fold = if eta == 2 { 5 } else { 0 };
    for (out, &b) in out.0[found..].iter_mut().zip(accepted) {
        *out = eta - i32::from(b - fold * ((13 * b) >> 6));
    }
    (found + accepted.len()).min(256)
}

/// The half-bytes below this are accepted (Algorithm 15).
#[inline(always)]
pub fn half_byte_limit(eta: i32) -> i16 {
    if eta == 2 { 15 } else { 9 }
}

/// The challenge of a rejected attempt is secret, so this follows the shuffle without indexing by
/// it: it tracks where each non-zero coefficient has moved, and then compares with every position.
#[inline(always)]
pub fn place_ball(out: &mut Poly, choices: &[u8], signs: u64) {
    let equal = |a: u8, b: u8| u8::from(a == b).wrapping_neg();
    let mut places = [0; 64];
    for (t, &j) in (0u8..).zip(choices) {
        let i = t.wrapping_sub(choices.len() as u8);
        for (place, number) in places.iter_mut().zip(&COUNTING) {
            *place ^= equal(*place, j) & (i ^ j); // line 11
            *place ^= equal(*number, t) & (*place ^ j); // line 12
        }
    }
    let mut c = [0; 256];
    for (t, &place) in places[..choices.len()].iter().enumerate() {
        let value = ((signs >> t) as u8 & 1).wrapping_neg() | 1;
        for (c, &position) in c.iter_mut().zip(&COUNTING) {
            *c |= equal(position, place) & value;
        }
    }
    for (out, c) in out.0.iter_mut().zip(c) {
        *out = i32::from(c as i8);
    }
}

const COUNTING: [u8; 256] = table!(i => i as u8);

#[inline(always)]
pub fn power2round_sum(t1: &mut Poly, t0: &mut Poly) {
    for (t1, t0) in t1.0.iter_mut().zip(&mut t0.0) {
        let t = canonical(*t1 + *t0);
        *t1 = (t + (1 << (D - 1)) - 1) >> D;
        *t0 = t - (*t1 << D);
    }
}

#[inline(always)]
pub fn high_bits(out: &mut Poly, w: &Poly, rounding: &Rounding) {
    for (out, &w) in out.0.iter_mut().zip(&w.0) {
        *out = rounding.decompose(w).0;
    }
}

#[inline(always)]
pub fn is_within(poly: &Poly, bound: i32) -> bool {
    let mut margins = 0;
    for &x in &poly.0 {
        margins |= margin(x, bound);
    }
    margins >= 0
}

#[inline(always)]
pub fn add_first(y: &mut Poly, pair: &Poly, bound: i32) -> bool {
    let mut margins = 0;
    for (y, &pair) in y.0.iter_mut().zip(&pair.0) {
        *y += centred(pair) << (32 - PAIR_SHIFT) >> (32 - PAIR_SHIFT);
        margins |= margin(*y, bound);
    }
    margins >= 0
}

#[inline(always)]
pub fn subtract_second(w: &mut Poly, pair: &Poly, rounding: &Rounding, bound: i32) -> bool {
    let mut margins = 0;
    for (w, &pair) in w.0.iter_mut().zip(&pair.0) {
        *w = canonical(*w - ((centred(pair) + (1 << (PAIR_SHIFT - 1))) >> PAIR_SHIFT));
        margins |= margin(rounding.decompose(*w).1, bound);
    }
    margins >= 0
}

#[inline(always)]
pub fn make_hint(r: &mut Poly, z: &Poly, rounding: &Rounding) -> bool {
    let mut margins = 0;
    for (r, &z) in r.0.iter_mut().zip(&z.0) {
        margins |= margin(centred(z), rounding.gamma2);
        let change = rounding.decompose(*r).0 ^ rounding.decompose(canonical(*r + z)).0;
        *r = (-change >> 31) & 1;
    }
    margins >= 0
}
