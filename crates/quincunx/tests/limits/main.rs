//! Stated limits, and the growth of memory below them. Both count this thread's allocations.
#![cfg(all(
    feature = "all-schemes",
    feature = "getrandom",
    feature = "keyfile",
    feature = "std"
))]

mod growth;
mod refusals;
mod time;

use quincunx::ring::{Natural, Ring};

fn power_of_two(bits: usize) -> Natural {
    let mut words = vec![0; bits / 64 + 1];
    words[bits / 64] = 1 << (bits % 64);
    Natural::from_words(&words)
}

fn ring(n: usize, bits: usize) -> Ring {
    Ring::with_modulus(n, &power_of_two(bits)).unwrap()
}

/// What `work` allocates, starting with no scratch space.
fn measure<T>(work: impl FnOnce() -> T) -> allocation_counter::AllocationInfo {
    quincunx::ring::free_scratch();
    allocation_counter::measure(|| drop(std::hint::black_box(work())))
}
