//! Inversion in R/q by Bernstein and Yang's division steps, two to a pass.
//!
//! A step replaces `(f, g)` by `(f or g, (f(0) g - g(0) f) / x)`. Two of them make
//! `g = (α f + β g + γ x s) / x²`, where `s` is the `f` between them; and if the second swaps, the
//! first found `g(0) = 0`, so the new `f` is just `g / x`. That takes three products, not four.
//!
//! The cofactors `(v, r)` take the same steps, as polynomials in `1 / x`.

use super::field::Field;
use super::{Aligned, MAX_LEN};
use crate::kernel::ct::opaque;
use crate::kernel::lanes16::{Lanes16, each_vector};

/// The most lanes in a vector.
const WIDEST: usize = 32;
/// Where the cofactors keep x^0.
const ORIGIN: usize = 2 * MAX_LEN;

/// Two steps. Each factor `c` comes with `round(2^15 c / q)`.
struct DoubleStep {
    swaps: [i16; 2],
    factors: [(i16, i16); 3],
}

/// All ones if `delta > 0` and `head != 0`, which also negates `delta`. It then counts the step.
#[inline(always)]
fn swaps(delta: &mut i32, head: i32) -> i32 {
    let mask =
        opaque(((delta.wrapping_neg() & (head | head.wrapping_neg())) >> 31) as usize) as i32;
    *delta = (*delta ^ mask).wrapping_sub(mask).wrapping_add(1);
    mask
}

impl DoubleStep {
    /// Decides from two coefficients of each polynomial, and updates `delta` and `f0`.
    #[inline(always)]
    fn new(delta: &mut i32, f0: &mut i32, f1: i16, g: [i16; 2], field: &Field) -> Self {
        let pick = |mask: i32, a: i32, b: i32| b ^ (mask & (a ^ b));
        let (g0, g1) = (field.freeze(g[0].into()), i32::from(g[1]));
        let head = field.freeze(f0.wrapping_mul(g1).wrapping_sub(g0.wrapping_mul(f1.into())));
        let (first, second) = (swaps(delta, g0), swaps(delta, head));
        let s0 = pick(first, g0, *f0);
        let factor = |c: i32| {
            (
                c as i16,
                (i64::from(c)
                    .wrapping_mul(field.reciprocal)
                    .wrapping_add(1 << 31)
                    >> 32) as i16,
            )
        };
        let (alpha, beta) = (
            field.multiply(s0, g0).wrapping_neg(),
            field.multiply(s0, *f0),
        );
        *f0 = pick(second, field.freeze(g1), s0);
        Self {
            swaps: [first as i16, second as i16],
            factors: [factor(alpha), factor(beta), factor(head.wrapping_neg())],
        }
    }

    /// Updates `len` coefficients, which stay below 2.4 q. `f[j]` is the coefficient of x^(j + 1).
    #[inline(always)]
    fn apply<L: Lanes16>(&self, f: &mut [i16], g: &mut [i16], len: usize, q: i16) {
        let (f, g) = (&mut f[..len + 1], &mut g[..len + 2]);
        let (first, second, q) = (L::all(self.swaps[0]), L::all(self.swaps[1]), L::all(q));
        let [a, b, c] = self.factors;
        let (alpha, beta, gamma) = (L::all(a.0), L::all(b.0), L::all(c.0));
        let (alpha_over_q, beta_over_q, gamma_over_q) = (L::all(a.1), L::all(b.1), L::all(c.1));
        each_vector!(j in len, L => {
            let (f2, g2) = (L::read(f, j + 1), L::read(g, j + 2));
            let s1 = first.pick(L::read(g, j + 1), L::read(f, j));
            let sum = f2.low(alpha).plus(g2.low(beta)).plus(s1.low(gamma));
            let quotient = f2.rounded(alpha_over_q).plus(g2.rounded(beta_over_q)).plus(s1.rounded(gamma_over_q));
            second.pick(g2, s1).write(f, j);
            sum.minus(quotient.low(q)).write(g, j);
        });
    }
}

#[inline(always)]
pub fn invert_triple<L: Lanes16>(out: &mut [i16], small: &[i16], field: &Field) {
    let (p, q) = (field.p, field.modulus.q);
    let (mut f, mut g) = (
        Aligned([0; MAX_LEN + WIDEST]),
        Aligned([0; MAX_LEN + WIDEST]),
    );
    let (mut v, mut r) = (
        Aligned([0; ORIGIN + 2 * WIDEST]),
        Aligned([0; ORIGIN + 2 * WIDEST]),
    );
    let (f, g, v, r) = (&mut f.0, &mut g.0, &mut v.0, &mut r.0);
    // Both polynomials are reversed: f = 1 - x^(p - 1) - x^p.
    let (mut delta, mut f0) = (1, 1);
    (f[p - 2], f[p - 1], r[ORIGIN]) = (-1, -1, 1);
    for (g, &x) in g.iter_mut().zip(small[..p].iter().rev()) {
        *g = x;
    }

    let whole = |len: usize| (len + L::COUNT - 1) & !(L::COUNT - 1);
    let mut step = DoubleStep::new(&mut delta, &mut f0, f[0], [g[0], g[1]], field);
    for pass in 1..p {
        // A coefficient moves down one place in a step, so those further up than the steps that
        // are left never matter.
        let (done, left) = (2 * pass, 2 * (p - pass));
        step.apply::<L>(f, g, whole(left.min(p + 1)), q);
        // The next decision overlaps with the cofactors' pass.
        let next = DoubleStep::new(&mut delta, &mut f0, f[0], [g[0], g[1]], field);
        let start = (ORIGIN - done) & !(L::COUNT - 1);
        let end = whole(ORIGIN + 1 - (p - 1).saturating_sub(left));
        step.apply::<L>(&mut v[start..], &mut r[start..], end - start, q);
        step = next;
    }
    let start = (ORIGIN - 2 * p) & !(L::COUNT - 1);
    step.apply::<L>(&mut v[start..], &mut r[start..], whole(p + WIDEST), q);

    // Now f is the constant f0, and v holds the inverse times f0, reversed, below x^(2 - p).
    let scale = invert(field.multiply(f0, 3), field);
    for (out, &x) in out
        .iter_mut()
        .zip(v[ORIGIN + 1 - 2 * p..][..p].iter().rev())
    {
        *out = field.multiply(x.into(), scale) as i16;
    }
}

/// `x^(q - 2)`.
#[inline(always)]
fn invert(x: i32, field: &Field) -> i32 {
    let mut power = 1;
    for bit in (0..13).rev() {
        power = field.multiply(power, power);
        if (field.modulus.q - 2) >> bit & 1 == 1 {
            power = field.multiply(power, x);
        }
    }
    power
}
