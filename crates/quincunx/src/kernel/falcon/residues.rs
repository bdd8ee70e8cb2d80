//! The solver's arithmetic modulo sixteen primes at once.
//!
//! The submission's code keeps a coefficient's residues side by side and transforms one prime at a
//! time, with a stride. Here each prime has a lane, so the same layout fills vectors at every layer
//! and every degree, with no shuffle. Residues lie in `[0, p)`.

use super::primes::{INVERSES, PRIMES, Row, Twiddles};
use crate::kernel::ct::opaque;
#[cfg(has_vectors)]
use crate::kernel::simd::Vector;

/// One `u32`, or a vector of them. Arithmetic wraps.
pub trait Lanes32: Copy {
    const COUNT: usize;

    /// Part number `part` of a row.
    fn read(row: &Row, part: usize) -> Self;
    fn write(self, row: &mut Row, part: usize);
    fn all(value: i32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn low(self, other: Self) -> Self;
    /// The high half of `self b - c d`, whose low half is zero.
    fn high_difference(self, b: Self, c: Self, d: Self) -> Self;
    /// From `[-p, p)` to `[0, p)`.
    fn lift(self, p: Self) -> Self;
}

impl Lanes32 for u32 {
    const COUNT: usize = 1;

    #[inline(always)]
    fn read(row: &Row, part: usize) -> Self {
        row[part]
    }
    #[inline(always)]
    fn write(self, row: &mut Row, part: usize) {
        row[part] = self;
    }
    #[inline(always)]
    fn all(value: i32) -> Self {
        value as Self
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }
    #[inline(always)]
    fn low(self, other: Self) -> Self {
        self.wrapping_mul(other)
    }
    #[inline(always)]
    fn high_difference(self, b: Self, c: Self, d: Self) -> Self {
        let wide = |x: Self, y: Self| u64::from(x).wrapping_mul(y.into());
        (wide(self, b).wrapping_sub(wide(c, d)) >> 32) as Self
    }
    #[inline(always)]
    fn lift(self, p: Self) -> Self {
        // The shift is hidden, so that the optimiser cannot see a choice, and branch on it.
        self.wrapping_add(p & (self as i32 >> (opaque(31) & 31)) as Self)
    }
}

#[cfg(has_vectors)]
impl<V: Vector> Lanes32 for V {
    const COUNT: usize = V::LANES32;

    #[inline(always)]
    fn read(row: &Row, part: usize) -> Self {
        V::load(row, part)
    }
    #[inline(always)]
    fn write(self, row: &mut Row, part: usize) {
        self.store(row, part);
    }
    #[inline(always)]
    fn all(value: i32) -> Self {
        V::splat32(value)
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.add32(other)
    }
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.sub32(other)
    }
    #[inline(always)]
    fn low(self, other: Self) -> Self {
        self.mul_low32(other)
    }
    #[inline(always)]
    fn high_difference(self, b: Self, c: Self, d: Self) -> Self {
        self.mul_high_difference32(b, c, d)
    }
    #[inline(always)]
    fn lift(self, p: Self) -> Self {
        self.min_unsigned32(self.add32(p))
    }
}

/// The primes of one part of a row.
#[derive(Clone, Copy)]
pub struct Prime<L> {
    p: L,
    inverse: L,
}

impl<L: Lanes32> Prime<L> {
    #[inline(always)]
    pub fn at(part: usize) -> Self {
        Self {
            p: L::read(&PRIMES, part),
            inverse: L::read(&INVERSES, part),
        }
    }

    #[inline(always)]
    fn sum(self, a: L, b: L) -> L {
        a.plus(b).minus(self.p).lift(self.p)
    }
}

/// `a b / 2^32`, for any `a`.
#[inline(always)]
pub fn montgomery<L: Lanes32>(a: L, b: L, Prime { p, inverse }: Prime<L>) -> L {
    a.high_difference(b, a.low(b.low(inverse)), p).lift(p)
}

/// Runs `$body` for each part of a row, with that part's primes.
macro_rules! each_part {
    ($part:ident, $prime:ident, $lanes:ty => $body:block) => {
        for $part in 0..PRIMES.len() / <$lanes>::COUNT {
            let $prime = Prime::<$lanes>::at($part);
            $body
        }
    };
}

#[inline(always)]
fn layer<L: Lanes32, const INVERSE: bool>(rows: &mut [Row], twiddles: &Twiddles, depth: u32) {
    let len = rows.len() >> (depth + 1);
    for group in 0..1 << depth {
        // A layer's twiddles in reverse are minus their inverses.
        let zeta = twiddles.0[if INVERSE {
            (2 << depth) - 1 - group
        } else {
            (1 << depth) + group
        }];
        let (low, high) = rows[2 * len * group..][..2 * len].split_at_mut(len);
        for j in 0..len {
            each_part!(part, prime, L => {
                let (a, b, zeta) = (L::read(&low[j], part), L::read(&high[j], part), L::read(&zeta, part));
                let (sum, difference) = if INVERSE {
                    (prime.sum(a, b), montgomery(b.minus(a).plus(prime.p), zeta, prime))
                } else {
                    let product = montgomery(b, zeta, prime);
                    (prime.sum(a, product), a.minus(product).lift(prime.p))
                };
                sum.write(&mut low[j], part);
                difference.write(&mut high[j], part);
            });
        }
    }
}

#[inline(always)]
pub fn residue_ntt<L: Lanes32>(rows: &mut [u32], twiddles: &Twiddles) {
    let rows = rows.as_chunks_mut().0;
    for depth in 0..rows.len().ilog2() {
        layer::<L, false>(rows, twiddles, depth);
    }
}

#[inline(always)]
pub fn residue_inverse_ntt<L: Lanes32>(rows: &mut [u32], twiddles: &Twiddles) {
    let rows = rows.as_chunks_mut().0;
    for depth in (0..rows.len().ilog2()).rev() {
        layer::<L, true>(rows, twiddles, depth);
    }
}

#[inline(always)]
pub fn residue_add_scale<L: Lanes32>(rows: &mut [u32], terms: &[i32], factor: &Row) {
    for (row, &term) in rows.as_chunks_mut().0.iter_mut().zip(terms) {
        each_part!(part, prime, L => {
            let sum = L::read(row, part).plus(L::all(term).lift(prime.p));
            montgomery(sum, L::read(factor, part), prime).write(row, part);
        });
    }
}

/// Neighbouring slots are the values at x and -x.
#[inline(always)]
fn pairs(rows: &[u32]) -> &[[Row; 2]] {
    rows.as_chunks().0.as_chunks().0
}

#[inline(always)]
pub fn residue_norm<L: Lanes32>(out: &mut [u32], f: &[u32]) {
    for (out, [a, b]) in out.as_chunks_mut().0.iter_mut().zip(pairs(f)) {
        each_part!(part, prime, L => { montgomery(L::read(a, part), L::read(b, part), prime).write(out, part) });
    }
}

#[inline(always)]
pub fn residue_lift<L: Lanes32>(out: &mut [u32], t: &[u32], f: &[u32], g: &[u32]) {
    let (t, f, g) = (t.as_chunks().0, pairs(f), pairs(g));
    for (slot, out) in out.as_chunks_mut().0.iter_mut().enumerate() {
        let (t, f, g) = (
            &t[slot / 2],
            &f[slot / 2][!slot % 2],
            &g[slot / 2][!slot % 2],
        );
        each_part!(part, prime, L => {
            let product = montgomery(L::read(f, part), L::read(g, part), prime);
            montgomery(L::read(t, part), product, prime).write(out, part);
        });
    }
}
