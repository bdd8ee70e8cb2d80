//! The Keccak-f[1600] permutation of FIPS 202, on several independent states at once.

#[cfg(has_neon)]
mod lazy_rotation;
#[cfg(has_neon)]
mod neon;
mod portable;
mod rounds;
#[cfg(has_sse)]
mod vector;

#[cfg(has_neon)]
use neon as vector;

/// The bytes in a state, which are in FIPS 202's order.
///
/// Each state is contiguous, and the vector kernels transpose on the way in and out. That costs
/// about as much as striding through interleaved states would, and lets a hash change lanes, or
/// sit out a step, for free.
pub const STATE_LEN: usize = 200;

type State = [u8; STATE_LEN];

/// The most states that any back end permutes at once.
pub const MAX_LANES: usize = 8;

family! {
    /// How many states `permute` takes at most.
    fn lanes() -> usize;

    /// For each of 1 to `lanes()` windows: permutes the state at its start, and writes the result
    /// at its end. A window of `STATE_LEN` bytes is permuted in place.
    fn permute(windows: &mut [&mut [u8]]);
}

#[inline(always)]
fn source(window: &[u8]) -> &State {
    window.first_chunk().expect("a window holds a state")
}

#[inline(always)]
fn target(window: &mut [u8]) -> &mut State {
    window.last_chunk_mut().expect("a window holds a state")
}
