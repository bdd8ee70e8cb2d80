//! The key objects of every signature scheme. `ml_dsa` and `falcon` add methods of their own.

use super::internal::*;
use super::{Format, SEED_LEN, SignatureScheme};
use crate::Error;
use crate::kernel::heap::Heap;
use crate::kernel::wipe::{scope, scope_of};
use crate::schemes::{Blank, ByteArray};
use core::fmt;

/// A public key, checked and expanded.
#[derive(Clone)]
pub struct VerifyingKey<S: SignatureScheme>(pub(crate) Public<S>);

impl<S: SignatureScheme> VerifyingKey<S> {
    /// Reads the bytes of the scheme's spec.
    ///
    /// # Errors
    ///
    /// If the length is wrong. In Falcon and GPV also if a coefficient is not below q, or Falcon's
    /// header is wrong.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        S::Core::load_public(bytes).map(Self)
    }

    /// The bytes of the scheme's spec.
    pub fn to_bytes(&self) -> S::VerifyingKeyBytes {
        let mut bytes = S::VerifyingKeyBytes::ZERO;
        S::Core::encode_public(&self.0, bytes.as_mut());
        bytes
    }

    /// `Ok` if the signature is valid. A Falcon signature may be in either [`Format`].
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSignature`] for any fault of the signature, its length included. Another error
    /// if the scheme does not take the context.
    pub fn verify(&self, message: &[u8], context: &[u8], signature: &[u8]) -> Result<(), Error> {
        let mut verifier = self.verifier(context, signature)?;
        verifier.update(message);
        verifier.finish()
    }
}

impl<S: SignatureScheme> PartialEq for VerifyingKey<S> {
    fn eq(&self, other: &Self) -> bool {
        self.to_bytes() == other.to_bytes()
    }
}

impl<S: SignatureScheme> Eq for VerifyingKey<S> {}

impl<S: SignatureScheme> fmt::Debug for VerifyingKey<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::schemes::debug_public_key(f, "VerifyingKey", S::ALGORITHM, self.to_bytes().as_ref())
    }
}

/// A private key, checked and expanded. It is wiped when dropped.
///
/// Without the feature `alloc`, moving it can leave a copy on the stack that is never wiped.
pub struct SigningKey<S: SignatureScheme> {
    pub(crate) private: Private<S>,
    pub(crate) public: VerifyingKey<S>,
}

impl<S: SignatureScheme> SigningKey<S> {
    /// Makes a fresh key.
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<Self, Error> {
        Self::build(|| S::Core::expand_seed(&crate::schemes::arrays::random()?))
    }

    /// The key of a secret, uniformly random seed.
    ///
    /// For ML-DSA, whose seed is ξ, it is the same in every release. For Falcon and GPV a later release
    /// may make another key, so store the key's bytes.
    pub fn from_seed(seed: &[u8; SEED_LEN]) -> Self {
        Self::build(|| S::Core::expand_seed(seed)).unwrap_or_else(|_| crate::retries::fault())
    }

    /// Reads the bytes of the scheme's spec, and derives the public key.
    ///
    /// # Errors
    ///
    /// If the length is wrong, a coefficient is out of range, or key generation cannot have made the
    /// key: ML-DSA's t₀ and tr must follow from the rest, and the basis of Falcon or GPV must be short.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::build(|| S::Core::load_private(bytes))
    }

    #[inline(always)]
    fn build(make: impl FnOnce() -> Result<Keys<S::Core>, Error>) -> Result<Self, Error> {
        // Without `alloc`, the key itself is moved about.
        let moved = if cfg!(feature = "alloc") {
            0
        } else {
            3 * size_of::<Self>()
        };
        scope_of(S::Core::STACK.generation + moved, || {
            let (private, public) = make()?;
            Ok(Self {
                private,
                public: VerifyingKey(public),
            })
        })
    }

    /// The bytes of the scheme's spec.
    pub fn to_bytes(&self) -> S::SigningKeyBytes {
        scope_of(2 * S::SIGNING_KEY_LEN, || {
            let mut bytes = S::SigningKeyBytes::BLANK;
            self.write(bytes.bytes_mut());
            bytes
        })
    }

    pub(crate) fn write(&self, out: &mut [u8]) {
        scope_of(S::Core::STACK.starting, || {
            S::Core::encode_private(&self.private, &self.public.0, out)
        });
    }

    /// The seed. Only an ML-DSA key keeps it, and not one that was read from expanded bytes.
    pub fn seed(&self) -> Option<&[u8; SEED_LEN]> {
        S::Core::seed(&self.private)
    }

    /// The public half.
    pub fn verifying_key(&self) -> &VerifyingKey<S> {
        &self.public
    }

    /// Signs `message` under fresh randomness. A Falcon signature is compressed.
    ///
    /// # Errors
    ///
    /// If the context is over 255 bytes, or for Falcon is not empty; or if the system gives no randomness.
    #[cfg(feature = "getrandom")]
    pub fn sign(&self, message: &[u8], context: &[u8]) -> Result<S::Signature, Error> {
        self.sign_whole(message, context, Coins::System)
    }

    pub(crate) fn sign_whole(&self, message: &[u8], context: &[u8], coins: Coins) -> Signed<S> {
        let mut pending = self.start(context, coins)?;
        pending.hash.absorb(message);
        self.finish(&mut pending)
    }

    pub(crate) fn halves(&self) -> Key<'_, S::Core> {
        (&self.private, &self.public.0)
    }

    pub(crate) fn start<'a>(&self, context: &[u8], coins: Coins<'a>) -> Result<Pending<'a>, Error> {
        let mut salted = S::Core::IS_SALTED.then(|| Heap::new(|| Salted::BLANK));
        // Made inside the scope, the sponge would carry dead stack out of it in its padding.
        if let Some(salted) = &mut salted {
            scope_of(S::Core::STACK.starting, || {
                coins
                    .draw()
                    .map(|coins| S::Core::salt(&self.private, salted, &coins))
            })?;
        }
        let salt = salted.as_ref().map_or(&[][..], |salted| &salted.salt);
        Ok(Pending {
            hash: S::Core::start_signing(&self.public.0, context, salt)?,
            coins,
            format: Format::default(),
            salted,
        })
    }

    pub(crate) fn finish<O: Output>(&self, pending: &mut Pending) -> Result<O, Error> {
        Self::signing(|out| S::Core::finish_signing(self.halves(), pending, out))
    }

    pub(crate) fn finish_mu<O: Output>(&self, mu: &[u8; 64], coins: Coins) -> Result<O, Error> {
        Self::signing(|out| S::Core::sign_mu(self.halves(), mu, coins, out))
    }

    /// Runs `sign` in its scope. The signature is public, so it lies above the stack that is wiped.
    #[inline(always)]
    pub(crate) fn signing<O: Output>(sign: impl FnOnce(&mut [u8]) -> Written) -> Result<O, Error> {
        O::write(S::MAX_SIGNATURE_LEN, |out| {
            scope_of(S::Core::STACK.signing, || sign(out))
        })
    }
}

impl<S: SignatureScheme> Clone for SigningKey<S> {
    fn clone(&self) -> Self {
        scope::<1024, _>(|| Self {
            private: self.private.clone(),
            public: self.public.clone(),
        })
    }
}

debug_by_name!(SigningKey<S: SignatureScheme>);
