//! Computing the digests of HashML-DSA. Nothing else in the scheme needs SHA-2.

use super::{Digest, PreHash};
use crate::hash::{Function, Sponge};
use sha2::{Sha224, Sha256, Sha384, Sha512, Sha512_224, Sha512_256};

impl Digest {
    /// Hashes `message`. It needs the feature `ml-dsa`.
    pub fn of(hash: PreHash, message: &[u8]) -> Self {
        let mut padded = [0; 64];
        let out = &mut padded[..hash.digest_len()];
        match hash {
            PreHash::Sha224 => sha2_into::<Sha224>(out, message),
            PreHash::Sha256 => sha2_into::<Sha256>(out, message),
            PreHash::Sha384 => sha2_into::<Sha384>(out, message),
            PreHash::Sha512 => sha2_into::<Sha512>(out, message),
            PreHash::Sha512_224 => sha2_into::<Sha512_224>(out, message),
            PreHash::Sha512_256 => sha2_into::<Sha512_256>(out, message),
            PreHash::Sha3_224 => keccak_into(out, const { Function::sha3(224) }, message),
            PreHash::Sha3_256 => keccak_into(out, Function::SHA3_256, message),
            PreHash::Sha3_384 => keccak_into(out, const { Function::sha3(384) }, message),
            PreHash::Sha3_512 => keccak_into(out, Function::SHA3_512, message),
            PreHash::Shake128 => keccak_into(out, Function::SHAKE128, message),
            PreHash::Shake256 => keccak_into(out, Function::SHAKE256, message),
        }
        Self { hash, padded }
    }
}

fn sha2_into<F: sha2::Digest>(out: &mut [u8], message: &[u8]) {
    out.copy_from_slice(&F::digest(message));
}

fn keccak_into(out: &mut [u8], function: Function, message: &[u8]) {
    let mut sponge = Sponge::new(function);
    sponge.absorb(message);
    sponge.squeeze(out);
}
