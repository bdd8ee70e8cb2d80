//! A signature scheme's keys as keys of any algorithm.

use alloc::{vec, vec::Vec};

use super::{Cause, MakePrivate, Private, PrivateKey, Public, PublicKey};
use crate::hash::Sponge;
use crate::keyfile::SignOptions;
use crate::schemes::arrays::array;
use crate::signature::internal::{Coins, Core, Pending};
use crate::signature::{Format, SigningKey, VerifyingKey};
use crate::{Algorithm, Error, SecretBytes, SignatureScheme};

pub fn make<S: SignatureScheme>(how: MakePrivate) -> Result<SigningKey<S>, Error> {
    match how {
        #[cfg(feature = "getrandom")]
        MakePrivate::Fresh => SigningKey::generate(),
        MakePrivate::FromSeed(seed) => Ok(SigningKey::from_seed(array(seed))),
        MakePrivate::FromRaw(raw) | MakePrivate::FromUser(raw) => SigningKey::from_bytes(raw),
    }
}

pub(in crate::keyfile) trait Signing {
    /// Fails if the scheme lacks one of the options.
    fn check(&self, options: SignOptions) -> Result<(), Cause>;
    fn begin(&self, context: &[u8], coins: Coins) -> Result<Pending, Error>;
    fn end(&self, pending: &mut Pending, coins: Coins, format: Format) -> Result<Vec<u8>, Error>;
    fn many(
        &self,
        messages: &[&[u8]],
        context: &[u8],
        coins: Coins,
        format: Format,
    ) -> Result<Vec<Vec<u8>>, Error>;
    fn of_mu(&self, mu: &[u8; 64], coins: Coins) -> Result<Vec<u8>, Error>;
}

pub(in crate::keyfile) trait Verifying {
    fn begin(&self, signature: &[u8], options: SignOptions) -> Result<Sponge, Error>;
    fn end(&self, hash: &mut Sponge, signature: &[u8], format: Option<Format>)
    -> Result<(), Error>;
    fn tr(&self) -> Result<&[u8; 64], Error>;
    fn of_mu(&self, mu: &[u8; 64], signature: &[u8]) -> Result<(), Error>;
}

fn check_format<S: SignatureScheme>(options: SignOptions) -> Result<(), Cause> {
    match options.format {
        Some(_) if !S::Core::HAS_FORMATS => Err(Cause::OneFormat(S::ALGORITHM)),
        _ => Ok(()),
    }
}

impl<S: SignatureScheme> Private for SigningKey<S> {
    fn algorithm(&self) -> Algorithm {
        S::ALGORITHM
    }

    fn encode(&self) -> SecretBytes {
        SecretBytes::written(S::SIGNING_KEY_LEN, |out| self.write(out))
    }

    fn public_half(&self) -> PublicKey {
        self.verifying_key().into()
    }

    fn stored_seed(&self) -> Option<&[u8]> {
        self.seed().map(|seed| &seed[..])
    }

    fn signing(&self) -> Result<&dyn Signing, Cause> {
        Ok(self)
    }
}

impl<S: SignatureScheme> Signing for SigningKey<S> {
    fn check(&self, options: SignOptions) -> Result<(), Cause> {
        if options.is_deterministic && S::Core::IS_SALTED {
            return Err(Cause::AlwaysSalts(S::ALGORITHM));
        }
        check_format::<S>(options)
    }

    fn begin(&self, context: &[u8], coins: Coins) -> Result<Pending, Error> {
        self.start(context, coins)
    }

    fn end(&self, pending: &mut Pending, coins: Coins, format: Format) -> Result<Vec<u8>, Error> {
        self.finish(pending, coins, format)
    }

    fn many(
        &self,
        messages: &[&[u8]],
        context: &[u8],
        coins: Coins,
        format: Format,
    ) -> Result<Vec<Vec<u8>>, Error> {
        S::Core::sign_messages(self, messages, context, coins, format)
    }

    fn of_mu(&self, mu: &[u8; 64], coins: Coins) -> Result<Vec<u8>, Error> {
        self.finish_mu(mu, coins)
    }
}

impl<S: SignatureScheme> Public for VerifyingKey<S> {
    fn algorithm(&self) -> Algorithm {
        S::ALGORITHM
    }

    fn encode(&self) -> Vec<u8> {
        let mut bytes = vec![0; S::VERIFYING_KEY_LEN];
        S::Core::encode_public(&self.0, &mut bytes);
        bytes
    }

    fn verifying(&self) -> Result<&dyn Verifying, Cause> {
        Ok(self)
    }
}

impl<S: SignatureScheme> Verifying for VerifyingKey<S> {
    fn begin(&self, signature: &[u8], options: SignOptions) -> Result<Sponge, Error> {
        check_format::<S>(options)?;
        S::Core::start_verifying(&self.0, options.context, signature)
    }

    fn end(
        &self,
        hash: &mut Sponge,
        signature: &[u8],
        format: Option<Format>,
    ) -> Result<(), Error> {
        S::Core::finish_verifying(&self.0, hash, signature, format)
    }

    fn tr(&self) -> Result<&[u8; 64], Error> {
        S::Core::tr(&self.0)
    }

    fn of_mu(&self, mu: &[u8; 64], signature: &[u8]) -> Result<(), Error> {
        S::Core::verify_mu(&self.0, mu, signature)
    }
}

impl<S: SignatureScheme> From<&SigningKey<S>> for PrivateKey {
    fn from(key: &SigningKey<S>) -> Self {
        Self::new(key.clone())
    }
}

impl<S: SignatureScheme> From<&VerifyingKey<S>> for PublicKey {
    fn from(key: &VerifyingKey<S>) -> Self {
        Self::new(key.clone())
    }
}

impl<S: SignatureScheme> TryFrom<&PrivateKey> for SigningKey<S> {
    type Error = Error;

    fn try_from(key: &PrivateKey) -> Result<Self, Error> {
        key.to_typed(S::ALGORITHM)
    }
}

impl<S: SignatureScheme> TryFrom<&PublicKey> for VerifyingKey<S> {
    type Error = Error;

    fn try_from(key: &PublicKey) -> Result<Self, Error> {
        key.to_typed(S::ALGORITHM)
    }
}
