//! The master public key, and encapsulation.

use super::{
    CIPHERTEXT_LEN, Ciphertext, Encapsulation, MAX_IDENTITY_LEN, PUBLIC_KEY_LEN, Q_BITS, SET, pke,
};
use crate::kernel::heap::Heap;
use crate::kernel::wipe::scope;
use crate::schemes::trapdoor_set::{Public, STACK};
use crate::{Error, NttPoly, Poly, Secret};

/// The master public key, checked and expanded.
#[derive(Clone, PartialEq, Eq)]
pub struct PublicKey(pub(crate) Public<Q_BITS>);

impl core::fmt::Debug for PublicKey {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        crate::schemes::debug_public_key(f, "PublicKey", crate::Algorithm::Ibe2048, &self.0.bytes)
    }
}

impl PublicKey {
    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    ///
    /// If the length is wrong, or a coefficient is q or more.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Public::from_bytes(&SET, "ibe-2048 public key", bytes).map(Self)
    }

    /// The seed of a, and the rest of A.
    pub fn to_bytes(&self) -> [u8; PUBLIC_KEY_LEN] {
        self.0.bytes[..]
            .try_into()
            .expect("a set has one length of key")
    }

    /// Makes a secret, and its ciphertext for `identity`.
    ///
    /// # Errors
    ///
    /// If the identity is over 65,535 bytes, or the system gives no randomness.
    #[cfg(feature = "getrandom")]
    pub fn encapsulate(&self, identity: &[u8]) -> Result<Encapsulation, Error> {
        Self::by_value(|ciphertext| self.encapsulate_into(identity, ciphertext))
    }

    /// [`encapsulate`](Self::encapsulate), for a caller whose stack has no room for the 36 kB of a
    /// ciphertext. It returns the shared secret.
    #[cfg(feature = "getrandom")]
    pub fn encapsulate_into(
        &self,
        identity: &[u8],
        ciphertext: &mut Ciphertext,
    ) -> Result<Secret<32>, Error> {
        scope::<512, _>(|| {
            self.encapsulate_from(identity, ciphertext, Secret::random()?.as_bytes())
        })
    }

    pub(super) fn encapsulate_from(
        &self,
        identity: &[u8],
        ciphertext: &mut Ciphertext,
        m: &[u8; 32],
    ) -> Result<Secret<32>, Error> {
        let u_hat = self.target(identity)?.ntt();
        scope::<STACK, _>(|| Ok(self.encrypt(ciphertext, identity, &u_hat, m)))
    }

    pub(super) fn by_value(
        encapsulate: impl FnOnce(&mut Ciphertext) -> Result<Secret<32>, Error>,
    ) -> Result<Encapsulation, Error> {
        let (mut ciphertext, mut secret) = (
            Heap::<Ciphertext>::new(|| [0; _]),
            Heap::<Secret<32>>::new(|| Secret::ZERO),
        );
        scope::<512, _>(|| encapsulate(&mut ciphertext).map(|shared| *secret = shared))?;
        // The result may be put together in this frame, and then moved.
        scope::<{ CIPHERTEXT_LEN + 1024 }, _>(|| {
            Ok(Encapsulation {
                ciphertext: *ciphertext,
                shared_secret: (*secret).clone(),
            })
        })
    }

    /// u, the hash of an identity.
    pub(super) fn target(&self, identity: &[u8]) -> Result<Poly, Error> {
        Error::check_limit(
            "identity's length in bytes",
            identity.len(),
            MAX_IDENTITY_LEN,
        )?;
        Ok(SET.hash_to_ring(SET.hash("target", &[&self.0.digest, identity])))
    }

    /// Writes the one ciphertext of `m`, and returns its shared secret. Inside a scope.
    pub(super) fn encrypt(
        &self,
        ciphertext: &mut [u8],
        identity: &[u8],
        u_hat: &NttPoly,
        m: &[u8; 32],
    ) -> Secret<32> {
        let mut sponge = SET.hash("encapsulation", &[m, &self.0.digest, identity]);
        let (mut shared_secret, mut coins) = (Secret::ZERO, [0; 32]);
        sponge.squeeze(&mut shared_secret.0);
        sponge.squeeze(&mut coins);
        pke::encrypt(ciphertext, &self.0.row, u_hat, m, &coins);
        shared_secret
    }
}
