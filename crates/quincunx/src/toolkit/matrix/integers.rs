//! Products at degree 1, where a vector's lanes hold the terms of one inner product.

use super::product::{EXACT_TERMS, Vectors};
use crate::Ring;
use crate::kernel::residues::{Lane, Line, Modulus, Terms};
use crate::kernel::wipe::scope;
use crate::ring::STACK;
use crate::ring::rows::{Rows, runs, with_lanes};
use crate::ring::values::Values;
use bytemuck::{cast_slice, cast_slice_mut};
use core::ops::Range;

/// About the lines of the right factor that stay in the cache while the rows of the left one pass.
const CACHED_LINES: usize = 2048;

/// The ring's planes, or else its auxiliary primes.
fn moduli(ring: &Ring) -> &[Modulus] {
    let basis = ring.basis();
    if basis.planes.is_empty() {
        basis.primes()
    } else {
        &basis.planes
    }
}

/// For each modulus, each vector in whole lines.
pub fn packed<'a>(vectors: &Vectors<'a>) -> &'a Rows {
    let (store, ring) = (&vectors.matrix.store, vectors.matrix.ring());
    store.transforms[usize::from(vectors.are_columns)].get_or_init(|| {
        let (basis, values, planes) = (ring.basis(), &store.values, moduli(ring).len());
        let (lines, stride) = (basis.lines_of(vectors.len), basis.lines_of(values.len));
        let mut packed = Rows::of_matrix(planes * vectors.count * lines);
        scope::<STACK, _>(|| {
            let spread = basis.planes.is_empty().then(|| {
                let mut rows = Rows::of_matrix(planes * stride);
                basis.spread(&mut rows, stride, &values.rows, values.len);
                rows
            });
            let (source, [outer, inner]) = (spread.as_ref().unwrap_or(&values.rows), vectors.steps);
            for (plane, i) in
                (0..planes).flat_map(|plane| (0..vectors.count).map(move |i| (plane, i)))
            {
                with_lanes!(basis.lane_bytes, T => {
                    let source: &[T] = cast_slice(&source[plane * stride..]);
                    let out = cast_slice_mut(&mut packed[(plane * vectors.count + i) * lines..]);
                    for (t, out) in out[..vectors.len].iter_mut().enumerate() {
                        *out = source[i * outer + t * inner];
                    }
                });
            }
        });
        packed
    })
}

/// Some rows and columns of the product.
pub fn block(
    factors: [&Vectors; 2],
    packed: [&Rows; 2],
    [rows, columns]: [Range<usize>; 2],
) -> Values {
    let ring = factors[0].matrix.ring();
    let (basis, len) = (ring.basis(), rows.len() * columns.len());
    let (lines, stride) = (basis.lines_of(factors[0].len), basis.lines_of(len));
    let sum_terms = |out: &mut [Line], terms: Range<usize>| {
        for (plane, q) in moduli(ring).iter().enumerate() {
            let vector = |side: usize, i: usize| {
                let first = (plane * factors[side].count + i) * lines + terms.start;
                Terms {
                    lines: &packed[side][first..],
                    stride: 1,
                }
            };
            for tile in runs(
                columns.clone(),
                (CACHED_LINES >> terms.len().ilog2().min(31)).max(1),
            ) {
                for (i, j) in rows.clone().flat_map(|i| tile.clone().map(move |j| (i, j))) {
                    let mut sums = [Line::default()];
                    q.dot(&mut sums, &vector(0, i), &vector(1, j), terms.len());
                    with_lanes!(basis.lane_bytes, T => {
                        let total: u128 = cast_slice::<_, T>(&sums).iter().map(|&lane| u128::from(lane)).sum();
                        let place = (i - rows.start) * columns.len() + j - columns.start;
                        cast_slice_mut(&mut out[plane * stride..])[place] = T::narrow(q.reduce(&[total as u64, (total >> 64) as u64]));
                    });
                }
            }
        }
    };
    let mut product = Values::zero(ring, len);
    if !basis.planes.is_empty() {
        runs(0..lines, lines).for_each(|terms| sum_terms(&mut product.rows, terms));
        return product;
    }
    let (mut sums, mut part) = (
        Rows::of_matrix(moduli(ring).len() * stride),
        Values::zero(ring, len),
    );
    for terms in runs(0..lines, EXACT_TERMS / 8) {
        sum_terms(&mut sums, terms);
        basis.join(&mut part.rows, &mut sums, stride, len);
        product.add(&part);
    }
    product
}
