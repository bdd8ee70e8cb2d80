//! Z\[x\]/(x^n + 1), and its quotient by q.

use super::Q;

/// Has order 2048 modulo q.
const ROOT: i64 = 7;

/// The schoolbook product, over the integers.
pub fn multiply(a: &[i64], b: &[i64]) -> Vec<i64> {
    let n = a.len();
    let mut product = vec![0; 2 * n];
    for (i, a) in a.iter().enumerate() {
        for (sum, b) in product[i..].iter_mut().zip(b) {
            *sum += a * b;
        }
    }
    subtract(&product[..n], &product[n..])
}

pub fn subtract(a: &[i64], b: &[i64]) -> Vec<i64> {
    a.iter().zip(b).map(|(a, b)| a - b).collect()
}

pub fn squared_norm(a: &[i64]) -> i64 {
    a.iter().map(|a| a * a).sum()
}

/// Each coefficient's residue in `(-q/2, q/2)`.
pub fn center(a: &[i64]) -> Vec<i64> {
    let center = |a: &i64| (a + Q / 2).rem_euclid(Q) - Q / 2;
    a.iter().map(center).collect()
}

/// `a / b` with coefficients in `[0, q)`, if `b` is invertible modulo q.
pub fn divide(a: &[i64], b: &[i64]) -> Option<Vec<i64>> {
    let n = a.len();
    let step = power(ROOT, 1024 / n);
    let powers: Vec<_> = (0..2 * n).map(|i| power(step, i)).collect();
    let root = |exponent: usize| powers[exponent & (2 * n - 1)];
    let value = |f: &[i64], j: usize| {
        let terms = (0..n).map(|i| f[i] * root(i * (2 * j + 1)));
        terms.sum::<i64>().rem_euclid(Q)
    };
    let ratios = (0..n).map(|j| Some(value(a, j) * invert(value(b, j))? % Q));
    let ratios: Vec<i64> = ratios.collect::<Option<_>>()?;
    let scale = invert(n as i64)?;
    let coefficient = |i: usize| {
        let terms = (0..n).map(|j| ratios[j] * root((2 * n - i) * (2 * j + 1)));
        terms.sum::<i64>() % Q * scale % Q
    };
    Some((0..n).map(coefficient).collect())
}

fn invert(a: i64) -> Option<i64> {
    (a != 0).then(|| power(a, Q as usize - 2))
}

fn power(base: i64, exponent: usize) -> i64 {
    match exponent {
        0 => 1,
        _ => power(base * base % Q, exponent / 2) * base.pow(exponent as u32 % 2) % Q,
    }
}
