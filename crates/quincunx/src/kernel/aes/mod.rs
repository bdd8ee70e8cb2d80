//! AES-256 in counter mode (FIPS 197, SP 800-38A).
//!
//! The `aes` crate serves the portable back end, and CPUs without AES instructions. It reads its
//! counters from memory, and is slow on short reads; the kernels count in registers.

#[cfg(has_neon)]
mod arm;
#[cfg(test)]
mod tests;
#[cfg(has_sse)]
mod x86;

use super::cpu::Backend;
use super::wipe::wipe;
use aes::cipher::{Array, BlockCipherEncrypt, KeyInit};

/// The bytes made at a time: eight of the widest registers, which hides a round's latency.
pub const BATCH_LEN: usize = 512;

type Batch = [u8; BATCH_LEN];
/// The first two are the key itself.
type RoundKeys = [[u8; 16]; 15];
/// [`Aes256Ctr::generate`], from round keys.
type Generate = unsafe fn(&RoundKeys, u64, u64, &mut [Batch]);

/// One way to run the cipher. Holding it proves that the CPU runs it.
#[derive(Clone, Copy)]
struct Engine {
    /// Derives the other round keys from the first two.
    expand: unsafe fn(&mut RoundKeys),
    generate: Generate,
}

/// The engines with AES instructions that `backend` may use here, slowest first.
fn engines(backend: Backend) -> impl Iterator<Item = Engine> {
    #[cfg(has_sse)]
    return x86::engines(backend);
    #[cfg(has_neon)]
    return arm::engines(backend);
    #[cfg(not(has_vectors))]
    return Some(backend).into_iter().filter_map(|_| None);
}

/// A key, ready to encrypt counters. It is wiped when dropped.
pub struct Aes256Ctr {
    keys: RoundKeys,
    engine: Option<Engine>,
}

impl Aes256Ctr {
    /// Holds no key.
    pub const BLANK: Self = Self {
        keys: [[0; 16]; 15],
        engine: None,
    };

    #[inline]
    pub fn new(key: &[u8; 32]) -> Self {
        Self::on(engines(Backend::selected()).last(), key)
    }

    #[inline]
    fn on(engine: Option<Engine>, key: &[u8; 32]) -> Self {
        let mut keys: RoundKeys = [[0; 16]; 15];
        keys[..2].copy_from_slice(key.as_chunks().0);
        if let Some(engine) = engine {
            // SAFETY: an engine needs only the CPU features that were detected when it was made.
            unsafe { (engine.expand)(&mut keys) };
        }
        Self { keys, engine }
    }

    /// Whether `generate` keeps its work in registers, and so needs little stack.
    #[inline]
    pub fn runs_in_registers(&self) -> bool {
        self.engine.is_some()
    }

    /// Encrypts the blocks (`nonce`, `first`), (`nonce`, `first + 1`) and so on, each a pair of
    /// big-endian words. The counter must not pass 2^64.
    #[inline]
    pub fn generate(&self, nonce: u64, first: u64, out: &mut [Batch]) {
        match self.engine {
            // SAFETY: as in `on`.
            Some(engine) => unsafe { (engine.generate)(&self.keys, nonce, first, out) },
            None => self.generate_with_crate(nonce, first, out),
        }
    }

    #[inline(never)]
    fn generate_with_crate(&self, nonce: u64, first: u64, out: &mut [Batch]) {
        let blocks = out.as_flattened_mut().as_chunks_mut().0;
        for (block, counter) in blocks.iter_mut().zip(first..) {
            *block = (u128::from(nonce) << 64 | u128::from(counter)).to_be_bytes();
        }
        let key: &[u8; 32] = self
            .keys
            .as_flattened()
            .first_chunk()
            .expect("two round keys");
        aes::Aes256Enc::new(key.into()).encrypt_blocks(Array::cast_slice_from_core_mut(blocks));
    }
}

impl Drop for Aes256Ctr {
    fn drop(&mut self) {
        wipe(self.keys.as_flattened_mut());
    }
}
