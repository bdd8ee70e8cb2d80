//! Signing and verifying with a key of any algorithm.
//!
//! All but the message is given at the start, so a scheme can refuse a context or an option before
//! the message is read, and can hash a signature's nonce ahead of it.

use alloc::vec::Vec;

use super::{PrivateKey, PublicKey};
use crate::Error;
use crate::hash::Sponge;
use crate::signature::Format;
use crate::signature::internal::Pending;

/// How to sign or verify. A key refuses an option that its scheme lacks.
///
/// ```
/// use quincunx::{Algorithm, falcon::Format, keyfile::{PrivateKey, SignOptions}};
///
/// let key = PrivateKey::generate(Algorithm::Falcon512)?;
/// let options = SignOptions::new().format(Format::Padded);
/// let signature = key.sign_with(b"message", options)?;
/// assert_eq!(signature.len(), 666);
/// key.public_key().verify_with(b"message", &signature, options)?;
/// # Ok::<(), quincunx::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct SignOptions<'a> {
    pub(super) context: &'a [u8],
    pub(super) is_deterministic: bool,
    pub(super) format: Option<Format>,
}

impl<'a> SignOptions<'a> {
    /// An empty context, fresh randomness, and no choice of format.
    pub fn new() -> Self {
        Self::default()
    }

    /// A signature verifies only with the same context, which has up to 255 bytes. Falcon takes only
    /// the empty one.
    pub fn context(self, context: &'a [u8]) -> Self {
        Self { context, ..self }
    }

    /// For ML-DSA: the same inputs give the same signature. Fresh randomness also resists fault
    /// attacks, so prefer it. Verifying ignores this.
    pub fn deterministic(self, is_deterministic: bool) -> Self {
        Self {
            is_deterministic,
            ..self
        }
    }

    /// For Falcon: the one format to write or to take. Without it, signatures are written compressed,
    /// and either format is valid.
    pub fn format(self, format: impl Into<Option<Format>>) -> Self {
        Self {
            format: format.into(),
            ..self
        }
    }
}

/// Signs a message that arrives in pieces.
///
/// ```
/// use quincunx::{Algorithm, keyfile::PrivateKey};
///
/// let key = PrivateKey::generate(Algorithm::MlDsa65)?;
/// let mut signer = key.signer(b"context")?;
/// std::io::copy(&mut &b"a file of any size"[..], &mut signer)?;
/// let signature = signer.finish()?;
///
/// let mut verifier = key.public_key().verifier(b"context", &signature)?;
/// verifier.update(b"a file ");
/// verifier.update(b"of any size");
/// verifier.finish()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "nothing is signed until `finish` is called"]
pub struct Signer {
    key: PrivateKey,
    pending: Pending<'static>,
}

/// Verifies a message that arrives in pieces; see [`Signer`].
#[must_use = "nothing is verified until `finish` returns `Ok`"]
pub struct Verifier {
    key: PublicKey,
    hash: Sponge,
    signature: Vec<u8>,
    format: Option<Format>,
}

impl PrivateKey {
    /// Signs `message`.
    pub fn sign_with(&self, message: &[u8], options: SignOptions<'_>) -> Result<Vec<u8>, Error> {
        let mut signer = self.signer_with(options)?;
        signer.update(message);
        signer.finish()
    }

    /// Starts [`sign_with`](Self::sign_with) on a message that arrives in pieces.
    pub fn signer_with(&self, options: SignOptions<'_>) -> Result<Signer, Error> {
        let (pending, key) = (self.prepared().signing()?.begin(options)?, self.clone());
        Ok(Signer { key, pending })
    }

    /// Signs each message. On `avx512`, ML-DSA signs two side by side.
    pub fn sign_batch(
        &self,
        messages: &[&[u8]],
        options: SignOptions<'_>,
    ) -> Result<Vec<Vec<u8>>, Error> {
        self.prepared().signing()?.many(messages, options)
    }

    /// For ML-DSA: signs the message representative μ. It has the context in it, so `options` must
    /// have none.
    pub fn sign_mu(&self, mu: &[u8; 64], options: SignOptions<'_>) -> Result<Vec<u8>, Error> {
        self.prepared().signing()?.of_mu(mu, options)
    }

    /// Signs `message` under a [context](SignOptions::context), with fresh randomness.
    #[cfg(feature = "getrandom")]
    pub fn sign(&self, message: &[u8], context: &[u8]) -> Result<Vec<u8>, Error> {
        self.sign_with(message, SignOptions::new().context(context))
    }

    /// Like `sign`, but [deterministic](SignOptions::deterministic).
    pub fn sign_deterministic(&self, message: &[u8], context: &[u8]) -> Result<Vec<u8>, Error> {
        let options = SignOptions::new().context(context);
        self.sign_with(message, options.deterministic(true))
    }

    /// Starts [`sign`](Self::sign) on a message that arrives in pieces.
    #[cfg(feature = "getrandom")]
    pub fn signer(&self, context: &[u8]) -> Result<Signer, Error> {
        self.signer_with(SignOptions::new().context(context))
    }

    /// Like `signer`, but [deterministic](SignOptions::deterministic).
    pub fn deterministic_signer(&self, context: &[u8]) -> Result<Signer, Error> {
        self.signer_with(SignOptions::new().context(context).deterministic(true))
    }

    /// Like `signer`, for a Falcon signature in `format`.
    #[cfg(feature = "getrandom")]
    pub fn signer_as(&self, context: &[u8], format: Format) -> Result<Signer, Error> {
        self.signer_with(SignOptions::new().context(context).format(format))
    }
}

impl PublicKey {
    /// Checks a signature. Any fault of the signature, its length included, is
    /// [`Error::InvalidSignature`]; a key or an option that cannot be used is another error.
    pub fn verify_with(
        &self,
        message: &[u8],
        signature: &[u8],
        options: SignOptions<'_>,
    ) -> Result<(), Error> {
        let verifying = self.prepared().verifying()?;
        let mut hash = verifying.begin(signature, options)?;
        hash.absorb(message);
        verifying.end(&mut hash, (signature, options.format))
    }

    /// Starts [`verify_with`](Self::verify_with) on a message that arrives in pieces. A malformed
    /// signature may be refused at once.
    pub fn verifier_with(
        &self,
        signature: &[u8],
        options: SignOptions<'_>,
    ) -> Result<Verifier, Error> {
        Ok(Verifier {
            hash: self.prepared().verifying()?.begin(signature, options)?,
            key: self.clone(),
            signature: signature.to_vec(),
            format: options.format,
        })
    }

    /// For ML-DSA: starts the message representative μ.
    #[cfg(feature = "ml-dsa-pure")]
    pub fn mu_hasher(&self, context: &[u8]) -> Result<crate::ml_dsa::MuHasher, Error> {
        crate::ml_dsa::MuHasher::new(self.prepared().verifying()?.tr()?, context)
    }

    /// For HashML-DSA: the μ of a message's `digest`, for `sign_mu` and `verify_mu`. Its signatures do not
    /// verify as ordinary ones.
    #[cfg(feature = "ml-dsa-pure")]
    pub fn prehashed_mu(
        &self,
        digest: &crate::ml_dsa::Digest,
        context: &[u8],
    ) -> Result<[u8; 64], Error> {
        crate::ml_dsa::prehashed_mu(self.prepared().verifying()?.tr()?, digest, context)
    }

    /// For ML-DSA: checks a signature on μ. Only a μ that you computed says anything about a message.
    pub fn verify_mu(&self, mu: &[u8; 64], signature: &[u8]) -> Result<(), Error> {
        self.prepared().verifying()?.of_mu(mu, signature)
    }

    /// [`verify_with`](Self::verify_with), under a context and no other option.
    pub fn verify(&self, message: &[u8], context: &[u8], signature: &[u8]) -> Result<(), Error> {
        self.verify_with(message, signature, SignOptions::new().context(context))
    }

    /// Starts [`verify`](Self::verify) on a message that arrives in pieces.
    pub fn verifier(&self, context: &[u8], signature: &[u8]) -> Result<Verifier, Error> {
        self.verifier_with(signature, SignOptions::new().context(context))
    }

    /// Like `verifier`, but takes only a Falcon signature in `format`.
    pub fn verifier_as(
        &self,
        context: &[u8],
        signature: &[u8],
        format: Format,
    ) -> Result<Verifier, Error> {
        let options = SignOptions::new().context(context);
        self.verifier_with(signature, options.format(format))
    }
}

impl Signer {
    /// Takes in the next piece.
    pub fn update(&mut self, piece: &[u8]) {
        self.pending.hash.absorb(piece);
    }

    /// Makes the signature.
    pub fn finish(mut self) -> Result<Vec<u8>, Error> {
        self.key.prepared().signing()?.end(&mut self.pending)
    }
}

impl Verifier {
    /// Takes in the next piece.
    pub fn update(&mut self, piece: &[u8]) {
        self.hash.absorb(piece);
    }

    /// Fails with [`Error::InvalidSignature`] unless the signature is valid.
    pub fn finish(mut self) -> Result<(), Error> {
        self.key
            .prepared()
            .verifying()?
            .end(&mut self.hash, (&self.signature, self.format))
    }
}

takes_pieces!(Signer, Verifier);
