//! The traits of `signature` 3.

use alloc::vec::Vec;
use core::marker::PhantomData;

use signature::Error;
use signature::rand_core::TryCryptoRng;

use crate::signature::{SigningKey, VerifyingKey, hazmat, internal::Core};
use crate::{Secret, SignatureScheme};

/// A signature of the parameter set `S`. Only its length is checked before it is verified.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SignatureOf<S>(Vec<u8>, PhantomData<S>);

fn wrap<S: SignatureScheme>(
    signed: Result<S::Signature, crate::Error>,
) -> Result<SignatureOf<S>, Error> {
    let signature = signed.map_err(Error::from_source)?;
    Ok(SignatureOf(signature.as_ref().to_vec(), PhantomData))
}

impl<S: SignatureScheme> TryFrom<&[u8]> for SignatureOf<S> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        // The salted schemes compress their signatures.
        let checked = if S::Core::IS_SALTED {
            crate::Error::check_limit("signature's length", bytes.len(), S::MAX_SIGNATURE_LEN)
        } else {
            crate::Error::check_length("signature", bytes, S::MAX_SIGNATURE_LEN)
        };
        checked.map_err(Error::from_source)?;
        Ok(Self(bytes.to_vec(), PhantomData))
    }
}

impl<S> From<SignatureOf<S>> for Vec<u8> {
    fn from(signature: SignatureOf<S>) -> Self {
        signature.0
    }
}

impl<S> AsRef<[u8]> for SignatureOf<S> {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl<S: SignatureScheme> signature::SignatureEncoding for SignatureOf<S> {
    type Repr = Vec<u8>;
}

impl<S: SignatureScheme> signature::Keypair for SigningKey<S> {
    type VerifyingKey = VerifyingKey<S>;

    fn verifying_key(&self) -> VerifyingKey<S> {
        self.verifying_key().clone()
    }
}

#[cfg(feature = "getrandom")]
impl<S: SignatureScheme> signature::Signer<SignatureOf<S>> for SigningKey<S> {
    fn try_sign(&self, message: &[u8]) -> Result<SignatureOf<S>, Error> {
        wrap(self.sign(message, &[]))
    }
}

#[cfg(feature = "getrandom")]
impl<S: SignatureScheme> signature::MultipartSigner<SignatureOf<S>> for SigningKey<S> {
    fn try_multipart_sign(&self, pieces: &[&[u8]]) -> Result<SignatureOf<S>, Error> {
        let mut signer = self.signer(&[]).map_err(Error::from_source)?;
        pieces.iter().for_each(|piece| signer.update(piece));
        wrap(signer.finish())
    }
}

impl<S: SignatureScheme> signature::RandomizedSigner<SignatureOf<S>> for SigningKey<S> {
    fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        message: &[u8],
    ) -> Result<SignatureOf<S>, Error> {
        let mut coins = Secret::ZERO;
        // The generator's error need not be `Send`, so only its message can be kept.
        rng.try_fill_bytes(&mut coins.0)
            .map_err(|error| Error::from_source(alloc::format!("the generator failed: {error}")))?;
        wrap(hazmat::sign_prepared(self, message, &[], &coins.0))
    }
}

impl<S: SignatureScheme> signature::Verifier<SignatureOf<S>> for VerifyingKey<S> {
    fn verify(&self, message: &[u8], signature: &SignatureOf<S>) -> Result<(), Error> {
        self.verify(message, &[], &signature.0)
            .map_err(Error::from_source)
    }
}

impl<S: SignatureScheme> signature::MultipartVerifier<SignatureOf<S>> for VerifyingKey<S> {
    fn multipart_verify(&self, pieces: &[&[u8]], signature: &SignatureOf<S>) -> Result<(), Error> {
        let mut verifier = self
            .verifier(&[], &signature.0)
            .map_err(Error::from_source)?;
        pieces.iter().for_each(|piece| verifier.update(piece));
        verifier.finish().map_err(Error::from_source)
    }
}

/// A signature of ML-DSA-44.
#[cfg(feature = "ml-dsa-pure")]
pub type MlDsa44Signature = SignatureOf<crate::ml_dsa_44::MlDsa44>;
/// A signature of ML-DSA-65.
#[cfg(feature = "ml-dsa-pure")]
pub type MlDsa65Signature = SignatureOf<crate::ml_dsa_65::MlDsa65>;
/// A signature of ML-DSA-87.
#[cfg(feature = "ml-dsa-pure")]
pub type MlDsa87Signature = SignatureOf<crate::ml_dsa_87::MlDsa87>;
/// A signature of Falcon-512.
#[cfg(feature = "falcon")]
pub type Falcon512Signature = SignatureOf<crate::falcon_512::Falcon512>;
/// A signature of Falcon-1024.
#[cfg(feature = "falcon")]
pub type Falcon1024Signature = SignatureOf<crate::falcon_1024::Falcon1024>;
/// A signature of `gpv-1024`.
#[cfg(feature = "gpv")]
pub type Gpv1024Signature = SignatureOf<crate::gpv_1024::Gpv1024>;
