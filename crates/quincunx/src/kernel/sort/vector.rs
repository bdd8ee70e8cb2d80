//! Blocks are sorted in `columns.rs`, on the stack, and then merged in place.
//!
//! Missing keys count as infinite. Every comparison sends the greater key up, so those with a
//! missing key change nothing, and are left out.

// `each_index!` writes out 32 steps, and the lint does not see that those past the lanes never run.
#![allow(unconditional_panic)]

use super::columns::{self, Key, lanes};
use crate::kernel::simd::Vector;
use core::mem::MaybeUninit;

const BLOCK_BYTES: usize = 8192;
/// The most keys in a vector.
const MAX_LANES: usize = 16;

#[repr(align(64))]
struct Block(#[allow(dead_code)] [u8; BLOCK_BYTES]);

#[inline(always)]
pub fn sort32<V: Vector>(keys: &mut [u32]) {
    sort::<V, u32>(keys);
}

#[inline(always)]
pub fn sort64<V: Vector>(keys: &mut [i64]) {
    sort::<V, i64>(keys);
}

#[inline(always)]
fn sort<V: Vector, K: Key>(keys: &mut [K]) {
    let (mut room, block) = (
        MaybeUninit::uninit(),
        const { BLOCK_BYTES / size_of::<K>() },
    );
    let mut done = 0;
    while done < keys.len() {
        let end = keys.len().min(done + block);
        sort_block::<V, K>(&mut keys[done..end], &mut room);
        done += block;
        // Merge each run as soon as it is complete, while it is in cache.
        let mut half = block;
        while half < done && (done & half == 0 || end == keys.len()) {
            let start = (done - 1) & !(2 * half - 1);
            if start + half < end {
                merge::<V, K>(&mut keys[start..end], half, &mut room);
            }
            half *= 2;
        }
    }
}

#[inline(always)]
fn sort_block<V: Vector, K: Key>(keys: &mut [K], room: &mut MaybeUninit<Block>) {
    let lanes = lanes::<V, K>();
    let (leaf, height) = columns::shape(keys.len().div_ceil(lanes).max(lanes));
    let rows = columns::sort::<V, K>(keys, first_rows(room, height), leaf);

    // Squares of rows are transposed. The last may overlap the one before it.
    for square in 0..height.div_ceil(lanes) {
        let top = (square * lanes).min(height - lanes);
        let (source, mut held) = (&rows[top..][..lanes], [V::splat32(0); MAX_LANES]);
        each_index!(k in lanes => { held[k] = source[k] });
        unroll!(level in 4 {
            let step = 1 << level;
            each_index!(k in lanes => {
                if step < lanes && k & step == 0 {
                    (held[k], held[k | step]) = held[k].transpose(held[k | step], step * size_of::<K>());
                }
            });
        });
        each_index!(run in lanes => {
            let lane = run.reverse_bits() >> (usize::BITS - lanes.ilog2());
            store_clipped(held[lane], keys, run * height + top);
        });
    }
}

/// Merges the sorted `keys[..half]` with the sorted rest, which is no longer.
#[inline(always)]
fn merge<V: Vector, K: Key>(keys: &mut [K], half: usize, room: &mut MaybeUninit<Block>) {
    let (lanes, block) = (lanes::<V, K>(), const { BLOCK_BYTES / size_of::<K>() });
    let (low, high) = keys.split_at_mut(half);
    exchange::<V, K, true>(&mut low[half - high.len()..], high);

    let mut start = 0;
    while start < keys.len() {
        // Depth first: split each bitonic run that starts here, down to one block.
        let mut distance = (1 << (start | half).trailing_zeros()) / 2;
        while distance >= block {
            if let Some((low, high)) = keys[start..].split_at_mut_checked(distance) {
                let count = high.len().min(distance);
                exchange::<V, K, false>(&mut low[..count], &mut high[..count]);
            }
            distance /= 2;
        }
        let end = keys.len().min(start + block);
        let keys = &mut keys[start..end];
        let height = keys.len().div_ceil(lanes).next_power_of_two().max(8);
        let rows = columns::load_rows::<V, K>(keys, first_rows(room, height));
        columns::clean_rows::<V, K>(rows, height, 8);
        for (i, &row) in rows.iter().enumerate() {
            store_clipped(columns::clean_lanes::<V, K>(row), keys, i * lanes);
        }
        start = end;
    }
}

/// Compares two slices of one length key by key, reading `low` backwards if `MIRROR`.
#[inline(always)]
fn exchange<V: Vector, K: Key, const MIRROR: bool>(low: &mut [K], high: &mut [K]) {
    let (lanes, len) = (lanes::<V, K>(), high.len());
    let pattern = if MIRROR { V::LANES32 - K::WIDTH } else { 0 };
    for i in 0..len / lanes {
        let low = &mut low[if MIRROR {
            len - lanes - i * lanes
        } else {
            i * lanes
        }..];
        let (lesser, greater) = K::order(V::load(low, 0).swap_lanes32(pattern), V::load(high, i));
        lesser.swap_lanes32(pattern).store(low, 0);
        greater.store(high, i);
    }
    for i in len & !(lanes - 1)..len {
        K::exchange(&mut low[if MIRROR { len - 1 - i } else { i }], &mut high[i]);
    }
}

#[inline(always)]
fn first_rows<V: Vector>(room: &mut MaybeUninit<Block>, height: usize) -> &mut [MaybeUninit<V>] {
    assert!(height <= const { BLOCK_BYTES / V::BYTES });
    // SAFETY: the block is large enough, and aligned for any vector.
    unsafe { core::slice::from_raw_parts_mut(room.as_mut_ptr().cast(), height) }
}

/// Writes the part of `row` that lands inside `keys`.
#[inline(always)]
fn store_clipped<V: Vector, K: Key>(row: V, keys: &mut [K], start: usize) {
    if start + lanes::<V, K>() <= keys.len() {
        row.store(&mut keys[start..], 0);
    } else if start < keys.len() {
        let (mut whole, tail) = ([K::GREATEST; MAX_LANES], &mut keys[start..]);
        row.store(&mut whole, 0);
        tail.copy_from_slice(&whole[..tail.len()]);
    }
}
