//! The master key, and extraction.

use super::sampler::Version;
use super::{MASTER_KEY_LEN, N, PublicKey, SEED_LEN, SET, UserKey};
use crate::kernel::wipe::scope;
use crate::schemes::trapdoor_set::STACK;
use crate::toolkit::buffers::Wiped;
use crate::{Error, Secret, Trapdoor};
use alloc::sync::Arc;

/// The key that extracts every identity's. It is wiped when dropped.
pub struct MasterKey {
    /// The sampler's version and the seed, on the heap so that a move leaves no copy.
    pub(crate) bytes: Wiped<u8>,
    version: Version,
    trapdoor: Arc<Trapdoor>,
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
        Self::under(Version::One, seed)
    }

    fn under(version: Version, seed: &[u8; SEED_LEN]) -> Self {
        scope::<STACK, _>(|| {
            let mut bytes = Wiped::zeros(MASTER_KEY_LEN);
            bytes[0] = version as u8;
            bytes[1..].copy_from_slice(seed);
            let (trapdoor, public) = version.derive_keys(seed);
            Self {
                bytes,
                version,
                trapdoor: Arc::new(trapdoor),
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
        let seed = bytes.last_chunk().expect("the length is checked");
        Ok(Self::under(Version::from_byte(bytes[0])?, seed))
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
            let x = self.version.preimage(&self.trapdoor, &u)?;
            let mut rejection_key = [0; 32];
            SET.hash("rejection key", &[&self.bytes, identity])
                .squeeze(&mut rejection_key);
            UserKey::new(self.public.clone(), identity, &u, &x[N..], &rejection_key)
        })
    }
}

impl Clone for MasterKey {
    fn clone(&self) -> Self {
        scope::<1024, _>(|| Self {
            bytes: self.bytes.clone(),
            version: self.version,
            trapdoor: self.trapdoor.clone(),
            public: self.public.clone(),
        })
    }
}
