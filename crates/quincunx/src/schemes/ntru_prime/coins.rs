//! Where random polynomials come from: a seed, or the caller's bytes as the spec reads them.

use super::parameters::Parameters;
use crate::hash::stream::{Cipher, Stream};
use crate::kernel::aes::{Aes256Ctr, BATCH_LEN};
use crate::kernel::ntru_prime::{Kernels, MAX_LEN, Poly};
use crate::kernel::sort;
use crate::toolkit::fixed_weight;

pub enum Coins<'a> {
    /// Short polynomials come from RepeatedAND. Its time fingerprints the seed, so a seed must be
    /// fresh and secret: nothing that decapsulation recomputes may come from here.
    Seeded(&'a mut Stream),
    /// Short polynomials come from sorting.
    Specified(&'a mut dyn FnMut(&mut [u8])),
}

/// What a seed is expanded for.
#[derive(Clone, Copy)]
pub enum Purpose {
    KeyGeneration,
    Encapsulation,
}

/// The stream of `seed`, distinct for each set and purpose.
#[inline(always)]
pub fn stream(set: &Parameters, purpose: Purpose, seed: &[u8; 32]) -> Stream {
    let nonce = (set.field.p as u64) << 32 | (set.w as u64) << 16 | purpose as u64;
    Stream::with_nonce(Cipher::Aes256Ctr, seed, nonce)
}

/// One random word for each coefficient.
#[repr(align(64))]
pub struct Words<const K: usize>([[u8; 1024]; K]);

impl<const K: usize> Words<K> {
    pub const ZERO: Self = Self([[0; 1024]; K]);

    /// The spec's Expand: AES-256-CTR from zero.
    pub fn expand(&mut self, key: &[u8; 32], p: usize) -> &[[u8; 4]] {
        let bytes = self.0.as_flattened_mut();
        let batches = (4 * p).div_ceil(BATCH_LEN);
        Aes256Ctr::new(key).generate(0, 0, &mut bytes.as_chunks_mut().0[..batches]);
        &bytes.as_chunks().0[..p]
    }

    fn draw(&mut self, coins: &mut Coins<'_>, p: usize) -> &[[u8; 4]] {
        let bytes = &mut self.0.as_flattened_mut()[..4 * p];
        coins.fill(bytes);
        bytes.as_chunks().0
    }
}

impl Coins<'_> {
    pub fn fill(&mut self, out: &mut [u8]) {
        match self {
            Self::Seeded(stream) => stream.fill(out),
            Self::Specified(random) => random(out),
        }
    }

    /// Small_random.
    #[inline(never)]
    pub fn small<const K: usize>(&mut self, out: &mut Poly<K>, set: &Parameters) {
        let mut words = Words::<K>::ZERO;
        Kernels::selected().small_from_words(out, words.draw(self, set.field.p));
    }

    /// Short_random.
    #[inline(never)]
    pub fn short<const K: usize>(&mut self, out: &mut Poly<K>, set: &Parameters) {
        let p = set.field.p;
        if let Self::Seeded(stream) = self {
            let mut trits = [0; MAX_LEN];
            fixed_weight::short(&mut trits[..p], set.w, stream);
            for (out, trit) in out.iter_mut().zip(trits) {
                *out = trit.into();
            }
        } else {
            let mut words = Words::<K>::ZERO;
            short_from_list(out, words.draw(self, p), set.w);
        }
    }
}

/// Short_fromlist.
pub fn short_from_list<const K: usize>(out: &mut Poly<K>, words: &[[u8; 4]], w: usize) {
    #[repr(align(64))]
    struct List<const K: usize>([[u32; 256]; K]);

    let (kernels, mut list) = (Kernels::selected(), List([[0; 256]; K]));
    let list = &mut list.0.as_flattened_mut()[..words.len()];
    kernels.mark_words(list, words, w);
    sort::Kernels::selected().sort32(list);
    kernels.read_marks(out, list);
}
