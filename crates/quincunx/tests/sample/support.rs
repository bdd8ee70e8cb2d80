use quincunx::Rng;
use quincunx::sample::{Cipher, WeightMethod};

pub const CIPHERS: [Cipher; 4] = [
    Cipher::Aes256Ctr,
    Cipher::ChaCha20,
    Cipher::Sha256,
    Cipher::Shake256,
];

pub const METHODS: [WeightMethod; 4] = [
    WeightMethod::RepeatedAnd,
    WeightMethod::Sorting,
    WeightMethod::Rejection,
    WeightMethod::Shuffle,
];

/// The seed of the pinned digests: 0, 1, ..., 31.
pub fn seed() -> [u8; 32] {
    std::array::from_fn(|i| i as u8)
}

pub fn read(rng: &mut Rng, len: usize) -> Vec<u8> {
    let mut bytes = vec![0xaa; len];
    rng.fill_bytes(&mut bytes);
    bytes
}

/// Half of SHA3-256, in hex.
pub fn digest(bytes: &[u8]) -> String {
    hex::encode(&reference::sha3::sha3_256(bytes)[..16])
}
