//! Hands a shared secret to the `hpke` crate's key schedule.
//!
//! That crate's KEMs own their keys, as arrays. Ours are expanded and borrowed, so we encapsulate
//! ourselves, and show it a KEM of the same number whose every key is the secret that was agreed.

use core::marker::PhantomData;

use hpke_schedule::hybrid_array::typenum::U32;
use hpke_schedule::kem::SharedSecret;
use hpke_schedule::rand_core::CryptoRng;
use hpke_schedule::{Deserializable, HpkeError, Serializable};
use subtle::{Choice, ConstantTimeEq};

use crate::Secret;

pub struct Agreed<K>(PhantomData<fn() -> K>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Carried(pub Secret<32>);

impl<K: super::Kem> hpke_schedule::Kem for Agreed<K> {
    type PublicKey = Carried;
    type PrivateKey = Carried;
    type EncappedKey = Carried;
    type NSecret = U32;
    const KEM_ID: u16 = K::ID;

    fn sk_to_pk(secret: &Carried) -> Carried {
        secret.clone()
    }

    fn derive_keypair(_: &[u8]) -> (Carried, Carried) {
        unreachable!("the key schedule makes no keys")
    }

    fn decap(
        secret: &Carried,
        _: Option<&Carried>,
        _: &Carried,
    ) -> Result<SharedSecret<Self>, HpkeError> {
        Ok(SharedSecret(secret.to_bytes()))
    }

    fn encap_with_rng(
        secret: &Carried,
        _: Option<(&Carried, &Carried)>,
        _: &mut impl CryptoRng,
    ) -> Result<(SharedSecret<Self>, Carried), HpkeError> {
        Ok((SharedSecret(secret.to_bytes()), secret.clone()))
    }
}

impl Serializable for Carried {
    type OutputSize = U32;

    fn write_exact(&self, out: &mut [u8]) {
        out.copy_from_slice(&self.0);
    }
}

impl Deserializable for Carried {
    fn from_bytes(bytes: &[u8]) -> Result<Self, HpkeError> {
        let bytes = bytes.try_into().map_err(|_| HpkeError::ValidationError)?;
        Ok(Self(Secret(bytes)))
    }
}

impl ConstantTimeEq for Carried {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.0[..].ct_eq(&other.0)
    }
}
