//! The keys of `ibe-2048` as keys of any algorithm.

use alloc::{vec, vec::Vec};

use super::{Cause, Encapsulation, MakePrivate, Private, PrivateKey, Public, PublicKey};
use crate::Algorithm::{self, Ibe2048};
use crate::ibe_2048::{self as ibe, MasterKey, UserKey};
use crate::kernel::wipe::scope;
use crate::schemes::arrays::array;
use crate::{Error, SecretBytes};

/// Room for a shared secret on its way to the heap.
const STACK: usize = 512;

pub fn make(how: MakePrivate) -> Result<PrivateKey, Error> {
    Ok(PrivateKey::new(match how {
        #[cfg(feature = "getrandom")]
        MakePrivate::Fresh => MasterKey::generate()?,
        MakePrivate::FromSeed(seed) => MasterKey::from_seed(array(seed)),
        MakePrivate::FromRaw(raw) => MasterKey::from_bytes(raw)?,
        MakePrivate::FromUser(raw) => return UserKey::from_bytes(raw).map(PrivateKey::new),
    }))
}

impl Private for MasterKey {
    fn algorithm(&self) -> Algorithm {
        Ibe2048
    }

    fn encode(&self) -> SecretBytes {
        self.bytes[..].into()
    }

    fn public_half(&self) -> PublicKey {
        self.public_key().into()
    }

    fn decaps(&self, _: &[u8]) -> Result<SecretBytes, Error> {
        Err(Cause::MasterKey.into())
    }

    fn extract_user(&self, identity: &[u8]) -> Result<PrivateKey, Error> {
        self.extract(identity).map(PrivateKey::new)
    }
}

impl Private for UserKey {
    fn algorithm(&self) -> Algorithm {
        Ibe2048
    }

    fn encode(&self) -> SecretBytes {
        self.to_bytes()
    }

    fn public_half(&self) -> PublicKey {
        self.public_key().into()
    }

    fn user_identity(&self) -> Option<&[u8]> {
        Some(self.identity())
    }

    fn decaps(&self, ciphertext: &[u8]) -> Result<SecretBytes, Error> {
        Ibe2048.listing().output.check(ciphertext)?;
        Ok(scope::<STACK, _>(|| {
            self.decapsulate(array(ciphertext))[..].into()
        }))
    }

    fn extract_user(&self, _: &[u8]) -> Result<PrivateKey, Error> {
        Err(Cause::UserKey.into())
    }
}

impl Public for ibe::PublicKey {
    fn algorithm(&self) -> Algorithm {
        Ibe2048
    }

    fn encode(&self) -> Vec<u8> {
        self.0.bytes.to_vec()
    }

    #[cfg(feature = "getrandom")]
    fn encaps(&self) -> Result<Encapsulation, Error> {
        Err(Cause::NeedsIdentity(Ibe2048).into())
    }

    #[cfg(feature = "getrandom")]
    fn encaps_to(&self, identity: &[u8]) -> Result<Encapsulation, Error> {
        let mut ciphertext = vec![0; ibe::CIPHERTEXT_LEN];
        let out = ciphertext.first_chunk_mut().expect("its own length");
        let shared_secret = scope::<STACK, _>(|| {
            self.encapsulate_into(identity, out)
                .map(|secret| secret[..].into())
        })?;
        Ok(Encapsulation {
            ciphertext,
            shared_secret,
        })
    }
}

impl From<&MasterKey> for PrivateKey {
    fn from(key: &MasterKey) -> Self {
        Self::new(key.clone())
    }
}

impl From<&UserKey> for PrivateKey {
    fn from(key: &UserKey) -> Self {
        Self::new(key.clone())
    }
}

impl From<&ibe::PublicKey> for PublicKey {
    fn from(key: &ibe::PublicKey) -> Self {
        Self::new(key.clone())
    }
}

impl TryFrom<&PrivateKey> for MasterKey {
    type Error = Error;

    fn try_from(key: &PrivateKey) -> Result<Self, Error> {
        key.as_typed(Ibe2048).cloned()
    }
}

impl TryFrom<&PrivateKey> for UserKey {
    type Error = Error;

    fn try_from(key: &PrivateKey) -> Result<Self, Error> {
        key.as_typed(Ibe2048).cloned()
    }
}

impl TryFrom<&PublicKey> for ibe::PublicKey {
    type Error = Error;

    fn try_from(key: &PublicKey) -> Result<Self, Error> {
        key.as_typed(Ibe2048).cloned()
    }
}
