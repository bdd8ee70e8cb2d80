//! The master key, and extraction.

use super::{MASTER_KEY_LEN, N, PublicKey, SEED_LEN, SET, UserKey};
use crate::kernel::wipe::scope;
use crate::sample::Wiped;
use crate::trapdoor::SAMPLER_VERSION;
use crate::trapdoor_set::{STACK, short};
use crate::{Error, Secret, Trapdoor};

/// The key that extracts every identity's. It is wiped when dropped.
pub struct MasterKey {
    /// The sampler's version and the seed, on the heap so that a move leaves no copy.
    bytes: Wiped<u8>,
    trapdoor: Trapdoor,
    public: PublicKey,
}

impl MasterKey {
    /// Makes a key.
    ///
    /// # Errors
    ///
    /// If the system gives no randomness.
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<Self, Error> {
        scope::<STACK, _>(|| Ok(Self::from_seed(Secret::random()?.as_bytes())))
    }

    /// The key of a secret, uniformly random seed, under version 1 of the sampler.
    pub fn from_seed(seed: &[u8; SEED_LEN]) -> Self {
        scope::<STACK, _>(|| {
            let mut bytes = Wiped::zeros(MASTER_KEY_LEN);
            bytes[0] = SAMPLER_VERSION;
            bytes[1..].copy_from_slice(seed);
            let (trapdoor, public) = SET.derive_keys(seed);
            Self {
                bytes,
                trapdoor,
                public: PublicKey(public),
            }
        })
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    ///
    /// If the length is wrong, or the sampler's version is unknown.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Error::check_length("ibe-2048 master key", bytes, MASTER_KEY_LEN)?;
        if bytes[0] != SAMPLER_VERSION {
            return Err(Error::Malformed {
                what: "ibe-2048 master key",
                cause: "it is for an unknown sampler version; expected version 1",
            });
        }
        Ok(Self::from_seed(
            bytes.last_chunk().expect("the length is checked"),
        ))
    }

    /// The sampler's version, then the seed.
    pub fn to_bytes(&self) -> Secret<MASTER_KEY_LEN> {
        scope::<STACK, _>(|| Secret(core::array::from_fn(|i| self.bytes[i])))
    }

    /// Its public key.
    pub fn public_key(&self) -> &PublicKey {
        &self.public
    }

    /// The key of `identity`: the same bytes on every machine, every time.
    ///
    /// # Errors
    ///
    /// If the identity is over 65,535 bytes.
    pub fn extract(&self, identity: &[u8]) -> Result<UserKey, Error> {
        let u = self.public.target(identity)?;
        scope::<STACK, _>(|| {
            // Two different preimages of u would reveal part of T, so the coins are fixed.
            let x = short::preimage(&self.trapdoor, &u, &[0; 32], SET.norm_bound)?;
            let mut rejection_key = [0; 32];
            SET.hash("rejection key", &[&self.bytes, identity])
                .squeeze(&mut rejection_key);
            UserKey::new(self.public.clone(), identity, &u, &x[N..], &rejection_key)
        })
    }
}

impl Clone for MasterKey {
    fn clone(&self) -> Self {
        Self::from_bytes(&self.bytes).expect("a key's own bytes are valid")
    }
}
