//! The methods that only ML-DSA's keys have. They fail as `sign` and `verify` do.

use super::{Digest, MlDsa, MuHasher, message};
use crate::Error;
use crate::signature::internal::{Coins, Core};
use crate::signature::{Signer, SigningKey, VerifyingKey};

impl<S: MlDsa> VerifyingKey<S> {
    /// Checks a HashML-DSA signature.
    pub fn verify_prehashed(
        &self,
        digest: &Digest,
        context: &[u8],
        signature: &[u8],
    ) -> Result<(), Error> {
        self.verify_mu(&self.prehashed_mu(digest, context)?, signature)
    }

    /// Checks a signature on a message representative. Only a μ that you computed from the message,
    /// for this key, says anything about that message.
    pub fn verify_mu(&self, mu: &[u8; 64], signature: &[u8]) -> Result<(), Error> {
        S::Core::verify_mu(&self.0, mu, signature)
    }

    /// The message representative μ. Signing it gives an ordinary signature on the message, so the
    /// signer need never see the message itself ("external μ").
    pub fn mu(&self, message: &[u8], context: &[u8]) -> Result<[u8; 64], Error> {
        message::mu(S::Core::tr(&self.0)?, message, context)
    }

    /// Starts [`mu`](Self::mu) on a message that arrives in pieces.
    pub fn mu_hasher(&self, context: &[u8]) -> Result<MuHasher, Error> {
        MuHasher::new(S::Core::tr(&self.0)?, context)
    }

    /// The μ of a HashML-DSA signature.
    pub fn prehashed_mu(&self, digest: &Digest, context: &[u8]) -> Result<[u8; 64], Error> {
        message::prehashed_mu(S::Core::tr(&self.0)?, digest, context)
    }
}

impl<S: MlDsa> SigningKey<S> {
    /// Signs with no randomness: the same inputs give the same signature. Prefer the hedged form,
    /// which also resists fault attacks.
    pub fn sign_deterministic(
        &self,
        message: &[u8],
        context: &[u8],
    ) -> Result<S::Signature, Error> {
        self.sign_whole(message, context, Coins::NONE)
    }

    /// Makes a hedged HashML-DSA signature. For a deterministic one, sign
    /// [`VerifyingKey::prehashed_mu`].
    #[cfg(feature = "getrandom")]
    pub fn sign_prehashed(&self, digest: &Digest, context: &[u8]) -> Result<S::Signature, Error> {
        self.sign_mu(&self.public.prehashed_mu(digest, context)?)
    }

    /// Signs a message representative from [`VerifyingKey::mu`], hedged.
    #[cfg(feature = "getrandom")]
    pub fn sign_mu(&self, mu: &[u8; 64]) -> Result<S::Signature, Error> {
        self.finish_mu(mu, Coins::System)
    }

    /// Signs a message representative with no randomness.
    pub fn sign_mu_deterministic(&self, mu: &[u8; 64]) -> Result<S::Signature, Error> {
        self.finish_mu(mu, Coins::NONE)
    }
}

impl<S: MlDsa> Signer<'_, S> {
    /// Signs with no randomness.
    pub fn finish_deterministic(mut self) -> Result<S::Signature, Error> {
        self.pending.coins = Coins::NONE;
        self.key.finish(&mut self.pending)
    }
}

impl<S: MlDsa> Clone for Signer<'_, S> {
    fn clone(&self) -> Self {
        Self {
            key: self.key,
            pending: self.pending.clone(),
        }
    }
}
