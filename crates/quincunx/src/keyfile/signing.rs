//! Signing and verifying with a key of any algorithm.
//!
//! All but the message is given at the start, so a scheme can refuse a context or a mode before
//! the message is read, and can hash a signature's nonce ahead of it.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::{PrivateKey, PublicKey};
use crate::Error;

#[derive(Clone, Copy)]
pub(super) enum Mode {
    #[cfg(feature = "getrandom")]
    Randomized,
    Deterministic,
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
pub struct Signer(Box<dyn Pending<Vec<u8>>>);

/// Verifies a message that arrives in pieces; see [`Signer`].
#[must_use = "nothing is verified until `finish` returns `Ok`"]
pub struct Verifier(Box<dyn Pending<()>>);

impl PrivateKey {
    /// Signs `message` with fresh randomness. The signature verifies only with the same `context`,
    /// which has up to 255 bytes and may be empty. For Falcon it must be empty.
    ///
    /// Each call expands the key. To sign many messages, convert it to the scheme's own type.
    #[cfg(feature = "getrandom")]
    pub fn sign(&self, message: &[u8], context: &[u8]) -> Result<Vec<u8>, Error> {
        self.signer(context)?.finish_with(message)
    }

    /// Like `sign`, but the same inputs give the same signature. Prefer `sign`, which also resists
    /// fault attacks. Falcon and GPV refuse, because they always salt.
    pub fn sign_deterministic(&self, message: &[u8], context: &[u8]) -> Result<Vec<u8>, Error> {
        self.deterministic_signer(context)?.finish_with(message)
    }

    /// Starts [`sign`](Self::sign) on a message that arrives in pieces.
    #[cfg(feature = "getrandom")]
    pub fn signer(&self, context: &[u8]) -> Result<Signer, Error> {
        (self.algorithm().signatures()?.signer)(self, context, Mode::Randomized)
    }

    /// Starts [`sign_deterministic`](Self::sign_deterministic) on a message that arrives in pieces.
    pub fn deterministic_signer(&self, context: &[u8]) -> Result<Signer, Error> {
        (self.algorithm().signatures()?.signer)(self, context, Mode::Deterministic)
    }
}

impl PublicKey {
    /// Checks a signature. Any fault of the signature, its length included, is
    /// [`Error::InvalidSignature`]; a key or a context that cannot be used is another error.
    pub fn verify(&self, message: &[u8], context: &[u8], signature: &[u8]) -> Result<(), Error> {
        self.verifier(context, signature)?.finish_with(message)
    }

    /// Starts [`verify`](Self::verify) on a message that arrives in pieces. A malformed signature
    /// may be refused at once.
    pub fn verifier(&self, context: &[u8], signature: &[u8]) -> Result<Verifier, Error> {
        (self.algorithm().signatures()?.verifier)(self, context, signature)
    }
}

/// An operation that waits for the rest of its message.
trait Pending<T>: Send + Sync {
    fn update(&mut self, piece: &[u8]);
    fn finish(self: Box<Self>) -> Result<T, Error>;
}

/// A scheme's hash of the message, and what to do with it at the end.
struct Hashing<H, F> {
    hasher: H,
    update: fn(&mut H, &[u8]),
    finish: F,
}

impl<T, H, F> Pending<T> for Hashing<H, F>
where
    H: Send + Sync,
    F: FnOnce(H) -> Result<T, Error> + Send + Sync,
{
    fn update(&mut self, piece: &[u8]) {
        (self.update)(&mut self.hasher, piece);
    }

    fn finish(self: Box<Self>) -> Result<T, Error> {
        (self.finish)(self.hasher)
    }
}

macro_rules! takes_pieces {
    ($type:ident -> $output:ty, $finish_doc:literal) => {
        impl $type {
            pub(super) fn new<H: Send + Sync + 'static>(
                hasher: H,
                update: fn(&mut H, &[u8]),
                finish: impl FnOnce(H) -> Result<$output, Error> + Send + Sync + 'static,
            ) -> Self {
                Self(Box::new(Hashing {
                    hasher,
                    update,
                    finish,
                }))
            }

            /// Takes in the next piece.
            pub fn update(&mut self, piece: &[u8]) {
                self.0.update(piece);
            }

            #[doc = $finish_doc]
            pub fn finish(self) -> Result<$output, Error> {
                self.0.finish()
            }

            fn finish_with(mut self, piece: &[u8]) -> Result<$output, Error> {
                self.update(piece);
                self.finish()
            }
        }

        write_by_update!($type);
        debug_by_name!($type);
    };
}

takes_pieces! { Signer -> Vec<u8>, "Makes the signature." }
takes_pieces! { Verifier -> (), "Fails with [`Error::InvalidSignature`] unless the signature is valid." }
