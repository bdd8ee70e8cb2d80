//! The canonical embedding of R\[x\]/(x^n + 1), and the operator norm of a matrix over it.
//!
//! Only IEEE sums, products, quotients and roots are used, in the order written, so results are
//! bit-exact everywhere. No branch or address depends on a value.

use super::buffers::Wiped;
use crate::kernel::ct::opaque_word;
use crate::kernel::modular::bit_reverse;
use crate::kernel::reals::functions::{cos_sin, sqrt, two_to};
use crate::kernel::wipe::scope;
use alloc::{vec, vec::Vec};

/// The real part, then the imaginary one.
type Complex = [f64; 2];

const STACK: usize = 4 << 10;
const SIGN: u64 = 1 << 63;
/// Keeps a divisor from zero. It is below all that [`flush`] leaves, and far above the subnormals.
const TINY: f64 = two_to(-120);
/// The search starts from the trace, which is at most the dimension times the answer.
const BISECTIONS: usize = 52;

/// The values at `exp(πi (2j + 1) / n)`, for j below n. The caller wipes them.
///
/// The number n of coefficients must be a power of two.
pub fn embed(coefficients: &[f64]) -> Vec<[f64; 2]> {
    let n = coefficients.len();
    assert!(n.is_power_of_two(), "the degree must be a power of two");
    let mut values = vec![[0.0; 2]; n];
    scope::<STACK, _>(|| evaluate(&mut values, |k| coefficients[k], &roots(n)));
    values
}

/// The largest singular value, over all slots, of a row-major matrix of elements of degree `n`.
///
/// `n` must be a power of two. The relative error is below 1e-9, and the result is NaN if a
/// coefficient is not finite. Each slot takes about `rows * columns * min(rows, columns)` steps.
pub fn operator_norm(coefficients: &[f64], rows: usize, columns: usize, n: usize) -> f64 {
    assert!(n.is_power_of_two(), "the degree must be a power of two");
    assert_eq!(coefficients.len(), rows * columns * n);
    let (entries, short, long) = (rows * columns, rows.min(columns), rows.max(columns));
    if entries == 0 {
        return 0.0;
    }
    scope::<STACK, _>(|| {
        let (scale, inverse_scale) = scales(coefficients);
        // The other slots are the conjugates of these.
        let (slots, roots) = (n.div_ceil(2), roots(n));
        let mut values = Wiped::<Complex>::zeros(n);
        let mut matrices = Wiped::<Complex>::zeros(slots * entries);
        // A tall matrix is transposed, so that its Gram matrix is the smaller one.
        let (row_step, column_step) = if rows <= columns {
            (long, 1)
        } else {
            (1, long)
        };
        for row in 0..rows {
            for column in 0..columns {
                let element = &coefficients[(row * columns + column) * n..][..n];
                evaluate(&mut values, |k| flush(element[k] * scale), &roots);
                for (slot, &value) in values[..slots].iter().enumerate() {
                    matrices[slot * entries + row * row_step + column * column_step] = value;
                }
            }
        }
        let mut gram = Wiped::<Complex>::zeros(short * short);
        let mut scratch = Wiped::<Complex>::zeros(2 * short);
        let mut largest = 0.0;
        for slot in 0..slots {
            fill_gram(&mut gram, &matrices[slot * entries..], short, long);
            tridiagonalise(&mut gram, short, &mut scratch);
            largest = larger_size(largest, largest_eigenvalue(&gram, short));
        }
        sqrt(largest) * inverse_scale
    })
}

/// `exp(πi k / n)`, for k below n.
fn roots(n: usize) -> Vec<Complex> {
    let quarters = two_to(1 - i64::from(n.ilog2()));
    let root = |k| cos_sin(k as f64 * quarters).into();
    (0..n).map(root).collect()
}

/// Twists the coefficients, which leaves a cyclic transform, and does that by decimation in time.
fn evaluate(values: &mut [Complex], coefficient: impl Fn(usize) -> f64, roots: &[Complex]) {
    let (n, layers) = (roots.len(), roots.len().ilog2());
    for (k, &root) in roots.iter().enumerate() {
        let place = bit_reverse(k, layers);
        values[place] = times(root, coefficient(k));
    }
    for layer in 0..layers {
        let half = 1 << layer;
        for butterfly in 0..n / 2 {
            let j = butterfly & (half - 1);
            let low = 2 * butterfly - j;
            let turned = mul(values[low + half], roots[j << (layers - layer)]);
            (values[low], values[low + half]) =
                (add(values[low], turned), sub(values[low], turned));
        }
    }
}

/// A power of two that brings the largest coefficient near 1, so that no square overflows, and its
/// inverse. The norm is then at least about 1, and small absolute errors are small relative ones.
fn scales(coefficients: &[f64]) -> (f64, f64) {
    let least = f64::MIN_POSITIVE;
    let largest = coefficients.iter().fold(least, |a, &b| larger_size(a, b));
    let exponent = (largest.to_bits() >> 52) as i64 - 1023;
    // 2^-1023 is not a normal number, so large exponents give up two.
    let exponent = exponent - (2 & negative_mask((1022 - exponent) as u64)) as i64;
    (two_to(-exponent), two_to(exponent))
}

/// The products of the `short` rows of `matrix` with each other's conjugates.
fn fill_gram(gram: &mut [Complex], matrix: &[Complex], short: usize, long: usize) {
    let row = |i: usize| &matrix[i * long..][..long];
    for i in 0..short {
        for j in 0..=i {
            let product = inner_product(row(i), row(j)).map(flush);
            (gram[j * short + i], gram[i * short + j]) = (conjugate(product), product);
        }
    }
}

/// Householder's reflections, on a Hermitian matrix. They leave the diagonal of a tridiagonal one
/// with the same eigenvalues, and right of each entry the squared size of its neighbour.
fn tridiagonalise(matrix: &mut [Complex], size: usize, scratch: &mut [Complex]) {
    for next in 1..size {
        let (rest, beside) = (size - next, (next - 1) * size + next);
        let row = |i: usize| (next + i) * size + next..(next + i + 1) * size;
        let (normal, image) = scratch[..2 * rest].split_at_mut(rest);
        for (out, &entry) in normal.iter_mut().zip(&matrix[beside..]) {
            *out = conjugate(entry);
        }
        normal[0][0] += TINY;
        let square = inner_product(normal, normal)[0];
        matrix[beside] = [square, 0.0];
        let first = &normal[..1];
        let (length, first) = (sqrt(square), sqrt(inner_product(first, first)[0]));
        normal[0] = times(normal[0], 1.0 + length / first);
        // The reflection is 1 - weight normal normal*.
        let weight = 1.0 / (length * (length + first));
        for (i, out) in image.iter_mut().enumerate() {
            let terms = matrix[row(i)].iter().zip(&*normal);
            let sum = terms.fold([0.0; 2], |sum, (&a, &b)| add(sum, mul(a, b)));
            *out = times(sum, weight);
        }
        let along = 0.5 * weight * inner_product(image, normal)[0];
        for (out, &normal) in image.iter_mut().zip(&*normal) {
            *out = sub(*out, times(normal, along));
        }
        for i in 0..rest {
            for (j, entry) in matrix[row(i)].iter_mut().enumerate() {
                let change = add(
                    mul(normal[i], conjugate(image[j])),
                    mul(image[i], conjugate(normal[j])),
                );
                *entry = sub(*entry, change).map(flush);
            }
        }
    }
}

/// Bisects on what [`tridiagonalise`] leaves: x is above every eigenvalue exactly if all the pivots
/// of x less the matrix are positive.
fn largest_eigenvalue(matrix: &[Complex], size: usize) -> f64 {
    let diagonal = |i: usize| matrix[i * size + i][0];
    let (mut low, mut step) = (0.0, (0..size).map(diagonal).sum::<f64>());
    for _ in 0..BISECTIONS {
        step *= 0.5;
        let middle = low + step;
        let mut pivot = middle - diagonal(0);
        let mut signs = pivot.to_bits();
        for i in 1..size {
            let beside = matrix[(i - 1) * size + i][0];
            pivot = (middle - diagonal(i)) - beside / (pivot.abs() + TINY);
            signs |= pivot.to_bits();
        }
        low += f64::from_bits(step.to_bits() & negative_mask(signs));
    }
    low + step
}

/// All ones if the top bit is set. Hidden, so that the optimiser cannot see a choice.
fn negative_mask(word: u64) -> u64 {
    opaque_word((word.cast_signed() >> 63).cast_unsigned())
}

/// As integers, the sizes of doubles are in order, with NaN above them all.
fn larger_size(a: f64, b: f64) -> f64 {
    let (a, b) = (a.to_bits() & !SIGN, b.to_bits() & !SIGN);
    f64::from_bits(a ^ (a ^ b) & negative_mask(a.wrapping_sub(b)))
}

/// Rounds to a multiple of 2^-93, so that no product is subnormal, which would be slow.
fn flush(x: f64) -> f64 {
    (x + two_to(-40)) - two_to(-40)
}

/// The sum of each `a` times the conjugate of its `b`.
fn inner_product(a: &[Complex], b: &[Complex]) -> Complex {
    let terms = a.iter().zip(b);
    terms.fold([0.0; 2], |sum, (&a, &b)| add(sum, mul(a, conjugate(b))))
}

fn add(a: Complex, b: Complex) -> Complex {
    [a[0] + b[0], a[1] + b[1]]
}

fn sub(a: Complex, b: Complex) -> Complex {
    [a[0] - b[0], a[1] - b[1]]
}

fn mul(a: Complex, b: Complex) -> Complex {
    [a[0] * b[0] - a[1] * b[1], a[0] * b[1] + a[1] * b[0]]
}

fn times(a: Complex, factor: f64) -> Complex {
    [a[0] * factor, a[1] * factor]
}

fn conjugate(a: Complex) -> Complex {
    [a[0], -a[1]]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;
    use core::f64::consts::PI;

    fn random(len: usize, seed: u64) -> Vec<f64> {
        let values = Rng::from_number(seed).binomial(len, 20).unwrap();
        values.iter().map(|&value| value as f64).collect()
    }

    fn direct_value(element: &[f64], j: usize) -> Complex {
        let n = element.len();
        let term = |sum: Complex, (k, a): (usize, &f64)| {
            let angle = PI * (k * (2 * j + 1) % (2 * n)) as f64 / n as f64;
            [sum[0] + a * angle.cos(), sum[1] + a * angle.sin()]
        };
        element.iter().enumerate().fold([0.0; 2], term)
    }

    /// Power iteration, in every slot.
    fn direct_norm(coefficients: &[f64], columns: usize, n: usize) -> f64 {
        let length = |v: &[Complex]| {
            v.iter()
                .map(|z| z[0] * z[0] + z[1] * z[1])
                .sum::<f64>()
                .sqrt()
        };
        let in_slot = |j| {
            let matrix = Vec::from_iter(coefficients.chunks(n).map(|a| direct_value(a, j)));
            let mut v = Vec::from_iter((0..columns).map(|i| [1.0, (i as f64).sin()]));
            for _ in 0..1000 {
                let (mut next, size) = (vec![[0.0; 2]; columns], length(&v));
                for row in matrix.chunks(columns) {
                    let weight = times(inner_product(&v, row), 1.0 / size);
                    for (out, &entry) in next.iter_mut().zip(row) {
                        *out = add(*out, mul(entry, weight));
                    }
                }
                v = next;
            }
            length(&v).sqrt()
        };
        (0..n).map(in_slot).fold(0.0, f64::max)
    }

    #[track_caller]
    fn assert_close(actual: f64, expected: f64) {
        let error = (actual - expected).abs();
        assert!(error <= 1e-11 * expected, "{actual} is not {expected}");
    }

    #[test]
    fn values_are_the_direct_sums() {
        for n in [1, 2, 4, 8, 64, 512] {
            let element = random(n, n as u64);
            let values = embed(&element);
            assert_eq!(values.len(), n);
            for (j, &value) in values.iter().enumerate() {
                let [re, im] = sub(value, direct_value(&element, j));
                assert!(re.hypot(im) < 1e-11, "slot {j} of {n}");
            }
        }
    }

    #[test]
    fn norms_are_those_of_power_iteration() {
        let shapes = [(1, 1, 1), (1, 1, 32), (1, 5, 2), (5, 1, 4), (2, 2, 8)];
        let larger = [(3, 7, 4), (7, 3, 4), (6, 6, 8), (20, 24, 1)];
        for (rows, columns, n) in shapes.into_iter().chain(larger) {
            let matrix = random(rows * columns * n, 3);
            let norm = operator_norm(&matrix, rows, columns, n);
            assert_close(norm, direct_norm(&matrix, columns, n));
        }
    }

    #[test]
    fn degenerate_matrices_have_their_known_norms() {
        assert_eq!(operator_norm(&[], 0, 3, 4), 0.0);
        assert_eq!(operator_norm(&[0.0; 36], 3, 3, 4), 0.0);
        assert_close(operator_norm(&[1.0; 1600], 40, 40, 1), 40.0);
        for last in [1.0, 1.0 + 1e-8, 7.0] {
            let mut diagonal = [0.0; 5 * 5 * 4];
            (0..5).for_each(|i| diagonal[6 * i * 4 + i % 4] = -1.0);
            diagonal[24 * 4] = last;
            assert_close(operator_norm(&diagonal, 5, 5, 4), last);
        }
    }

    #[test]
    fn the_norm_scales_across_all_doubles() {
        for scale in [1e-300, 1e-100, 1e200, 3e307] {
            let matrix = [3.0 * scale, 0.0, 4.0 * scale, 0.0];
            assert_close(operator_norm(&matrix, 2, 2, 1), 5.0 * scale);
        }
        for bad in [f64::INFINITY, f64::NAN] {
            assert!(operator_norm(&[1.0, bad, 2.0, 3.0], 2, 2, 1).is_nan());
        }
    }
}
