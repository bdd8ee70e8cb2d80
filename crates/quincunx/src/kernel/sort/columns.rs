//! A bitonic sort of rows of vectors, in which each lane holds a run of consecutive keys.
//!
//! So all but a few stages compare whole rows, and need no shuffle. There are `LEAF 2^j` rows, for a
//! leaf of 8, 10, 12 or 14 that is sorted in registers: 761 keys fill 96 rows of 8, not 128.

use super::networks::Network;
use super::portable;
use crate::kernel::simd::{Plain, Vector};
use core::mem::MaybeUninit;
use core::slice::from_raw_parts_mut;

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

/// The keys in a vector.
#[inline(always)]
pub fn lanes<V: Vector, K>() -> usize {
    const { V::BYTES / size_of::<K>() }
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

/// Sorts `keys` into `room`, so that key number `run * room.len() + row` is in that row, in the lane whose number is
/// `run` with its bits reversed.
#[inline(always)]
pub fn sort<'a, V: Vector, K: Key>(
    keys: &[K],
    room: &'a mut [MaybeUninit<V>],
    leaf: usize,
) -> &'a [V] {
    let rows = match leaf {
        8 => sort_leaves::<V, K, 8>(keys, room),
        10 => sort_leaves::<V, K, 10>(keys, room),
        12 => sort_leaves::<V, K, 12>(keys, room),
        _ => sort_leaves::<V, K, 14>(keys, room),
    };
    // Sorted runs are `run` rows long and `width` 32-bit lanes wide.
    let (mut run, mut width) = (leaf, K::WIDTH);
    while width < V::LANES32 {
        let mut bitonic = run;
        if run < rows.len() {
            run *= 2;
            bitonic = stages::<V, K, true>(rows, run, leaf);
        } else {
            width *= 2;
            unroll!(level in 4 {
                let known = 2 << level;
                if known > K::WIDTH && known <= V::LANES32 && known == width {
                    bitonic = if run < 4 * leaf {
                        merge_lanes::<V, K, 1>(rows, known)
                    } else if run == 8 * leaf {
                        merge_lanes::<V, K, 8>(rows, known)
                    } else {
                        merge_lanes::<V, K, 4>(rows, known)
                    };
                }
            });
        }
        clean_rows::<V, K>(rows, bitonic, leaf);
    }
    rows
}

/// Fills `room` with `keys`, padded with the greatest key.
#[inline(always)]
pub fn load_rows<'a, V: Vector, K: Key>(keys: &[K], room: &'a mut [MaybeUninit<V>]) -> &'a mut [V] {
    let (start, height) = (room.as_mut_ptr(), room.len());
    // SAFETY: a vector is this many keys.
    let slots: &mut [MaybeUninit<K>] =
        unsafe { from_raw_parts_mut(start.cast(), height * lanes::<V, K>()) };
    let (front, padding) = slots.split_at_mut(keys.len());
    for (slot, &key) in front.iter_mut().zip(keys) {
        slot.write(key);
    }
    padding.fill(MaybeUninit::new(K::GREATEST));
    // SAFETY: all of these bytes have just been written, and any bits are a vector.
    unsafe { from_raw_parts_mut(start.cast(), height) }
}

/// [`load_rows`], with each lane of each `N` rows sorted on the way.
#[inline(always)]
fn sort_leaves<'a, V: Vector, K: Key, const N: usize>(
    mut keys: &[K],
    room: &'a mut [MaybeUninit<V>],
) -> &'a mut [V] {
    let (mut rest, mut height) = (&mut *room, 0);
    while let Some((leaf, later)) = rest.split_first_chunk_mut::<N>() {
        let mut held = [V::splat32(0); N];
        if let Some((own, others)) = keys.split_at_checked(N * lanes::<V, K>()) {
            each_index!(k in N => { held[k] = V::load(own, k) });
            keys = others;
        } else {
            let padded = load_rows::<V, K>(core::mem::take(&mut keys), leaf);
            each_index!(k in N => { held[k] = padded[k] });
        }
        apply::<V, K, N>(&mut held, &const { Network::sorter(N) });
        each_index!(k in N => { leaf[k].write(held[k]); });
        (rest, height) = (later, height + N);
    }
    // SAFETY: that many rows have been written.
    unsafe { from_raw_parts_mut(room.as_mut_ptr().cast(), height) }
}

/// Sorts each lane of each `run` rows, where it is bitonic.
#[inline(always)]
pub fn clean_rows<V: Vector, K: Key>(rows: &mut [V], mut run: usize, leaf: usize) {
    while run > leaf {
        run = stages::<V, K, false>(rows, run, leaf);
    }
    match leaf {
        8 => clean_leaves::<V, K, 8>(rows),
        10 => clean_leaves::<V, K, 10>(rows),
        12 => clean_leaves::<V, K, 12>(rows),
        _ => clean_leaves::<V, K, 14>(rows),
    }
}

/// Sorts a row whose keys are bitonic.
#[inline(always)]
pub fn clean_lanes<V: Vector, K: Key>(mut row: V) -> V {
    unroll!(level in 4 {
        let distance = 8 >> level;
        if distance < V::LANES32 && distance >= K::WIDTH {
            let (low, high) = K::order(row, row.swap_lanes32(distance));
            row = low.blend_lanes32(high, distance);
        }
    });
    row
}

/// The first stages of a merge into runs that are `width` 32-bit lanes wide: those that cross lanes,
/// and then those among `N` rows. Returns the length of the bitonic runs that are left.
///
/// Two rows are transposed before each stage, so that it compares whole vectors. They are not
/// transposed back, which is what reverses the bits of a lane's number. The upper half of each run
/// comes out backwards, and is no less bitonic for it.
#[inline(always)]
fn merge_lanes<V: Vector, K: Key, const N: usize>(rows: &mut [V], width: usize) -> usize {
    let (stride, last) = (rows.len() / N, rows.len() - 1);
    for i in 0..stride / 2 {
        // `back` holds the mirror images of `front`'s rows.
        let (mut front, mut back) = ([V::splat32(0); N], [V::splat32(0); N]);
        each_index!(k in N => {
            let row = k * stride + i;
            // SAFETY: `row` is below `N * stride`, so at most `last`.
            let (a, b) = unsafe { (*rows.get_unchecked(row), *rows.get_unchecked(last - row)) };
            (front[k], back[k]) = K::order(a, b.swap_lanes32(width - K::WIDTH));
        });
        unroll!(level in 4 {
            let distance = 1 << level;
            each_index!(k in N => {
                if distance >= K::WIDTH && distance < width {
                    let (a, b) = front[k].transpose(back[k], 4 * distance);
                    (front[k], back[k]) = if 2 * distance < width { K::order(a, b) } else { (a, b) };
                }
            });
        });
        back.reverse();
        apply::<V, K, N>(&mut front, &const { Network::cleaner(N) });
        apply::<V, K, N>(&mut back, &const { Network::cleaner(N) });
        each_index!(k in N => {
            let row = k * stride + i;
            // SAFETY: as above.
            unsafe {
                *rows.get_unchecked_mut(row) = front[k];
                *rows.get_unchecked_mut(last - row) = back[N - 1 - k];
            }
        });
    }
    stride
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
fn clean_leaves<V: Vector, K: Key, const N: usize>(mut rows: &mut [V]) {
    while let Some((leaf, rest)) = rows.split_first_chunk_mut::<N>() {
        let mut held = [V::splat32(0); N];
        each_index!(k in N => { held[k] = leaf[k] });
        apply::<V, K, N>(&mut held, &const { Network::cleaner(N) });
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
