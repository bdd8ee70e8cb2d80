//! The first four levels, modulo sixteen primes: 495 bits, of which the longest value takes 450.
//!
//! In the NTT domain a field norm is a product of neighbouring slots, so one transform of f serves
//! all four levels, on the way down and on the way up.

use super::DIGITS;
use super::digits::{BITS, MASK, Wide, signed};
use crate::kernel::falcon::{
    Kernels, PRIMES, Recombination, Row, TO_MONTGOMERY, Twiddles, WORD_SHIFT,
};
use crate::kernel::reals::functions::{to_real, two_to};
use crate::support::once::Once;
use crate::toolkit::buffers::Wiped;

const LEVELS: usize = 4;
/// The digits of t_4. Lifting it to t_0 costs about 205 of their 240 bits.
pub const PRECISION: usize = 4;

fn twiddles() -> &'static Twiddles {
    static TWIDDLES: Once<Twiddles> = Once::new();
    TWIDDLES.get_or_init(Twiddles::new)
}

/// A polynomial's residues, or its transform's.
#[derive(Clone)]
struct Residues(Wiped<u32>);

impl Residues {
    fn zeros(n: usize) -> Self {
        Self(Wiped::zeros(n * PRIMES.len()))
    }

    fn n(&self) -> usize {
        self.0.len() / PRIMES.len()
    }

    /// A step of Horner's rule.
    fn add_scale(&mut self, terms: impl Iterator<Item = i32>, factor: &Row) {
        let mut buffer = Wiped::zeros(self.n());
        buffer
            .iter_mut()
            .zip(terms)
            .for_each(|(slot, term)| *slot = term);
        Kernels::selected().residue_add_scale(&mut self.0, &buffer, factor);
    }

    /// Hands 128 bits of each coefficient of a transform to `deliver`.
    fn recombine(mut self, window: &Recombination, mut deliver: impl FnMut(usize, u128)) {
        Kernels::selected().residue_inverse_ntt(&mut self.0, twiddles());
        self.add_scale([].into_iter(), &Recombination::factor(self.n()));
        for (i, row) in self.0.as_chunks().0.iter().enumerate() {
            deliver(i, window.bits(row));
        }
    }
}

/// The transforms of f_0 to f_4.
pub struct Tower([Residues; LEVELS + 1]);

impl Tower {
    pub fn new(f: &[i16]) -> Self {
        let kernels = Kernels::selected();
        let mut levels: [Residues; _] =
            core::array::from_fn(|level| Residues::zeros(f.len() >> level));
        levels[0].add_scale(f.iter().map(|&x| x.into()), &TO_MONTGOMERY);
        kernels.residue_ntt(&mut levels[0].0, twiddles());
        for level in 0..LEVELS {
            let (above, below) = levels.split_at_mut(level + 1);
            kernels.residue_norm(&mut below[0].0, &above[level].0);
        }
        Self(levels)
    }

    /// f_4.
    pub fn last(&self) -> Wide {
        let (last, n) = (self.0[LEVELS].clone(), self.0[LEVELS].n());
        let mut digits = Wiped::zeros(DIGITS[0] * n);
        last.recombine(&const { Recombination::new(0) }, |i, bits| {
            (digits[i], digits[n + i]) = (bits as i64 & MASK, signed((bits >> BITS) as i64));
        });
        Wide { n, digits }
    }
}

/// From t_4 to t_0, modulo 1.
pub fn lift(t: &Wide, f: &Tower, g: &Tower) -> Wiped<f64> {
    let (kernels, mut lifted) = (Kernels::selected(), Residues::zeros(t.n));
    for half in (0..2 * PRECISION).rev() {
        let digits = t.digits[half / 2 * t.n..][..t.n].iter();
        let terms = digits.map(|digit| (digit >> (half % 2 * 30)) as i32 & ((1 << 30) - 1));
        lifted.add_scale(
            terms,
            if half == 0 {
                &TO_MONTGOMERY
            } else {
                &WORD_SHIFT
            },
        );
    }
    kernels.residue_ntt(&mut lifted.0, twiddles());
    for level in (0..LEVELS).rev() {
        let mut above = Residues::zeros(2 * lifted.n());
        kernels.residue_lift(&mut above.0, &lifted.0, &f.0[level].0, &g.0[level].0);
        lifted = above;
    }
    let mut fractions = Wiped::zeros(lifted.n());
    lifted.recombine(
        &const { Recombination::new(PRECISION as u32 * BITS - 128) },
        |i, bits| {
            fractions[i] = to_real((bits >> 64) as i64 >> 14) * two_to(-50);
        },
    );
    fractions
}
