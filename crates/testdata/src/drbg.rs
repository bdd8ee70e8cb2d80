//! The generator behind the known answers of NIST's post-quantum competition.

use aes::Aes256;
use aes::cipher::{BlockCipherEncrypt, KeyInit};

/// SP 800-90A's CTR_DRBG on AES-256, with no derivation function and no personalisation.
///
/// Every call ends by changing the key, so the boundaries between calls change the output.
#[derive(Clone)]
pub struct Drbg {
    cipher: Aes256,
    counter: u128,
}

impl Drbg {
    /// Starts from a case's `seed`.
    pub fn new(seed: &[u8; 48]) -> Self {
        let mut drbg = Self {
            cipher: Aes256::new(&[0; 32].into()),
            counter: 0,
        };
        drbg.update(seed);
        drbg
    }

    /// The generator whose output is the cases' seeds, and any messages after them.
    pub fn of_seeds() -> Self {
        Self::new(&std::array::from_fn(|i| i as u8))
    }

    /// One call of `randombytes`.
    pub fn fill(&mut self, out: &mut [u8]) {
        for chunk in out.chunks_mut(16) {
            chunk.copy_from_slice(&self.block()[..chunk.len()]);
        }
        self.update(&[0; 48]);
    }

    /// One call for `len` bytes.
    pub fn bytes(&mut self, len: usize) -> Vec<u8> {
        let mut bytes = vec![0; len];
        self.fill(&mut bytes);
        bytes
    }

    /// One call for `N` bytes.
    pub fn array<const N: usize>(&mut self) -> [u8; N] {
        let mut bytes = [0; N];
        self.fill(&mut bytes);
        bytes
    }

    fn block(&mut self) -> [u8; 16] {
        self.counter = self.counter.wrapping_add(1);
        let mut block = self.counter.to_be_bytes().into();
        self.cipher.encrypt_block(&mut block);
        block.into()
    }

    fn update(&mut self, data: &[u8; 48]) {
        let blocks = [self.block(), self.block(), self.block()];
        let mixed = |i: usize| blocks[i / 16][i % 16] ^ data[i];
        let key: [u8; 32] = std::array::from_fn(mixed);
        self.cipher = Aes256::new(&key.into());
        self.counter = u128::from_be_bytes(std::array::from_fn(|i| mixed(32 + i)));
    }
}
