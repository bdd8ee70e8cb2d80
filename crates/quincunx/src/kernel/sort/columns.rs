//! A bitonic sort of rows of vectors, in which each lane holds a run of consecutive keys.
//!
//! So all but a few stages compare whole rows, and need no shuffle. There are `LEAF 2^j` rows, for a
//! leaf of 8, 10, 12 or 14 that is sorted in registers: 761 keys fill 96 rows of 8, not 128.

use super::networks::Network;
use super::portable;
use crate::kernel::simd::{Plain, Vector};

/// A key that vectors can compare.
pub trait Key: Plain + portable::Key {
    const GREATEST: Self;
    /// The 32-bit lanes that it takes.
    const WIDTH: usize = size_of::<Self>() / 4;

    fn order<V: Vector>(a: V, b: V) -> (V, V);
}

impl Key for u32 {
    const GREATEST: Self = Self::MAX;

    #[inline(always)]
    fn order<V: Vector>(a: V, b: V) -> (V, V) {
        a.order_unsigned32(b)
    }
}

impl Key for i64 {
    const GREATEST: Self = Self::MAX;

    #[inline(always)]
    fn order<V: Vector>(a: V, b: V) -> (V, V) {
        a.order64(b)
    }
}

/// The leaf and the number of rows, for the least shape with `needed` rows or more.
#[inline(always)]
pub fn shape(needed: usize) -> (usize, usize) {
    let doublings = (needed.max(8) - 1).ilog2().saturating_sub(3);
    match (needed.max(8) - 1) >> doublings {
        ..8 => (8, 8 << doublings),
        8..10 => (10, 10 << doublings),
        10..12 => (12, 12 << doublings),
        12..14 => (14, 14 << doublings),
        _ => (8, 16 << doublings),
    }
}

/// Sorts so that key number `lane * rows.len() + row` is in that lane and row.
#[inline(always)]
pub fn sort<V: Vector, K: Key>(rows: &mut [V], leaf: usize) {
    leaves::<V, K, false>(rows, leaf);
    // Sorted runs are `run` rows long and `width` 32-bit lanes wide.
    let (mut run, mut width) = (leaf, K::WIDTH);
    while width < V::LANES32 {
        let bitonic = if run < rows.len() {
            run *= 2;
            stages::<V, K, true>(rows, run, leaf)
        } else {
            width *= 2;
            unroll!(level in 4 {
                let known = 2 << level;
                if known > K::WIDTH && known <= V::LANES32 && known == width {
                    merge_lanes::<V, K>(rows, known);
                }
            });
            run
        };
        clean_rows::<V, K>(rows, bitonic, leaf);
    }
}

/// Sorts each lane of each `run` rows, where it is bitonic.
#[inline(always)]
pub fn clean_rows<V: Vector, K: Key>(rows: &mut [V], mut run: usize, leaf: usize) {
    while run > leaf {
        run = stages::<V, K, false>(rows, run, leaf);
    }
    leaves::<V, K, true>(rows, leaf);
}

/// Sorts each `width` 32-bit lanes of a row, where they are bitonic.
#[inline(always)]
pub fn clean_lanes<V: Vector, K: Key>(mut row: V, width: usize) -> V {
    unroll!(level in 4 {
        let distance = 8 >> level;
        if distance < width && distance >= K::WIDTH {
            let (low, high) = K::order(row, row.swap_lanes32(distance));
            row = low.blend_lanes32(high, distance);
        }
    });
    row
}

/// The stages of a merge that cross lanes, for runs that become `width` 32-bit lanes wide.
#[inline(always)]
fn merge_lanes<V: Vector, K: Key>(rows: &mut [V], width: usize) {
    let (mirror, half) = (width - K::WIDTH, width / 2);
    let (front, back) = rows.split_at_mut(rows.len() / 2);
    for (a, b) in front.iter_mut().zip(back.iter_mut().rev()) {
        let (low, high) = K::order(*a, b.swap_lanes32(mirror));
        *a = clean_lanes::<V, K>(low.blend_lanes32(high, half), half);
        *b = clean_lanes::<V, K>(high.blend_lanes32(low, half).swap_lanes32(mirror), half);
    }
}

/// Up to three stages on each `run` rows, whose halves are sorted if `MERGE`, and which are
/// bitonic otherwise. Returns the length of the bitonic runs that are left.
#[inline(always)]
fn stages<V: Vector, K: Key, const MERGE: bool>(rows: &mut [V], run: usize, leaf: usize) -> usize {
    if run == 2 * leaf {
        strided::<V, K, 2, MERGE>(rows, run)
    } else if run == 4 * leaf || run == 16 * leaf {
        strided::<V, K, 4, MERGE>(rows, run)
    } else {
        strided::<V, K, 8, MERGE>(rows, run)
    }
}

#[inline(always)]
fn strided<V: Vector, K: Key, const N: usize, const MERGE: bool>(
    mut rows: &mut [V],
    run: usize,
) -> usize {
    let stride = run / N;
    while let Some((group, rest)) = rows.split_at_mut_checked(run) {
        for i in 0..stride {
            // A merge compares each row with its mirror image.
            let offsets = [i, if MERGE { stride - 1 - i } else { i }];
            let mut held = [V::splat32(0); N];
            each_index!(k in N => {
                // SAFETY: an offset is below `stride`, and `N * stride <= run`.
                held[k] = unsafe { *group.get_unchecked(k * stride + offsets[2 * k / N]) };
            });
            let network = &const {
                if MERGE {
                    Network::merger(N)
                } else {
                    Network::cleaner(N)
                }
            };
            apply::<V, K, N>(&mut held, network);
            each_index!(k in N => {
                // SAFETY: as above.
                unsafe { *group.get_unchecked_mut(k * stride + offsets[2 * k / N]) = held[k] };
            });
        }
        rows = rest;
    }
    stride
}

#[inline(always)]
fn leaves<V: Vector, K: Key, const BITONIC: bool>(rows: &mut [V], leaf: usize) {
    match leaf {
        8 => leaves_of::<V, K, 8, BITONIC>(rows),
        10 => leaves_of::<V, K, 10, BITONIC>(rows),
        12 => leaves_of::<V, K, 12, BITONIC>(rows),
        _ => leaves_of::<V, K, 14, BITONIC>(rows),
    }
}

#[inline(always)]
fn leaves_of<V: Vector, K: Key, const N: usize, const BITONIC: bool>(mut rows: &mut [V]) {
    let network = &const {
        if BITONIC {
            Network::cleaner(N)
        } else {
            Network::sorter(N)
        }
    };
    while let Some((leaf, rest)) = rows.split_first_chunk_mut::<N>() {
        let mut held = [V::splat32(0); N];
        each_index!(k in N => { held[k] = leaf[k] });
        apply::<V, K, N>(&mut held, network);
        each_index!(k in N => { leaf[k] = held[k] });
        rows = rest;
    }
}

#[inline(always)]
fn apply<V: Vector, K: Key, const N: usize>(held: &mut [V; N], network: &Network) {
    unroll!(high in 8 {
        unroll!(low in 8 {
            if 8 * high + low < network.len {
                let (i, j) = network.pairs[8 * high + low];
                (held[i], held[j]) = K::order(held[i], held[j]);
            }
        });
    });
}
