//! Verifying: x_0 follows from the rest of x, and all of x must be short.

use super::{SET, VerifyingKey, rice, start_target};
use crate::hash::Sponge;
use crate::{Error, Poly};
use alloc::vec::Vec;

/// Verifies a message that arrives in pieces.
#[derive(Clone)]
#[must_use = "nothing is verified until `finish` returns `Ok`"]
pub struct Verifier<'a> {
    key: &'a VerifyingKey,
    /// x_1 to x_(k+1).
    tail: Vec<i64>,
    target: Sponge,
}

impl VerifyingKey {
    /// `Ok` if the signature is valid.
    ///
    /// # Errors
    ///
    /// If it is not, or the context is over 255 bytes.
    pub fn verify(&self, message: &[u8], context: &[u8], signature: &[u8]) -> Result<(), Error> {
        let mut verifier = self.verifier(context, signature)?;
        verifier.update(message);
        verifier.finish()
    }

    /// Starts [`verify`](Self::verify) on a message that arrives in pieces.
    ///
    /// # Errors
    ///
    /// If the context is over 255 bytes, or the signature is malformed.
    pub fn verifier<'a>(
        &'a self,
        context: &[u8],
        signature: &'a [u8],
    ) -> Result<Verifier<'a>, Error> {
        let (salt, code) = signature
            .split_first_chunk()
            .ok_or(Error::InvalidSignature {
                cause: "it ends inside its 40-byte salt",
            })?;
        Ok(Verifier {
            key: self,
            target: start_target(self, salt, context)?,
            tail: rice::decode(code)?,
        })
    }

    pub(super) fn check_preimage(&self, u: &Poly, tail: &[i64]) -> Result<(), Error> {
        if !self.0.is_short_preimage(u, tail)? {
            return Err(Error::InvalidSignature {
                cause: "it is no short preimage for this key, context and message",
            });
        }
        Ok(())
    }
}

impl Verifier<'_> {
    /// Ends the borrow, for a caller that owns the key: the message's hash, and how to finish.
    #[cfg(feature = "keyfile")]
    pub(crate) fn detach(
        self,
    ) -> (
        Sponge,
        impl FnOnce(&VerifyingKey, Sponge) -> Result<(), Error> + use<>,
    ) {
        let tail = self.tail;
        let finish = move |key: &VerifyingKey, target| Verifier { key, tail, target }.finish();
        (self.target, finish)
    }

    /// Takes in the next piece.
    pub fn update(&mut self, piece: &[u8]) {
        self.target.absorb(piece);
    }

    /// `Ok` if the signature is valid.
    ///
    /// # Errors
    ///
    /// If it is not.
    pub fn finish(self) -> Result<(), Error> {
        self.key
            .check_preimage(&SET.hash_to_ring(self.target), &self.tail)
    }
}
