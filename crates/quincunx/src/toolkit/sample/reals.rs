//! Uniform words, uniform reals and real normals from a stream.
//!
//! Version 1 of IBE's sampler depends on the size of a batch; see `schemes/ibe/sampler.rs`.

use super::{Rng, draw};
use crate::hash::stream::Stream;
use crate::kernel::reals::Kernels;
use crate::kernel::reals::functions::{to_real, two_to};
use crate::kernel::wipe::scope;

/// Samplers read their stream for at most this many values at a time.
pub const BATCH: usize = 256;

/// Fills `words` with the stream's next little-endian words.
#[inline]
pub fn fill_words(stream: &mut Stream, words: &mut [u64]) {
    stream.fill(bytemuck::cast_slice_mut(words));
    words
        .iter_mut()
        .for_each(|word| *word = u64::from_le(*word));
}

/// Fills `out` with real normals of deviation `sigma`. They come in pairs. Inside a scope.
pub fn fill_normals(out: &mut [f64], sigma: f64, stream: &mut Stream) {
    let mut words = [0; 2 * BATCH];
    let mut fill = |out: &mut [f64]| {
        fill_words(stream, &mut words[..out.len()]);
        Kernels::selected().normals(out, &words, sigma);
    };
    let (even, last) = out.split_at_mut(out.len() & !1);
    even.chunks_mut(2 * BATCH).for_each(&mut fill);
    if let [last] = last {
        let mut pair = [0.0; 2];
        fill(&mut pair);
        *last = pair[0];
    }
}

impl Rng {
    /// Fills `out` with uniform reals in `[0, 1)`, in constant time. Each is a multiple of 2^-53.
    pub fn fill_random(&mut self, out: &mut [f64]) {
        scope::<{ draw::STACK }, _>(|| {
            let words: &mut [u64] = bytemuck::cast_slice_mut(out);
            fill_words(self.stream(), words);
            for word in words {
                // In two parts, since some CPUs convert a whole word with branches.
                let (upper, lower) = ((*word >> 32) as i64, i64::from(*word as u32 >> 11));
                *word = (to_real(upper) * two_to(-32) + to_real(lower) * two_to(-53)).to_bits();
            }
        });
    }
}
