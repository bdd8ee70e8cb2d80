//! The traits of `signature` 3.

use alloc::vec::Vec;

use signature::Error;
use signature::rand_core::TryCryptoRng;

use crate::Secret;

macro_rules! scheme {
    ($feature:literal, $name:ident, $set:ident, $check_len:expr) => {
        #[doc = concat!("A signature of [`", stringify!($set), "`](crate::", stringify!($set), ").")]
        /// Only its length is checked before it is verified.
        #[cfg(feature = $feature)]
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct $name(Vec<u8>);

        #[cfg(feature = $feature)]
        const _: () = {
            use crate::$set::{self as set, SigningKey, VerifyingKey};

            impl TryFrom<&[u8]> for $name {
                type Error = Error;

                fn try_from(bytes: &[u8]) -> Result<Self, Error> {
                    $check_len(bytes).map_err(Error::from_source)?;
                    Ok(Self(bytes.to_vec()))
                }
            }

            impl From<$name> for Vec<u8> {
                fn from(signature: $name) -> Self {
                    signature.0
                }
            }

            impl AsRef<[u8]> for $name {
                fn as_ref(&self) -> &[u8] {
                    &self.0
                }
            }

            impl signature::SignatureEncoding for $name {
                type Repr = Vec<u8>;
            }

            impl signature::Keypair for SigningKey {
                type VerifyingKey = VerifyingKey;

                fn verifying_key(&self) -> VerifyingKey {
                    self.verifying_key().clone()
                }
            }

            #[cfg(feature = "getrandom")]
            impl signature::Signer<$name> for SigningKey {
                fn try_sign(&self, message: &[u8]) -> Result<$name, Error> {
                    self.sign(message, &[])
                        .map(wrap)
                        .map_err(Error::from_source)
                }
            }

            #[cfg(feature = "getrandom")]
            impl signature::MultipartSigner<$name> for SigningKey {
                fn try_multipart_sign(&self, pieces: &[&[u8]]) -> Result<$name, Error> {
                    let mut signer = self.signer(&[]).map_err(Error::from_source)?;
                    pieces.iter().for_each(|piece| signer.update(piece));
                    signer.finish().map(wrap).map_err(Error::from_source)
                }
            }

            impl signature::RandomizedSigner<$name> for SigningKey {
                fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
                    &self,
                    rng: &mut R,
                    message: &[u8],
                ) -> Result<$name, Error> {
                    let signed = set::hazmat::sign_prepared(self, message, &[], &coins(rng)?.0);
                    signed.map(wrap).map_err(Error::from_source)
                }
            }

            impl signature::Verifier<$name> for VerifyingKey {
                fn verify(&self, message: &[u8], signature: &$name) -> Result<(), Error> {
                    self.verify(message, &[], &signature.0)
                        .map_err(Error::from_source)
                }
            }

            impl signature::MultipartVerifier<$name> for VerifyingKey {
                fn multipart_verify(
                    &self,
                    pieces: &[&[u8]],
                    signature: &$name,
                ) -> Result<(), Error> {
                    let mut verifier = self
                        .verifier(&[], &signature.0)
                        .map_err(Error::from_source)?;
                    pieces.iter().for_each(|piece| verifier.update(piece));
                    verifier.finish().map_err(Error::from_source)
                }
            }

            fn wrap(bytes: impl Into<Vec<u8>>) -> $name {
                $name(bytes.into())
            }
        };
    };
}

scheme!(
    "ml-dsa",
    MlDsa44Signature,
    ml_dsa_44,
    exactly::<{ set::SIGNATURE_LEN }>
);
scheme!(
    "ml-dsa",
    MlDsa65Signature,
    ml_dsa_65,
    exactly::<{ set::SIGNATURE_LEN }>
);
scheme!(
    "ml-dsa",
    MlDsa87Signature,
    ml_dsa_87,
    exactly::<{ set::SIGNATURE_LEN }>
);
scheme!(
    "falcon",
    Falcon512Signature,
    falcon_512,
    at_most::<{ set::MAX_SIGNATURE_LEN }>
);
scheme!(
    "falcon",
    Falcon1024Signature,
    falcon_1024,
    at_most::<{ set::MAX_SIGNATURE_LEN }>
);
scheme!(
    "gpv",
    Gpv1024Signature,
    gpv_1024,
    at_most::<{ set::MAX_SIGNATURE_LEN }>
);

fn exactly<const LEN: usize>(signature: &[u8]) -> Result<(), crate::Error> {
    crate::Error::check_length("signature", signature, LEN)
}

fn at_most<const LEN: usize>(signature: &[u8]) -> Result<(), crate::Error> {
    crate::Error::check_limit("signature's length", signature.len(), LEN)
}

fn coins<const LEN: usize, R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Secret<LEN>, Error> {
    let mut coins = Secret::ZERO;
    // The generator's error need not be `Send`, so only its message can be kept.
    rng.try_fill_bytes(&mut coins.0)
        .map_err(|error| Error::from_source(alloc::format!("the generator failed: {error}")))?;
    Ok(coins)
}
