//! A KEM's keys as keys of any algorithm.

use alloc::{vec, vec::Vec};

use super::{Encapsulation, MakePrivate, Private, PrivateKey, Public, PublicKey};
use crate::kem::internal::Core;
use crate::kem::{DecapsulationKey, EncapsulationKey};
use crate::kernel::wipe::scope_of;
use crate::{Algorithm, ByteArray, Error, Kem, SecretBytes};

pub fn make<K: Kem>(how: MakePrivate) -> Result<DecapsulationKey<K>, Error> {
    match how {
        #[cfg(feature = "getrandom")]
        MakePrivate::Fresh => DecapsulationKey::generate(),
        MakePrivate::FromSeed(seed) => Ok(DecapsulationKey::from_seed(
            K::Seed::from_slice(seed).expect("the length is checked"),
        )),
        MakePrivate::FromRaw(raw) | MakePrivate::FromUser(raw) => {
            let key = DecapsulationKey::from_bytes(raw)?;
            key.check_pair().map(|()| key)
        }
    }
}

impl<K: Kem> Private for DecapsulationKey<K> {
    fn algorithm(&self) -> Algorithm {
        K::ALGORITHM
    }

    fn encode(&self) -> SecretBytes {
        SecretBytes::written(K::DECAPSULATION_KEY_LEN, |out| self.write(out))
    }

    fn public_half(&self) -> PublicKey {
        self.encapsulation_key().into()
    }

    fn stored_seed(&self) -> Option<&[u8]> {
        self.seed().map(AsRef::as_ref)
    }

    fn decaps(&self, ciphertext: &[u8]) -> Result<SecretBytes, Error> {
        K::LISTING.output.check(ciphertext)?;
        let public = &self.encapsulation_key().0;
        Ok(SecretBytes::written(32, |out| {
            scope_of(K::Core::STACK.prepared, || {
                out.copy_from_slice(&K::Core::decaps(&self.private, public, ciphertext))
            });
        }))
    }
}

impl<K: Kem> Public for EncapsulationKey<K> {
    fn algorithm(&self) -> Algorithm {
        K::ALGORITHM
    }

    fn encode(&self) -> Vec<u8> {
        self.to_bytes().as_ref().to_vec()
    }

    #[cfg(feature = "getrandom")]
    fn encaps(&self) -> Result<Encapsulation, Error> {
        let (mut ciphertext, mut result) = (vec![0; K::CIPHERTEXT_LEN], Ok(()));
        let shared_secret = SecretBytes::written(32, |out| {
            result = scope_of(K::Core::STACK.prepared, || {
                let coins: K::Coins = crate::schemes::arrays::random()?;
                out.copy_from_slice(&K::Core::encaps(&self.0, &mut ciphertext, coins.as_ref()));
                Ok(())
            });
        });
        result.map(|()| Encapsulation {
            ciphertext,
            shared_secret,
        })
    }
}

impl<K: Kem> From<&DecapsulationKey<K>> for PrivateKey {
    fn from(key: &DecapsulationKey<K>) -> Self {
        Self::new(key.clone())
    }
}

impl<K: Kem> From<DecapsulationKey<K>> for PrivateKey {
    fn from(key: DecapsulationKey<K>) -> Self {
        Self::new(key)
    }
}

impl<K: Kem> From<&EncapsulationKey<K>> for PublicKey {
    fn from(key: &EncapsulationKey<K>) -> Self {
        Self::new(key.clone())
    }
}

impl<K: Kem> TryFrom<&PrivateKey> for DecapsulationKey<K> {
    type Error = Error;

    fn try_from(key: &PrivateKey) -> Result<Self, Error> {
        key.as_typed(K::ALGORITHM).cloned()
    }
}

impl<'a, K: Kem> TryFrom<&'a PrivateKey> for &'a DecapsulationKey<K> {
    type Error = Error;

    fn try_from(key: &'a PrivateKey) -> Result<Self, Error> {
        key.as_typed(K::ALGORITHM)
    }
}

impl<'a, K: Kem> TryFrom<&'a PublicKey> for &'a EncapsulationKey<K> {
    type Error = Error;

    fn try_from(key: &'a PublicKey) -> Result<Self, Error> {
        key.as_typed(K::ALGORITHM)
    }
}

impl<K: Kem> TryFrom<&PublicKey> for EncapsulationKey<K> {
    type Error = Error;

    fn try_from(key: &PublicKey) -> Result<Self, Error> {
        key.as_typed(K::ALGORITHM).cloned()
    }
}
