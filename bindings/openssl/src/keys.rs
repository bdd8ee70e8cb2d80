//! The library's key objects, behind one trait.
//!
//! A result that holds a secret is only borrowed: moving out of it could leave an unwiped copy.

use std::sync::Arc;

use quincunx::kem::{self, DecapsulationKey, EncapsulationKey};
use quincunx::ml_dsa::{MlDsa, MuHasher};
use quincunx::signature::{self, SigningKey, VerifyingKey};
use quincunx::x25519_ml_kem_768::{Client, hazmat as hybrid};
use quincunx::{ByteArray, Kem, SecretBytes};

use crate::abi::Output;
use crate::failure::{Failure, Reason};

type Outcome<T = ()> = Result<T, Failure>;

/// A key that is checked and expanded. Seeds and coins have the lengths of its set.
pub trait Key: Send + Sync {
    fn public(&self) -> Vec<u8>;

    fn is_private(&self) -> bool {
        false
    }

    fn private(&self) -> Option<SecretBytes> {
        None
    }

    fn seed(&self) -> Option<&[u8]> {
        None
    }

    fn encapsulate(&self, _coins: &[u8], _ciphertext: Output, _secret: Output) -> Outcome {
        Err(cannot("encapsulate"))
    }

    fn decapsulate(&self, _ciphertext: &[u8], _secret: Output) -> Outcome {
        Err(cannot("decapsulate"))
    }

    /// Without a context, the message comes already formatted.
    fn hasher(&self, _context: Option<&[u8]>) -> Outcome<MuHasher> {
        Err(cannot("hash a message"))
    }

    fn sign(&self, _mu: &[u8; 64], _coins: &[u8], _signature: Output) -> Outcome {
        Err(cannot("sign"))
    }

    fn verify(&self, _mu: &[u8; 64], _signature: &[u8]) -> Outcome {
        Err(cannot("verify"))
    }
}

fn cannot(operation: &str) -> Failure {
    Reason::Key.with(format!(
        "this key cannot {operation}; expected a private key of the operation's algorithm"
    ))
}

fn array<A: ByteArray>(bytes: &[u8]) -> &A {
    A::from_slice(bytes).expect("the set's own length")
}

type Maker = fn(&[u8]) -> Outcome<Arc<dyn Key>>;

pub struct Makers {
    pub from_seed: Maker,
    pub from_private: Maker,
    pub from_public: Maker,
}

impl Makers {
    pub const HYBRID: Self = Self {
        from_seed: |seed| {
            Ok(Arc::new(hybrid::client(
                array(&seed[..64]),
                array(&seed[64..]),
            )))
        },
        from_private: |bytes| Ok(Arc::new(hybrid::client_from_bytes(bytes)?)),
        from_public: |bytes| Ok(Arc::new(hybrid::Offer::from_bytes(bytes)?)),
    };

    pub const fn kem<K: Kem>() -> Self {
        Self {
            from_seed: |seed| Ok(Arc::new(DecapsulationKey::<K>::from_seed(array(seed)))),
            from_private: |bytes| {
                let key = DecapsulationKey::<K>::from_bytes(bytes)?;
                key.check_pair()?;
                Ok(Arc::new(key))
            },
            from_public: |bytes| Ok(Arc::new(EncapsulationKey::<K>::from_bytes(bytes)?)),
        }
    }

    pub const fn signature<S: MlDsa>() -> Self {
        Self {
            from_seed: |seed| Ok(Arc::new(SigningKey::<S>::from_seed(array(seed)))),
            from_private: |bytes| Ok(Arc::new(SigningKey::<S>::from_bytes(bytes)?)),
            from_public: |bytes| Ok(Arc::new(VerifyingKey::<S>::from_bytes(bytes)?)),
        }
    }
}

impl<K: Kem> Key for EncapsulationKey<K> {
    fn public(&self) -> Vec<u8> {
        self.to_bytes().as_ref().to_vec()
    }

    fn encapsulate(&self, coins: &[u8], ciphertext: Output, secret: Output) -> Outcome {
        let sent = &kem::hazmat::encapsulate_prepared(self, array(coins));
        ciphertext.write(sent.ciphertext.as_ref());
        secret.write(&sent.shared_secret);
        Ok(())
    }
}

impl<K: Kem> Key for DecapsulationKey<K> {
    fn public(&self) -> Vec<u8> {
        self.encapsulation_key().public()
    }

    fn is_private(&self) -> bool {
        true
    }

    fn private(&self) -> Option<SecretBytes> {
        Some(self.to_bytes()[..].into())
    }

    fn seed(&self) -> Option<&[u8]> {
        self.seed().map(AsRef::as_ref)
    }

    fn encapsulate(&self, coins: &[u8], ciphertext: Output, secret: Output) -> Outcome {
        Key::encapsulate(self.encapsulation_key(), coins, ciphertext, secret)
    }

    fn decapsulate(&self, ciphertext: &[u8], secret: Output) -> Outcome {
        let ciphertext = ByteArray::from_slice(ciphertext).ok_or_else(|| {
            let (len, expected) = (ciphertext.len(), K::CIPHERTEXT_LEN);
            Reason::Argument.with(format!(
                "the ciphertext has {len} bytes; expected {expected}"
            ))
        })?;
        secret.write(&self.decapsulate(ciphertext));
        Ok(())
    }
}

impl Key for hybrid::Offer {
    fn public(&self) -> Vec<u8> {
        self.to_bytes().to_vec()
    }

    fn encapsulate(&self, coins: &[u8], ciphertext: Output, secret: Output) -> Outcome {
        let result = self.respond(array(&coins[..32]), array(&coins[32..]));
        let response = result.as_ref()?;
        ciphertext.write(&response.message);
        secret.write(&response.shared_secret);
        Ok(())
    }
}

impl Key for Client {
    fn public(&self) -> Vec<u8> {
        self.message().to_vec()
    }

    fn is_private(&self) -> bool {
        true
    }

    fn private(&self) -> Option<SecretBytes> {
        Some(hybrid::client_to_bytes(self)[..].into())
    }

    fn encapsulate(&self, coins: &[u8], ciphertext: Output, secret: Output) -> Outcome {
        hybrid::Offer::from(self).encapsulate(coins, ciphertext, secret)
    }

    fn decapsulate(&self, ciphertext: &[u8], secret: Output) -> Outcome {
        secret.write(hybrid::finish(self, ciphertext).as_ref()?);
        Ok(())
    }
}

impl<S: MlDsa> Key for VerifyingKey<S> {
    fn public(&self) -> Vec<u8> {
        self.to_bytes().as_ref().to_vec()
    }

    fn hasher(&self, context: Option<&[u8]>) -> Outcome<MuHasher> {
        match context {
            Some(context) => Ok(self.mu_hasher(context)?),
            None => Ok(signature::hazmat::internal_mu_hasher(self)),
        }
    }

    fn verify(&self, mu: &[u8; 64], signature: &[u8]) -> Outcome {
        Ok(self.verify_mu(mu, signature)?)
    }
}

impl<S: MlDsa> Key for SigningKey<S> {
    fn public(&self) -> Vec<u8> {
        self.verifying_key().public()
    }

    fn is_private(&self) -> bool {
        true
    }

    fn private(&self) -> Option<SecretBytes> {
        Some(self.to_bytes()[..].into())
    }

    fn seed(&self) -> Option<&[u8]> {
        self.seed().map(|seed| &seed[..])
    }

    fn hasher(&self, context: Option<&[u8]>) -> Outcome<MuHasher> {
        self.verifying_key().hasher(context)
    }

    fn sign(&self, mu: &[u8; 64], coins: &[u8], signature: Output) -> Outcome {
        signature.write(signature::hazmat::sign_mu(self, mu, array(coins))?.as_ref());
        Ok(())
    }

    fn verify(&self, mu: &[u8; 64], signature: &[u8]) -> Outcome {
        Key::verify(self.verifying_key(), mu, signature)
    }
}
