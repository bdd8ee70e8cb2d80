//! Uniform words and real normals from a stream.
//!
//! Version 1 of IBE's sampler depends on the size of a batch; see `schemes/ibe/sampler.rs`.

use crate::hash::stream::Stream;
use crate::kernel::reals::Kernels;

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

/// Fills `out`, whose length is even, with real normals of deviation `sigma`. Inside a scope.
pub fn fill_normals(out: &mut [f64], sigma: f64, stream: &mut Stream) {
    let mut words = [0; 2 * BATCH];
    for out in out.chunks_mut(2 * BATCH) {
        fill_words(stream, &mut words[..out.len()]);
        Kernels::selected().normals(out, &words, sigma);
    }
}
