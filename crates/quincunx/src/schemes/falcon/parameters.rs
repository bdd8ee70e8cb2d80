//! Table 3.3 of the specification, and the tables that follow from it.

use crate::hash::{Function, Sponge};
use crate::kernel::falcon::{Q, Turns};
use crate::kernel::reals::{Fft, Tails, functions::sqrt};
use crate::support::once::Once;

pub const NONCE_LEN: usize = 40;
/// The bound on the square of a basis's Gram-Schmidt norm.
pub const GRAM_SCHMIDT_BOUND: f64 = 1.17 * 1.17 * Q as f64;
pub const SIGMA_MAX: f64 = 1.8205;

pub struct Parameters {
    pub n: usize,
    pub sigma: f64,
    pub sigma_min: f64,
    /// ⌊β²⌋.
    pub norm_bound: u64,
    /// The width of a stored coefficient of f or g.
    pub small_bits: usize,
    pub padded_len: usize,
    /// No signature within the norm bound is longer.
    pub max_len: usize,
    pub verifying_key_name: &'static str,
    pub signing_key_name: &'static str,
}

pub struct Tables {
    pub fft: Fft,
    pub turns: Turns,
    /// The law of a coefficient of f or g.
    pub small: Tails,
    /// The law of SamplerZ's z0.
    pub base: Tails,
}

pub const FALCON_512: Parameters = Parameters {
    n: 512,
    sigma: 165.736_617_182_977_6,
    sigma_min: 1.277_833_696_912_833_7,
    norm_bound: 34_034_726,
    small_bits: 6,
    padded_len: 666,
    max_len: 752,
    verifying_key_name: "Falcon-512 verifying key",
    signing_key_name: "Falcon-512 signing key",
};

pub const FALCON_1024: Parameters = Parameters {
    n: 1024,
    sigma: 168.388_571_446_543_95,
    sigma_min: 1.298_280_334_344_292,
    norm_bound: 70_265_242,
    small_bits: 5,
    padded_len: 1280,
    max_len: 1462,
    verifying_key_name: "Falcon-1024 verifying key",
    signing_key_name: "Falcon-1024 signing key",
};

impl Parameters {
    /// The first byte of an encoding of that `kind` (section 3.11).
    pub const fn header(&self, kind: u8) -> u8 {
        kind + self.n.ilog2() as u8
    }

    pub const fn verifying_key_len(&self) -> usize {
        1 + 14 * self.n / 8
    }

    pub const fn signing_key_len(&self) -> usize {
        1 + (2 * self.small_bits + 8) * self.n / 8
    }

    /// The deviation of a coefficient of f or g.
    pub fn key_sigma(&self) -> f64 {
        sqrt(GRAM_SCHMIDT_BOUND / (2 * self.n) as f64)
    }

    pub fn tables(&self) -> &Tables {
        static TABLES: [Once<Tables>; 2] = [Once::new(), Once::new()];
        TABLES[self.n / 1024].get_or_init(|| Tables {
            fft: Fft::new(self.n),
            turns: Turns::new(),
            small: Tails::centred(self.key_sigma(), false),
            base: super::sampler_z::base_table(),
        })
    }

    /// Expands secret `fields` of fixed lengths, the last apart, for one `purpose`.
    pub fn derive<const LEN: usize>(&self, purpose: Purpose, fields: [&[u8]; 3]) -> [u8; LEN] {
        let domain = [self.header(0), purpose as u8];
        Sponge::digest(
            Function::SHAKE256,
            &[b"quincunx falcon", &domain, fields[0], fields[1], fields[2]],
        )
    }
}

pub enum Purpose {
    KeyGeneration,
    KeyDigest,
    Nonce,
    Sampling,
    Preimage,
}
