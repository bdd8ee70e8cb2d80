//! NTRUSolve, for degrees so small that the resultants fit in 40 bits or so.

use super::Q;
use super::basis::spectrum;
use super::ring::{multiply, subtract};
use super::tree::entrywise;
use crate::trapdoor::fourier::inverse;

/// Algorithm 6: F and G with `f G - g F = q`, if the resultants of f and g are coprime.
pub fn ntru_solve(f: &[i64], g: &[i64]) -> Option<[Vec<i64>; 2]> {
    if let ([f], [g]) = (f, g) {
        let (u, _) = bezout(*f, *g)?;
        let big_g = (u * Q).checked_rem(*g)?;
        let big_f = (*f as i128 * big_g as i128 - Q as i128) / *g as i128;
        return Some([vec![big_f as i64], vec![big_g]]);
    }
    let field_norm = |a: &[i64]| Vec::from_iter(multiply(a, &at_minus_x(a)).into_iter().step_by(2));
    let [big_f, big_g] = ntru_solve(&field_norm(f), &field_norm(g))?;
    let lift = |a: &[i64], b: &[i64]| multiply(&spread(a, 2), &at_minus_x(b));
    Some(reduce(f, g, [lift(&big_f, g), lift(&big_g, f)]))
}

/// `a(x^stride)`, in the ring whose degree is `stride` times that of `a`.
pub fn spread(a: &[i64], stride: usize) -> Vec<i64> {
    let coefficient = |i: usize| {
        if i.is_multiple_of(stride) {
            a[i / stride]
        } else {
            0
        }
    };
    (0..a.len() * stride).map(coefficient).collect()
}

fn at_minus_x(a: &[i64]) -> Vec<i64> {
    a.iter()
        .zip([1, -1].iter().cycle())
        .map(|(a, sign)| a * sign)
        .collect()
}

/// u and v with `u a + v b = 1`.
fn bezout(a: i64, b: i64) -> Option<(i64, i64)> {
    if b == 0 {
        return (a.abs() == 1).then_some((a, 0));
    }
    bezout(b, a % b).map(|(u, v)| (v, u - a / b * v))
}

/// One step of Algorithm 7, which is enough while the quotient fits in a double.
fn reduce(f: &[i64], g: &[i64], [big_f, big_g]: [Vec<i64>; 2]) -> [Vec<i64>; 2] {
    let [a, b, c, d] = [f, g, &big_f, &big_g].map(spectrum);
    let quotient =
        |j: usize| (c[j] * a[j].conj() + d[j] * b[j].conj()) / (a[j].norm_sqr() + b[j].norm_sqr());
    let k = Vec::from_iter(
        inverse(&entrywise(f.len(), quotient))
            .iter()
            .map(|k| k.round() as i64),
    );
    [
        subtract(&big_f, &multiply(&k, f)),
        subtract(&big_g, &multiply(&k, g)),
    ]
}
