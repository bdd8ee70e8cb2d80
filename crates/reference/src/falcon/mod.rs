//! Falcon, specification 1.2, without key generation. A polynomial is its integer coefficients,
//! constant term first.

mod basis;
pub mod encoding;
pub mod ring;
mod sampler;
mod scores;
mod signer;
pub mod solver;
mod tree;

pub use basis::Basis;
pub use sampler::sampler_z;
pub use scores::{SCORED_SIGNATURES, signature_scores};
pub use signer::{Mistake, Signer};

use crate::sha3::shake256;

pub const Q: i64 = 12289;
pub const NONCE_LEN: usize = 40;

/// A column of Table 3.3.
#[derive(Clone, Copy, Debug)]
pub struct Parameters {
    pub n: usize,
    pub sigma: f64,
    pub sigma_min: f64,
    /// ⌊β²⌋.
    pub norm_bound: i64,
    pub padded_len: usize,
    /// The width of a coefficient of f or g in a private key.
    pub small_bits: usize,
}

pub const FALCON_512: Parameters = Parameters {
    n: 512,
    sigma: 165.736_617_183,
    sigma_min: 1.277_833_697,
    norm_bound: 34_034_726,
    padded_len: 666,
    small_bits: 6,
};

pub const FALCON_1024: Parameters = Parameters {
    n: 1024,
    sigma: 168.388_571_447,
    sigma_min: 1.298_280_334,
    norm_bound: 70_265_242,
    padded_len: 1280,
    small_bits: 5,
};

/// The largest Gram-Schmidt norm that NTRUGen (Algorithm 5) lets through.
pub fn gram_schmidt_bound() -> f64 {
    1.17 * (Q as f64).sqrt()
}

impl Parameters {
    /// The deviation with which NTRUGen draws f and g.
    pub fn key_sigma(&self) -> f64 {
        gram_schmidt_bound() / (2.0 * self.n as f64).sqrt()
    }

    /// Algorithm 3, on `nonce ‖ message`.
    pub fn hash_to_point(&self, nonce: &[u8], message: &[u8]) -> Vec<i64> {
        // Fifteen draws in sixteen are kept, so 3n/2 are plenty.
        let stream = shake256(&[nonce, message].concat(), 3 * self.n);
        let draws = stream.chunks(2).map(|t| 256 * t[0] as i64 + t[1] as i64);
        let kept: Vec<_> = draws.filter(|&t| t < 5 * Q).map(|t| t % Q).collect();
        kept[..self.n].to_vec()
    }

    /// Algorithm 16. Returns `s₁ ‖ s₂` if the signature, in either format, is valid.
    pub fn open(&self, public_key: &[u8], message: &[u8], signature: &[u8]) -> Option<Vec<i64>> {
        let h = self.decode_public_key(public_key)?;
        let (nonce, s2) = self.decode_signature(signature)?;
        let c = self.hash_to_point(nonce, message);
        let s1 = ring::center(&ring::subtract(&c, &ring::multiply(&s2, &h)));
        let s = [s1, s2].concat();
        (ring::squared_norm(&s) <= self.norm_bound).then_some(s)
    }

    pub fn verify(&self, public_key: &[u8], message: &[u8], signature: &[u8]) -> bool {
        self.open(public_key, message, signature).is_some()
    }
}
