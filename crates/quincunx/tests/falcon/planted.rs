//! Signatures with a chosen short vector, under a public key that is made to fit it.

use reference::falcon::encoding::compress;
use reference::falcon::{NONCE_LEN, Parameters, ring};
use testdata::Random;

pub const MESSAGE: &[u8] = b"message";
pub const NONCE: [u8; NONCE_LEN] = [0xa5; NONCE_LEN];

pub struct Planted {
    pub public_key: Vec<u8>,
    /// In the compressed format.
    pub signature: Vec<u8>,
    pub s2: Vec<i64>,
}

/// `s1` and `s2` go on with zeros. The signs of `s2` are drawn until it is invertible.
pub fn plant(p: &Parameters, s1: &[i64], s2: &[i64]) -> Planted {
    let extended = |s: &[i64]| [s, &vec![0; p.n - s.len()]].concat();
    let rest = ring::subtract(&p.hash_to_point(&NONCE, MESSAGE), &extended(s1));
    let mut random = Random::new(1);
    let attempt = |_| {
        let mut s2 = extended(s2);
        s2.iter_mut()
            .for_each(|c| *c *= [1, -1][random.below(2usize)]);
        Some(Planted {
            public_key: p.encode_public_key(&ring::divide(&rest, &s2)?),
            signature: p.encode_signature(&NONCE, &compress(&s2)),
            s2,
        })
    };
    (0..20)
        .find_map(attempt)
        .expect("most polynomials are invertible")
}

/// A valid signature whose compressed s₂ has `extra` bits more than the least, 9 n.
pub fn with_extra_bits(p: &Parameters, extra: usize) -> Planted {
    let size = |i: usize| 128 * ((extra + i) / p.n) as i64 + i64::from(i == 0);
    plant(p, &[], &Vec::from_iter((0..p.n).map(size)))
}

/// The `extra` that fills the padded format to its last bit.
pub fn spare_bits(p: &Parameters) -> usize {
    8 * (p.padded_len - 1 - NONCE_LEN) - 9 * p.n
}

/// Centred residues whose squares add up to `total`.
pub fn with_squared_norm(mut total: i64) -> Vec<i64> {
    let mut values = Vec::new();
    while total > 0 {
        let size = total.isqrt().min(6144);
        values.push([size, -size][values.len() % 2]);
        total -= size * size;
    }
    values
}

pub fn resized(bytes: &[u8], len: usize) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes.resize(len, 0);
    bytes
}
