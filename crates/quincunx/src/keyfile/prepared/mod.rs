//! The schemes' key objects, behind traits that hide their parameter set. Each operation that a
//! kind of key lacks has its error here.

#[cfg(feature = "ibe")]
mod ibe;
mod kem;
mod signature;

use alloc::vec::Vec;
use core::any::Any;

pub(super) use signature::{Signing, Verifying};

use super::error::Cause;
use super::{Encapsulation, PrivateKey, PublicKey};
use crate::schemes::Shareable;
use crate::{Algorithm, Error, Kem, SecretBytes, SignatureScheme, Visitor};

pub(super) trait Private: Any + Shareable {
    fn algorithm(&self) -> Algorithm;
    fn encode(&self) -> SecretBytes;
    fn public_half(&self) -> PublicKey;

    fn stored_seed(&self) -> Option<&[u8]> {
        None
    }

    fn user_identity(&self) -> Option<&[u8]> {
        None
    }

    fn decaps(&self, _ciphertext: &[u8]) -> Result<SecretBytes, Error> {
        Err(Cause::NotKem(self.algorithm()).into())
    }

    fn signing(&self) -> Result<&dyn Signing, Cause> {
        Err(Cause::NotSignature(self.algorithm()))
    }

    fn extract_user(&self, _identity: &[u8]) -> Result<PrivateKey, Error> {
        Err(Cause::NotIbe(self.algorithm()).into())
    }
}

pub(super) trait Public: Any + Shareable {
    fn algorithm(&self) -> Algorithm;
    fn encode(&self) -> Vec<u8>;

    #[cfg(feature = "getrandom")]
    fn encaps(&self) -> Result<Encapsulation, Error> {
        Err(Cause::NotKem(self.algorithm()).into())
    }

    #[cfg(feature = "getrandom")]
    fn encaps_to(&self, _identity: &[u8]) -> Result<Encapsulation, Error> {
        Err(Cause::NotIbe(self.algorithm()).into())
    }

    fn verifying(&self) -> Result<&dyn Verifying, Cause> {
        Err(Cause::NotSignature(self.algorithm()))
    }
}

/// Makes a private key. The lengths have been checked.
pub(super) enum MakePrivate<'a> {
    #[cfg(feature = "getrandom")]
    Fresh,
    FromSeed(&'a [u8]),
    /// With every check, the pairwise one included.
    FromRaw(&'a [u8]),
    FromUser(&'a [u8]),
}

impl Visitor for MakePrivate<'_> {
    type Output = Result<PrivateKey, Error>;

    fn kem<K: Kem>(self) -> Self::Output {
        kem::make::<K>(self).map(PrivateKey::new)
    }

    fn signature_scheme<S: SignatureScheme>(self) -> Self::Output {
        signature::make::<S>(self).map(PrivateKey::new)
    }

    fn ibe(self) -> Self::Output {
        #[cfg(feature = "ibe")]
        return ibe::make(self);
        #[cfg(not(feature = "ibe"))]
        unreachable!("the list has no such row")
    }
}

/// Reads the bytes of a public key.
pub(super) struct MakePublic<'a>(pub &'a [u8]);

impl Visitor for MakePublic<'_> {
    type Output = Result<PublicKey, Error>;

    fn kem<K: Kem>(self) -> Self::Output {
        let key = crate::kem::EncapsulationKey::<K>::from_bytes(self.0)?;
        Ok(PublicKey::with_raw(key, self.0.to_vec()))
    }

    fn signature_scheme<S: SignatureScheme>(self) -> Self::Output {
        let key = crate::signature::VerifyingKey::<S>::from_bytes(self.0)?;
        Ok(PublicKey::with_raw(key, self.0.to_vec()))
    }

    fn ibe(self) -> Self::Output {
        #[cfg(feature = "ibe")]
        return crate::ibe_2048::PublicKey::from_bytes(self.0).map(PublicKey::new);
        #[cfg(not(feature = "ibe"))]
        unreachable!("the list has no such row")
    }
}
