//! Products in ML-KEM's ring, on its own kernels. Their NTT stops a layer early, so it needs no
//! auxiliary primes, and a left factor and a right one take different forms.

use super::product::Vectors;
use crate::Ring;
use crate::kernel::q3329::{self, Factor, Kernels, NttPoly, Poly};
use crate::kernel::residues::Line;
use crate::kernel::wipe::scope;
use crate::ring::rows::{Rows, runs};
use crate::ring::values::Values;
use crate::ring::{Polynomial, STACK};
use bytemuck::{Pod, cast_mut, cast_ref, cast_slice, cast_slice_mut};
use core::ops::Range;

const N: usize = 256;
const Q: u16 = q3329::Q as u16;
/// The most terms that the kernel sums at once.
const TERMS: usize = 4;

pub fn serves(ring: &Ring) -> bool {
    ring.degree() == N
        && ring.modulus().words() == [u64::from(Q)]
        && ring.polynomial() == Some(Polynomial::PlusOne)
}

/// Of the stored entries of a left factor, and of a right one.
pub fn transforms<'a>(a: &Vectors<'a>, b: &Vectors<'a>) -> [&'a Rows; 2] {
    [
        transform(a, 0, Kernels::ntt),
        transform(b, 1, Kernels::ntt_factor),
    ]
}

fn transform<'a, T: Pod>(
    vectors: &Vectors<'a>,
    side: usize,
    ntt: fn(&Kernels, &mut T, &Poly),
) -> &'a Rows {
    let store = &vectors.matrix.store;
    store.transforms[side].get_or_init(|| {
        let entries = store.values.rows.lanes::<u32>().as_chunks::<N>().0;
        let mut rows = room::<T>(entries.len());
        scope::<STACK, _>(|| {
            let mut poly = Poly::ZERO;
            for (i, entry) in entries.iter().enumerate() {
                for (short, &lane) in cast_mut::<_, [u16; N]>(&mut poly).iter_mut().zip(entry) {
                    *short = lane as u16;
                }
                ntt(Kernels::selected(), &mut rows.lanes_mut()[i], &poly);
            }
        });
        rows
    })
}

fn room<T>(count: usize) -> Rows {
    Rows::of_matrix(count * (size_of::<T>() / size_of::<Line>()))
}

/// Some rows and columns of the product.
pub fn block(
    [a, b]: [&Vectors; 2],
    transforms: [&Rows; 2],
    [rows, columns]: [Range<usize>; 2],
) -> Values {
    let mut product = Values::zero(a.matrix.ring(), rows.len() * columns.len() * N);
    let sums = cast_slice_mut::<_, u32>(&mut product.rows)
        .as_chunks_mut::<N>()
        .0;
    let (mut left, mut right, mut part) = (None, None, Poly::ZERO);
    for terms in runs(0..a.len, TERMS) {
        for j in columns.clone() {
            let column = together::<Factor>(b, transforms[1], j, terms.clone(), &mut right);
            for i in rows.clone() {
                let row = together::<NttPoly>(a, transforms[0], i, terms.clone(), &mut left);
                Kernels::selected().inverse_inner_product(&mut part, row, column);
                add(
                    &mut sums[(i - rows.start) * columns.len() + j - columns.start],
                    &part,
                );
            }
        }
    }
    product
}

/// Some terms of vector `i`, which are copied to `spare` if they lie apart.
fn together<'a, T: Pod>(
    vectors: &Vectors,
    transform: &'a Rows,
    i: usize,
    terms: Range<usize>,
    spare: &'a mut Option<Rows>,
) -> &'a [T] {
    let (entries, [outer, inner]): (&[T], _) = (cast_slice(transform), vectors.steps);
    if inner == 1 {
        return &entries[i * outer..][terms];
    }
    let spare = spare.get_or_insert_with(|| room::<T>(TERMS)).lanes_mut();
    for (place, t) in terms.clone().enumerate() {
        spare[place] = entries[i * outer + t * inner];
    }
    &spare[..terms.len()]
}

fn add(sum: &mut [u32; N], part: &Poly) {
    const { assert!(q3329::INVERSE_BOUND <= 7 * Q as i32) };
    for (sum, &part) in sum.iter_mut().zip(cast_ref::<_, [u16; N]>(part)) {
        let positive = part.wrapping_add(7 * Q).wrapping_add(*sum as u16);
        // 40318 = ceil(2^27 / Q), which gives the exact quotient of any 16 bits.
        let quotient = (u32::from(positive).wrapping_mul(40318) >> 16) as u16 >> 11;
        *sum = positive.wrapping_sub(quotient.wrapping_mul(Q)).into();
    }
}
