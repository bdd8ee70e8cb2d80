//! Batcher's merge exchange, a pair of keys at a time.

use crate::kernel::ct::opaque_word;

pub trait Key: Copy {
    /// Leaves the lesser key in `low`.
    fn exchange(low: &mut Self, high: &mut Self);
}

macro_rules! keys {
    ($($key:ty),*) => {$(
        impl Key for $key {
            #[inline(always)]
            fn exchange(low: &mut Self, high: &mut Self) {
                let misplaced = opaque_word((*high < *low).into()).wrapping_neg() as Self;
                let change = misplaced & (*low ^ *high);
                (*low, *high) = (*low ^ change, *high ^ change);
            }
        }
    )*};
}

keys!(u32, i64);

pub fn sort32(keys: &mut [u32]) {
    sort(keys);
}

pub fn sort64(keys: &mut [i64]) {
    sort(keys);
}

fn sort<K: Key>(keys: &mut [K]) {
    let top = keys.len().next_power_of_two() / 2;
    let mut run = top;
    while run > 0 {
        exchange_runs(keys, 0, run, run);
        let mut reach = top;
        while reach > run {
            exchange_runs(keys, run, run, reach - run);
            reach /= 2;
        }
        run /= 2;
    }
}

/// Compares every other run of keys, from `start`, with the keys `distance >= run` further on.
#[inline(always)]
fn exchange_runs<K: Key>(keys: &mut [K], mut start: usize, run: usize, distance: usize) {
    while start + distance < keys.len() {
        let (low, high) = keys[start..].split_at_mut(distance);
        for (low, high) in low[..run].iter_mut().zip(high) {
            K::exchange(low, high);
        }
        start += 2 * run;
    }
}
