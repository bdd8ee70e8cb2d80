//! A parameter set, and the sizes that follow from it.

use crate::kernel::ntru_prime::{Encoding, Field, INPUT_BITS, Tau};

pub const HASH_LEN: usize = 32;
/// The seed of LPRime's generator G.
pub const GENERATOR_SEED_LEN: usize = 32;

/// What the spec gives for a set.
pub struct Table {
    pub p: usize,
    pub q: u32,
    pub w: usize,
    /// LPRime's τ₀ to τ₃.
    pub tau: Option<[i16; 4]>,
}

pub struct Parameters {
    pub field: Field,
    pub w: usize,
    /// Zeros in Streamlined NTRU Prime.
    pub tau: Tau,
    pub rq: Encoding,
    pub rounded: Encoding,
    pub small_len: usize,
    /// An encoded input r, and the ρ that stands in for it.
    pub input_len: usize,
    /// The core's part of a private key.
    pub private_len: usize,
    pub ek_len: usize,
    pub dk_len: usize,
    pub ciphertext_len: usize,
}

impl Parameters {
    pub const fn new(Table { p, q, w, tau }: Table) -> Self {
        let (rq, rounded) = (Encoding::new(p, q, false), Encoding::new(p, q, true));
        let small_len = p.div_ceil(4);
        let (tau, input_len, private_len, ek_len, top_len) = match tau {
            None => ([0; 4], small_len, 2 * small_len, rq.len, 0),
            Some(tau) => (
                tau,
                INPUT_BITS / 8,
                small_len,
                GENERATOR_SEED_LEN + rounded.len,
                INPUT_BITS / 2,
            ),
        };
        Self {
            field: Field::new(p, q as i64),
            w,
            tau: Tau(tau),
            small_len,
            input_len,
            private_len,
            ek_len,
            dk_len: private_len + ek_len + input_len + HASH_LEN,
            ciphertext_len: rounded.len + top_len + HASH_LEN,
            rq,
            rounded,
        }
    }

    /// The core's private key, the public key, ρ, and the public key's hash.
    pub fn fields<'a>(&self, dk: &'a [u8]) -> [&'a [u8]; 4] {
        let (private, rest) = dk.split_at(self.private_len);
        let (ek, rest) = rest.split_at(self.ek_len);
        let (rho, hash) = rest.split_at(self.input_len);
        [private, ek, rho, hash]
    }
}
