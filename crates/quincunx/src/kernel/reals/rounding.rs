//! Integer Gaussians from normals, with no rejection. `docs/trapdoors.md` gives the argument.
//!
//! Let Y be the real variable with `P(Y > y) = ρ(y + 1/2) + ρ(y + 3/2) + ...`, where ρ is the normal
//! density of deviation σ. The sum telescopes: the integer nearest `c + Y` is z with probability
//! `ρ(z - c)`, at every centre c. So Y is not normal, but it is a smooth function of a normal.
//!
//! Version 1 of IBE's sampler depends on every bit that this computes; see `schemes/ibe/sampler.rs`.

use super::functions::{nearest, polynomial, sqrt, two_to};

/// The smoothing deviation of the integers: from here up, ρ sums to 1 over any coset, to 2^-54.
pub const ETA: f64 = 1.4;

/// Y at σ = η is `N P(N²)`, for a standard normal N of at most 9.5 in size. This P is a minimax fit,
/// weighted so that each tail of Y is right to 2^-43 of itself plus 2^-66.
const WARP: [f64; 15] = [
    1.3694904947236766,
    1.484987035351922e-4,
    -1.5439429320324406e-6,
    2.1472509978579346e-8,
    -3.6834950451912997e-10,
    7.6022090654182e-12,
    -1.8369715282403857e-13,
    4.8694702043135346e-15,
    -1.2762426323688798e-16,
    2.9687282137060755e-18,
    -5.606555183311918e-20,
    7.972438346839405e-22,
    -7.866351777541073e-24,
    4.751810135149935e-26,
    -1.3149362082959957e-28,
];

#[inline(always)]
pub fn round_at_eta(centres: &mut [f64], normals: &[f64]) {
    for (centre, &normal) in centres.iter_mut().zip(normals) {
        let y = normal * polynomial(&WARP, normal * normal);
        // A large centre would swallow the low bits of Y.
        let whole = nearest(*centre);
        *centre = whole + nearest((*centre - whole) + y);
    }
}

/// The deviation of Y, if Y is a normal as nearly as doubles can tell.
///
/// Its tails differ from a normal's by about `N⁴ / 2880 σ⁴` of themselves, which sets the lower limit.
/// Past the upper one, the grid of a pair of normals would show in the pair's joint law.
pub fn plain_deviation(sigma: f64) -> Option<f64> {
    (two_to(10)..=two_to(16))
        .contains(&sigma)
        .then(|| sqrt(sigma * sigma - 1.0 / 12.0))
}

#[inline(always)]
pub fn round_in_place(values: &mut [f64]) {
    for value in values {
        *value = nearest(*value);
    }
}
