//! Computing the digests of HashML-DSA. Nothing else in the scheme needs SHA-2.

use super::{Digest, PreHash};
use crate::hash::{Function, Sponge};
use sha2::{Digest as _, Sha224, Sha256, Sha384, Sha512, Sha512_224, Sha512_256};

impl Digest {
    /// Hashes `message`. It needs the feature `ml-dsa`.
    pub fn of(hash: PreHash, message: &[u8]) -> Self {
        let mut hasher = PreHasher::new(hash);
        hasher.update(message);
        hasher.finish()
    }
}

/// [`Digest::of`], for a message that arrives in pieces.
#[derive(Clone)]
pub struct PreHasher {
    hash: PreHash,
    state: State,
}

#[derive(Clone)]
enum State {
    Sha224(Sha224),
    Sha256(Sha256),
    Sha384(Sha384),
    Sha512(Sha512),
    Sha512_224(Sha512_224),
    Sha512_256(Sha512_256),
    Keccak(Sponge),
}

impl PreHasher {
    /// Starts a message.
    pub fn new(hash: PreHash) -> Self {
        let keccak = |function| State::Keccak(Sponge::new(function));
        let state = match hash {
            PreHash::Sha224 => State::Sha224(Sha224::new()),
            PreHash::Sha256 => State::Sha256(Sha256::new()),
            PreHash::Sha384 => State::Sha384(Sha384::new()),
            PreHash::Sha512 => State::Sha512(Sha512::new()),
            PreHash::Sha512_224 => State::Sha512_224(Sha512_224::new()),
            PreHash::Sha512_256 => State::Sha512_256(Sha512_256::new()),
            PreHash::Sha3_224 => keccak(const { Function::sha3(224) }),
            PreHash::Sha3_256 => keccak(Function::SHA3_256),
            PreHash::Sha3_384 => keccak(const { Function::sha3(384) }),
            PreHash::Sha3_512 => keccak(Function::SHA3_512),
            PreHash::Shake128 => keccak(Function::SHAKE128),
            PreHash::Shake256 => keccak(Function::SHAKE256),
        };
        Self { hash, state }
    }

    /// Takes in the next piece.
    pub fn update(&mut self, piece: &[u8]) {
        match &mut self.state {
            State::Sha224(state) => state.update(piece),
            State::Sha256(state) => state.update(piece),
            State::Sha384(state) => state.update(piece),
            State::Sha512(state) => state.update(piece),
            State::Sha512_224(state) => state.update(piece),
            State::Sha512_256(state) => state.update(piece),
            State::Keccak(sponge) => sponge.absorb(piece),
        }
    }

    /// The digest of all the pieces.
    pub fn finish(self) -> Digest {
        let (hash, mut padded) = (self.hash, [0; 64]);
        let out = &mut padded[..hash.digest_len()];
        match self.state {
            State::Sha224(state) => out.copy_from_slice(&state.finalize()),
            State::Sha256(state) => out.copy_from_slice(&state.finalize()),
            State::Sha384(state) => out.copy_from_slice(&state.finalize()),
            State::Sha512(state) => out.copy_from_slice(&state.finalize()),
            State::Sha512_224(state) => out.copy_from_slice(&state.finalize()),
            State::Sha512_256(state) => out.copy_from_slice(&state.finalize()),
            State::Keccak(mut sponge) => sponge.squeeze(out),
        }
        Digest { hash, padded }
    }
}

takes_pieces!(PreHasher);
