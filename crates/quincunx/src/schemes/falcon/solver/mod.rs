//! NTRUSolve (Algorithm 6), carried out on `F / f` instead of on F and G.
//!
//! Level d has `f_(d+1)(x²) = f_d(x) f_d(-x)` and `F_d = F_(d+1)(x²) g_d(-x)`. So `t = F / f` obeys
//! `t_d = t_(d+1)(x²) f_d(-x) g_d(-x)`. That factor has integer coefficients, and reducing F by a
//! multiple of f only changes t's integer part. Keeping t modulo 1 therefore does the work of Reduce
//! (Algorithm 7) at every level, with no loop whose length depends on the key.
//!
//! The first four levels have many narrow coefficients, and use residues. The rest use digits.

mod bezout;
mod digits;
mod tower;

use super::basis::FirstRow;
use super::parameters::Parameters;
use super::spectrum::Spectrum;
use crate::kernel::falcon::Q;
use crate::kernel::reals::functions::nearest;
use crate::toolkit::buffers::Wiped;
use digits::Wide;
use tower::Tower;

/// The digits in a coefficient of f_d or g_d, from level 4 down. Those have about `6.2 · 2^d` bits.
const DIGITS: [usize; 7] = [2, 4, 8, 14, 28, 55, 108];

/// t_0 modulo 1, to 30 bits or more, where `small` is f and then g. f(1) is odd.
///
/// None if their resultants have a common factor, which becomes public.
pub fn fraction(small: &[i16]) -> Option<Wiped<f64>> {
    let (f, g) = small.split_at(small.len() / 2);
    let (f, g) = (Tower::new(f), Tower::new(g));
    let t = wide_fraction(&f.last(), &g.last(), tower::PRECISION, &DIGITS[1..])?;
    Some(tower::lift(&t, &f, &g))
}

/// t to `precision` digits, at a level whose successors have `widths`.
fn wide_fraction(f: &Wide, g: &Wide, precision: usize, widths: &[usize]) -> Option<Wide> {
    if f.n == 1 {
        return bezout::fraction(&f.digits, &g.digits, precision)
            .map(|digits| Wide { n: 1, digits });
    }
    let norm = |a: &Wide| a.times_conjugate(a, a.n / 2, 0..widths[0]);
    // Each product moves the error up by the width of its factor.
    let width = f.width();
    let t = wide_fraction(&norm(f), &norm(g), precision + 2 * width, &widths[1..])?;
    let t = t.times_conjugate(f, f.n, width..t.width());
    Some(t.times_conjugate(g, g.n, width..t.width()))
}

/// The F of Algorithm 7's result, given t modulo 1.
///
/// As `G = t g + q / f`, its k is the rounding of `t + q g* / (f d00)`. Then `F = (k - t) (-f)`.
pub fn reduce(big_f: &mut [i16], t: &[f64], first: &FirstRow, set: &Parameters) {
    let FirstRow {
        g, minus_f, d00, ..
    } = first;
    let minus_ratio = Spectrum::products(&[[minus_f, g]])
        .adjoint()
        .over(&Spectrum::inner_product(&[[minus_f, minus_f]]));
    let mut offsets = minus_ratio.over(d00).coefficients(set);
    for (offset, t) in offsets.iter_mut().zip(t) {
        *offset = nearest(t - f64::from(Q) * *offset) - t;
    }
    Spectrum::products(&[[&Spectrum::of_reals(&offsets, set), minus_f]]).round(big_f, set);
}
