//! Real polynomials modulo `x^n + 1`, as their values at its roots. There the adjoint is conjugation.

use num_complex::Complex64;
use std::{f64::consts::PI, sync::LazyLock};

/// Entry j is the value at `exp(i π (2 j + 1) / n)`.
pub type Values = Vec<Complex64>;

const MAX_DEGREE: usize = 1024;

/// `exp(i π j / n)`, for `j < n`.
pub fn root(j: usize, n: usize) -> Complex64 {
    static ROOTS: LazyLock<Values> = LazyLock::new(|| {
        (0..MAX_DEGREE)
            .map(|j| Complex64::cis(PI * j as f64 / MAX_DEGREE as f64))
            .collect()
    });
    ROOTS[j * (MAX_DEGREE >> n.ilog2())]
}

/// Sets `out[j]` to the sum of `input[stride i] exp(2 π √-1 i j / n)`.
fn cyclic(out: &mut [Complex64], input: &[Complex64], stride: usize) {
    let half = out.len() / 2;
    if half == 0 {
        out[0] = input[0];
        return;
    }
    let (even, odd) = out.split_at_mut(half);
    cyclic(even, input, 2 * stride);
    cyclic(odd, &input[stride..], 2 * stride);
    for j in 0..half {
        let turned = odd[j] * root(j, half);
        (even[j], odd[j]) = (even[j] + turned, even[j] - turned);
    }
}

pub fn transform(f: &[f64]) -> Values {
    assert!(f.len().is_power_of_two() && f.len() <= MAX_DEGREE);
    let twisted: Values = f
        .iter()
        .enumerate()
        .map(|(i, c)| c * root(i, f.len()))
        .collect();
    let mut values = twisted.clone();
    cyclic(&mut values, &twisted, 1);
    values
}

pub fn inverse(values: &[Complex64]) -> Vec<f64> {
    let (n, mut twisted) = (values.len(), values.to_vec());
    cyclic(&mut twisted, &adjoint(values), 1);
    twisted
        .iter()
        .enumerate()
        .map(|(i, c)| (c * root(i, n)).re / n as f64)
        .collect()
}

/// The transform of each run of `n` coefficients.
pub fn transform_each(coefficients: &[f64], n: usize) -> Vec<Values> {
    coefficients.chunks(n).map(transform).collect()
}

pub fn adjoint(values: &[Complex64]) -> Values {
    values.iter().map(Complex64::conj).collect()
}

pub fn inner_product(a: &[Values], b: &[Values]) -> Values {
    (0..a[0].len())
        .map(|j| a.iter().zip(b).map(|(a, b)| a[j] * b[j]).sum())
        .collect()
}

pub fn reals(integers: &[i64]) -> Vec<f64> {
    integers.iter().map(|&x| x as f64).collect()
}
