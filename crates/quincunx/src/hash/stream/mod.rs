//! Endless pseudorandom streams from a 32-byte key and a 64-bit nonce.
//!
//! A stream wipes itself when dropped, but not the stack: use secret keys inside a `wipe::scope`.
//!
//! Version 1 of IBE's sampler depends on the AES stream and its nonces; see `schemes/ibe/sampler.rs`.

mod blocks;
#[cfg(test)]
mod tests;

use crate::kernel::wipe::{scope, wipe};
use crate::kernel::{aes, sha256};

/// The stack that making or reading a stream may use.
pub const STACK: usize = 10 << 10;
/// The same, for a read of AES that runs in registers, but may spill its round keys.
const SHALLOW_STACK: usize = 1536;

/// What expands a seed. Each is constant-time, and gives the same bytes on every CPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cipher {
    /// AES-256 of a 128-bit big-endian counter from 0. The fastest, on a CPU with AES instructions.
    #[default]
    Aes256Ctr,
    /// ChaCha20 with a 64-bit counter from 0. The fastest, on a CPU without them.
    ChaCha20,
    /// SHA-256 of the seed and a 32-bit little-endian counter from 0.
    Sha256,
    /// Numbered 128-byte outputs of SHAKE-256.
    Shake256,
}

impl Cipher {
    /// The bytes that it makes at a time: a power of two that fills its lanes.
    const fn batch(self) -> usize {
        match self {
            Self::Aes256Ctr => aes::BATCH_LEN,
            Self::ChaCha20 => 512,
            Self::Sha256 => 32 * sha256::BATCH,
            Self::Shake256 => MAX_BATCH,
        }
    }
}

const MAX_BATCH: usize = 1024;

/// A stream, whose bytes do not depend on how reads are split.
pub struct Stream {
    source: blocks::Source,
    /// The last batch. Its final `unread` bytes come next.
    buffer: [u8; MAX_BATCH],
    unread: usize,
}

impl Stream {
    /// The stream of `key` with the nonce 0.
    #[inline]
    pub fn new(cipher: Cipher, key: &[u8; 32]) -> Self {
        Self::with_nonce(cipher, key, 0)
    }

    /// One of a key's 2^64 independent streams.
    #[inline]
    pub fn with_nonce(cipher: Cipher, key: &[u8; 32], nonce: u64) -> Self {
        Self {
            source: blocks::Source::new(cipher, key, nonce),
            buffer: [0; MAX_BATCH],
            unread: 0,
        }
    }

    pub fn cipher(&self) -> Cipher {
        self.source.cipher
    }

    pub fn key(&self) -> &[u8; 32] {
        &self.source.key
    }

    /// Whether a read needs little stack.
    #[inline]
    pub fn runs_in_registers(&self) -> bool {
        self.source.aes.runs_in_registers()
    }

    /// Overwrites `out` with the next bytes. Whole batches are made in place.
    #[inline]
    pub fn fill(&mut self, out: &mut [u8]) {
        if out.len() <= self.unread {
            self.take_buffered(out);
        } else {
            self.fill_past_buffer(out);
        }
    }

    /// [`fill`](Self::fill), in a `wipe::scope` that is no deeper than this read needs.
    #[inline]
    pub fn fill_and_wipe(&mut self, out: &mut [u8]) {
        if out.len() <= self.unread {
            scope::<0, _>(|| self.take_buffered(out));
        } else if self.runs_in_registers() {
            scope::<SHALLOW_STACK, _>(|| self.fill_past_buffer(out));
        } else {
            scope::<STACK, _>(|| self.fill_past_buffer(out));
        }
    }

    #[inline]
    fn take_buffered(&mut self, out: &mut [u8]) {
        out.copy_from_slice(&self.buffer[MAX_BATCH - self.unread..][..out.len()]);
        self.unread -= out.len();
    }

    fn fill_past_buffer(&mut self, out: &mut [u8]) {
        let batch = self.cipher().batch();
        let (head, rest) = out.split_at_mut(self.unread);
        let (batches, tail) = rest.split_at_mut(rest.len() & !(batch - 1));
        if !head.is_empty() {
            self.take_buffered(head);
        }
        if !batches.is_empty() {
            self.source.generate(batches);
        }
        if !tail.is_empty() {
            self.source.generate(&mut self.buffer[MAX_BATCH - batch..]);
            self.unread = batch;
            self.take_buffered(tail);
        }
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        wipe(&mut self.buffer[MAX_BATCH - self.source.cipher.batch()..]);
    }
}
