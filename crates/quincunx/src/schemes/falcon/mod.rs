//! What only Falcon has: a choice of [`Format`]. This is round 3's Falcon (specification 1.2), not FN-DSA.
//!
//! The keys and operations are in [`falcon_512`](crate::falcon_512) and
//! [`falcon_1024`](crate::falcon_1024). It needs the feature `falcon`.

mod basis;
mod encoding;
mod key_gen;
mod parameters;
mod sampler_z;
mod scheme;
mod sign;
mod solver;
mod spectrum;
#[cfg(test)]
mod tests;
mod trapdoor;
mod tree;
mod verify;

pub use crate::signature::Format;
pub(super) use scheme::Scheme;
pub use trapdoor::NtruTrapdoor;

use crate::Error;
#[cfg(feature = "getrandom")]
use crate::signature::{Signer, SigningKey};
use crate::signature::{Verifier, VerifyingKey};

/// A parameter set of Falcon. Its keys have methods that take a [`Format`].
pub trait Falcon: crate::SignatureScheme {}

#[cfg(feature = "getrandom")]
impl<S: Falcon> SigningKey<S> {
    /// [`sign`](Self::sign), in `format`.
    pub fn sign_as(
        &self,
        message: &[u8],
        context: &[u8],
        format: Format,
    ) -> Result<S::Signature, Error> {
        let mut signer = self.signer(context)?;
        signer.update(message);
        signer.finish_as(format)
    }
}

#[cfg(feature = "getrandom")]
impl<S: Falcon> Signer<'_, S> {
    /// The signature, in `format`.
    pub fn finish_as(mut self, format: Format) -> Result<S::Signature, Error> {
        self.pending.format = format;
        self.finish()
    }
}

impl<S: Falcon> VerifyingKey<S> {
    /// [`verify`](Self::verify), for a signature that must be in `format`.
    pub fn verify_as(
        &self,
        message: &[u8],
        context: &[u8],
        signature: &[u8],
        format: Format,
    ) -> Result<(), Error> {
        let mut verifier = self.verifier(context, signature)?;
        verifier.update(message);
        verifier.finish_as(format)
    }
}

impl<S: Falcon> Verifier<'_, S> {
    /// Checks a signature that must be in `format`.
    pub fn finish_as(self, format: Format) -> Result<(), Error> {
        self.finish_in(Some(format))
    }
}
