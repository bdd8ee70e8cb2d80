//! Signing: a short preimage of the salted message's hash.

use super::{
    MAX_SIGNATURE_LEN, N, NORM_BOUND, SALT_LEN, SET, Signature, SigningKey, rice, start_target,
};
use crate::Error;
use crate::hash::Sponge;
use crate::kernel::ct::declassify;
use crate::kernel::wipe::scope;
use crate::sample::Wiped;
use crate::trapdoor_set::{STACK, short};
use alloc::vec::Vec;

/// Signs a message that arrives in pieces.
#[must_use = "nothing is signed until `finish` is called"]
pub struct Signer<'a> {
    key: &'a SigningKey,
    salt: [u8; SALT_LEN],
    /// The sampler's 32 bytes, on the heap so that a move leaves no copy.
    coins: Wiped<u8>,
    target: Sponge,
}

#[cfg(feature = "getrandom")]
impl SigningKey {
    /// Signs under a fresh salt.
    ///
    /// # Errors
    ///
    /// If the context is over 255 bytes, or the system gives no randomness.
    pub fn sign(&self, message: &[u8], context: &[u8]) -> Result<Signature, Error> {
        self.signer(context)?.finish_with(message)
    }

    /// Starts signing a message that arrives in pieces.
    ///
    /// # Errors
    ///
    /// Those of [`sign`](Self::sign).
    pub fn signer(&self, context: &[u8]) -> Result<Signer<'_>, Error> {
        Signer::new(self, context, crate::secret::fill_random)
    }
}

impl<'a> Signer<'a> {
    /// `draw` gives the salt, and then the sampler's coins.
    fn new(
        key: &'a SigningKey,
        context: &[u8],
        mut draw: impl FnMut(&mut [u8]) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let (mut salt, mut coins) = ([0; SALT_LEN], Wiped::zeros(32));
        scope::<STACK, _>(|| draw(&mut salt).and_then(|()| draw(&mut coins)))?;
        declassify(&mut salt);
        let target = start_target(key.verifying_key(), &salt, context)?;
        Ok(Self {
            key,
            salt,
            coins,
            target,
        })
    }

    pub(super) fn from_coins(
        key: &'a SigningKey,
        context: &[u8],
        coins: &[u8; 32],
    ) -> Result<Self, Error> {
        scope::<STACK, _>(|| {
            let mut sponge = SET.hash("coins", &[coins]);
            Self::new(key, context, |out| {
                sponge.squeeze(out);
                Ok(())
            })
        })
    }

    /// Takes in the next piece.
    pub fn update(&mut self, piece: &[u8]) {
        self.target.absorb(piece);
    }

    /// The signature.
    ///
    /// # Errors
    ///
    /// If the sampler finds no short preimage, which takes a hardware fault.
    pub fn finish(self) -> Result<Signature, Error> {
        let u = SET.hash_to_ring(self.target);
        let coins = self.coins.first_chunk().expect("there are 32");
        let mut x =
            scope::<STACK, _>(|| short::preimage(&self.key.trapdoor, &u, coins, NORM_BOUND))?;
        declassify(&mut x[N..]);
        let mut signature = Vec::with_capacity(MAX_SIGNATURE_LEN);
        signature.extend_from_slice(&self.salt);
        rice::encode(&mut signature, &x[N..]);
        Ok(signature)
    }

    /// Ends the borrow, for a caller that owns the key: the message's hash, and how to finish.
    #[cfg(feature = "keyfile")]
    pub(crate) fn detach(
        self,
    ) -> (
        Sponge,
        impl FnOnce(&SigningKey, Sponge) -> Result<Signature, Error> + use<>,
    ) {
        let (salt, coins) = (self.salt, self.coins);
        let finish = move |key: &SigningKey, target| {
            Signer {
                key,
                salt,
                coins,
                target,
            }
            .finish()
        };
        (self.target, finish)
    }

    pub(super) fn finish_with(mut self, message: &[u8]) -> Result<Signature, Error> {
        self.update(message);
        self.finish()
    }
}
