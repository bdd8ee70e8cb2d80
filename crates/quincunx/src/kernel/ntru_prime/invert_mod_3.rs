//! Inversion in R/3 by Bernstein and Yang's division steps, on planes of bits.
//!
//! A word keeps 48 coefficients. With the next 16 above them, it takes 16 steps without looking at
//! its neighbours, so a vector of words needs no shuffle. The lowest word decides the steps.

use super::MAX_LEN;
use crate::kernel::ct::opaque_word;

/// The steps in a jump.
const JUMP: usize = 16;
/// The coefficients that a word keeps.
const KEPT: usize = 64 - JUMP;
/// The words that move together.
const GROUP: usize = 8;
/// The word whose lowest bit is the cofactors' x^0.
const ORIGIN: usize = (2 * MAX_LEN).div_ceil(KEPT);
const WORDS: usize = ORIGIN + GROUP + 2;

/// Coefficients as two planes. A sign means nothing where the coefficient is zero.
#[derive(Clone, Copy)]
struct Trits<T> {
    nonzero: T,
    negative: T,
}

type Poly = Trits<[u64; WORDS]>;

impl Poly {
    const ZERO: Self = Self {
        nonzero: [0; WORDS],
        negative: [0; WORDS],
    };

    #[inline(always)]
    fn set(&mut self, index: usize, x: i16) {
        self.nonzero[index / KEPT] |= (x as u64 & 1) << (index % KEPT);
        self.negative[index / KEPT] |= (x as u64 >> 1 & 1) << (index % KEPT);
    }

    /// Word `index`, with the next one's first coefficients above its own.
    #[inline(always)]
    fn word(&self, index: usize) -> Trits<u64> {
        Trits {
            nonzero: self.nonzero[index] | self.nonzero[index + 1] << KEPT,
            negative: self.negative[index] | self.negative[index + 1] << KEPT,
        }
    }
}

/// One step, as masks: whether it swaps, and the factor `-g(0) / f(0)`.
#[derive(Clone, Copy)]
struct Step {
    swaps: u64,
    factor: Trits<u64>,
}

impl Step {
    /// `(f or g, (g + factor f) / x)`.
    #[inline(always)]
    fn apply(&self, f: Trits<u64>, g: Trits<u64>) -> (Trits<u64>, Trits<u64>) {
        let term = f.nonzero & self.factor.nonzero;
        let signs_differ = f.negative ^ g.negative;
        let opposite = signs_differ ^ self.factor.negative;
        let kept = Trits {
            nonzero: f.nonzero ^ (self.swaps & (f.nonzero ^ g.nonzero)),
            negative: f.negative ^ (self.swaps & signs_differ),
        };
        let sum = Trits {
            nonzero: ((g.nonzero ^ term) | (g.nonzero & !opposite)) >> 1,
            negative: (g.negative ^ (term & (opposite ^ g.nonzero))) >> 1,
        };
        (kept, sum)
    }
}

#[inline(always)]
fn decide(steps: &mut [Step; JUMP], delta: &mut i64, mut f: Trits<u64>, mut g: Trits<u64>) {
    for step in steps {
        let nonzero = opaque_word((g.nonzero & 1).wrapping_neg());
        let negative = opaque_word(((f.negative ^ g.negative) & 1).wrapping_sub(1));
        let swaps = nonzero & opaque_word((delta.wrapping_neg() >> 63) as u64);
        *delta = (*delta ^ swaps as i64)
            .wrapping_sub(swaps as i64)
            .wrapping_add(1);
        *step = Step {
            swaps,
            factor: Trits { nonzero, negative },
        };
        (f, g) = step.apply(f, g);
    }
}

/// Takes the steps on the words from `start` to `end`, and on the rest of their last group.
#[inline(always)]
#[allow(clippy::needless_range_loop)] // the planes are indexed together
fn jump(steps: &[Step; JUMP], f: &mut Poly, g: &mut Poly, mut start: usize, end: usize) {
    while start < end {
        assert!(start < WORDS - GROUP);
        let mut planes = [[0; GROUP]; 4];
        for j in 0..GROUP {
            let (f, g) = (f.word(start + j), g.word(start + j));
            (planes[0][j], planes[1][j], planes[2][j], planes[3][j]) =
                (f.nonzero, f.negative, g.nonzero, g.negative);
        }
        for step in steps {
            for j in 0..GROUP {
                let trits = |plane: usize| Trits {
                    nonzero: planes[plane][j],
                    negative: planes[plane + 1][j],
                };
                let (f, g) = step.apply(trits(0), trits(2));
                (planes[0][j], planes[1][j], planes[2][j], planes[3][j]) =
                    (f.nonzero, f.negative, g.nonzero, g.negative);
            }
        }
        for (out, plane) in [
            &mut f.nonzero,
            &mut f.negative,
            &mut g.nonzero,
            &mut g.negative,
        ]
        .into_iter()
        .zip(&planes)
        {
            for j in 0..GROUP {
                out[start + j] = plane[j] & (u64::MAX >> JUMP);
            }
        }
        start += GROUP;
    }
}

#[inline(always)]
pub fn invert_small(out: &mut [i16], small: &[i16]) -> bool {
    let p = small.len();
    let (mut f, mut g, mut v, mut r) = (Poly::ZERO, Poly::ZERO, Poly::ZERO, Poly::ZERO);
    // Both polynomials are reversed: f = 1 - x^(p - 1) - x^p.
    for (index, x) in [(0, 1), (p - 1, -1), (p, -1)] {
        f.set(index, x);
    }
    for (index, &x) in small.iter().rev().enumerate() {
        g.set(index, x);
    }
    r.set(ORIGIN * KEPT, 1);

    // Steps past 2 p find g = 0, and change only delta.
    let jumps = (2 * p).div_ceil(JUMP);
    let mut delta = 1;
    let mut steps = [Step {
        swaps: 0,
        factor: f.word(0),
    }; JUMP];
    for jump_number in 1..=jumps {
        let (done, left) = (JUMP * jump_number, JUMP * (jumps - jump_number));
        decide(&mut steps, &mut delta, f.word(0), g.word(0));
        // As modulo q, coefficients further up than the steps that are left never matter.
        jump(&steps, &mut f, &mut g, 0, left.min(p) / KEPT + 1);
        let top = ORIGIN * KEPT - (p - 1).saturating_sub(left);
        jump(
            &steps,
            &mut v,
            &mut r,
            ORIGIN - done.div_ceil(KEPT),
            top / KEPT + 1,
        );
    }

    // Now f is ±1, and v holds the inverse times that, reversed, below x^(2 - p).
    for (i, out) in out[..p].iter_mut().enumerate() {
        let index = ORIGIN * KEPT - (p - 1) - i;
        let nonzero = v.nonzero[index / KEPT] >> (index % KEPT) & 1;
        let negative = (v.negative[index / KEPT] >> (index % KEPT) ^ f.negative[0]) & nonzero;
        *out = nonzero.wrapping_sub(negative << 1) as i16;
    }
    delta == (JUMP * jumps - 2 * p + 1) as i64
}
