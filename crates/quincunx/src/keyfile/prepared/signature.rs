//! A signature scheme's keys as keys of any algorithm.

use alloc::{vec, vec::Vec};

use super::{Cause, MakePrivate, Private, PrivateKey, Public, PublicKey};
use crate::hash::Sponge;
use crate::keyfile::SignOptions;
use crate::schemes::arrays::array;
use crate::signature::internal::{Claim, Coins, Core, Hashing, Many, Pending, Verdict};
use crate::signature::{SigningKey, VerifyingKey};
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
    fn begin(&self, options: SignOptions) -> Result<Pending<'static>, Error>;
    fn end(&self, pending: &mut Pending) -> Result<Vec<u8>, Error>;
    fn many(&self, messages: &[&[u8]], options: SignOptions) -> Many;
    fn of_mu(&self, mu: &[u8; 64], options: SignOptions) -> Result<Vec<u8>, Error>;
}

pub(in crate::keyfile) trait Verifying {
    fn begin(&self, signature: &[u8], options: SignOptions) -> Hashing;
    fn end(&self, hash: &mut Sponge, claim: Claim) -> Verdict;
    fn tr(&self) -> Result<&[u8; 64], Error>;
    fn of_mu(&self, mu: &[u8; 64], signature: &[u8]) -> Verdict;
}

/// Fails if the scheme lacks one of the options.
fn coins_for<S: SignatureScheme>(options: SignOptions) -> Result<Coins<'static>, Cause> {
    check_format::<S>(options)?;
    match options.is_deterministic {
        true if S::Core::IS_SALTED => Err(Cause::AlwaysSalts(S::ALGORITHM)),
        true => Ok(Coins::NONE),
        false => Ok(Coins::System),
    }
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
    fn begin(&self, options: SignOptions) -> Result<Pending<'static>, Error> {
        let mut pending = self.start(options.context, coins_for::<S>(options)?)?;
        pending.format = options.format.unwrap_or_default();
        Ok(pending)
    }

    fn end(&self, pending: &mut Pending) -> Result<Vec<u8>, Error> {
        self.finish(pending)
    }

    fn many(&self, messages: &[&[u8]], options: SignOptions) -> Many {
        let coins = coins_for::<S>(options)?;
        if S::HAS_FAST_BATCHES {
            return S::Core::sign_messages(self.halves(), messages, options.context, coins);
        }
        let sign = |message: &&[u8]| {
            let mut pending = self.begin(options)?;
            pending.hash.absorb(message);
            self.finish(&mut pending)
        };
        messages.iter().map(sign).collect()
    }

    fn of_mu(&self, mu: &[u8; 64], options: SignOptions) -> Result<Vec<u8>, Error> {
        Error::check_length("context beside mu", options.context, 0)?;
        self.finish_mu(mu, coins_for::<S>(options)?)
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

    fn end(&self, hash: &mut Sponge, claim: Claim) -> Verdict {
        S::Core::finish_verifying(&self.0, hash, claim)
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
        key.as_typed(S::ALGORITHM).cloned()
    }
}

impl<'a, S: SignatureScheme> TryFrom<&'a PrivateKey> for &'a SigningKey<S> {
    type Error = Error;

    fn try_from(key: &'a PrivateKey) -> Result<Self, Error> {
        key.as_typed(S::ALGORITHM)
    }
}

impl<S: SignatureScheme> TryFrom<&PublicKey> for VerifyingKey<S> {
    type Error = Error;

    fn try_from(key: &PublicKey) -> Result<Self, Error> {
        key.as_typed(S::ALGORITHM).cloned()
    }
}
