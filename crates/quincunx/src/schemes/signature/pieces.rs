//! Signing and verifying a message that arrives in pieces.

use super::internal::{Coins, Core, Pending};
use super::{Format, SignatureScheme, SigningKey, VerifyingKey};
use crate::Error;
use crate::hash::Sponge;

/// Signs a message that arrives in pieces. Only ML-DSA's can be cloned: the others hold a salt.
///
/// ```
/// use quincunx::ml_dsa_65::SigningKey;
///
/// let key = SigningKey::generate()?;
/// let mut signer = key.signer(b"context")?;
/// std::io::copy(&mut &b"a file of any size"[..], &mut signer)?;
/// let signature = signer.finish()?;
///
/// let mut verifier = key.verifying_key().verifier(b"context", &signature)?;
/// verifier.update(b"a file ");
/// verifier.update(b"of any size");
/// verifier.finish()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "nothing is signed until `finish` is called"]
pub struct Signer<'a, S: SignatureScheme> {
    pub(crate) key: &'a SigningKey<S>,
    pub(crate) pending: Pending<'a>,
}

/// Verifies a message that arrives in pieces; see [`Signer`].
#[derive(Clone)]
#[must_use = "nothing is verified until `finish` returns `Ok`"]
pub struct Verifier<'a, S: SignatureScheme> {
    key: &'a VerifyingKey<S>,
    signature: &'a [u8],
    hash: Sponge,
}

impl<S: SignatureScheme> SigningKey<S> {
    /// Starts signing a message that arrives in pieces.
    ///
    /// # Errors
    ///
    /// If the scheme does not take the context, or needs a salt and the system gives no randomness.
    pub fn signer(&self, context: &[u8]) -> Result<Signer<'_, S>, Error> {
        let pending = self.start(context, Coins::System)?;
        Ok(Signer { key: self, pending })
    }
}

impl<S: SignatureScheme> VerifyingKey<S> {
    /// Starts [`verify`](Self::verify) on a message that arrives in pieces.
    ///
    /// # Errors
    ///
    /// If the scheme does not take the context. A malformed signature may be refused at once.
    pub fn verifier<'a>(
        &'a self,
        context: &[u8],
        signature: &'a [u8],
    ) -> Result<Verifier<'a, S>, Error> {
        let hash = S::Core::start_verifying(&self.0, context, signature)?;
        Ok(Verifier {
            key: self,
            signature,
            hash,
        })
    }
}

impl<S: SignatureScheme> Signer<'_, S> {
    /// Takes in the next piece.
    pub fn update(&mut self, piece: &[u8]) {
        self.pending.hash.absorb(piece);
    }

    /// The signature that [`SigningKey::sign`] makes of the whole message.
    #[cfg(feature = "getrandom")]
    pub fn finish(mut self) -> Result<S::Signature, Error> {
        self.key.finish(&mut self.pending)
    }
}

impl<S: SignatureScheme> Verifier<'_, S> {
    /// Takes in the next piece.
    pub fn update(&mut self, piece: &[u8]) {
        self.hash.absorb(piece);
    }

    /// Fails with [`Error::InvalidSignature`] unless the signature is valid.
    pub fn finish(self) -> Result<(), Error> {
        self.finish_in(None)
    }

    pub(crate) fn finish_in(mut self, format: Option<Format>) -> Result<(), Error> {
        S::Core::finish_verifying(&self.key.0, &mut self.hash, (self.signature, format))
    }
}

takes_pieces!(Signer<'_, S>, Verifier<'_, S>);
