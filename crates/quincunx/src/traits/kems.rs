//! The traits of `kem` 0.3.

use core::marker::PhantomData;

use hybrid_array::{Array, ArraySize, AssocArraySize, sizes::U32};
use kem::common::rand_core::{CryptoRng, TryCryptoRng};
use kem::{Ciphertext, InvalidKey, Key, SharedKey};

use crate::kem::{DecapsulationKey, EncapsulationKey, hazmat};
use crate::kernel::wipe::wipe;
use crate::{ByteArray, Kem};

/// The `kem::Kem` of the parameter set `K`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KemOf<K>(PhantomData<K>);

/// A KEM for whose lengths `hybrid-array` has types.
pub trait Fits:
    Kem<Ciphertext: AssocArraySize, EncapsulationKeyBytes: AssocArraySize, Seed: AssocArraySize>
{
}

impl<
    K: Kem<Ciphertext: AssocArraySize, EncapsulationKeyBytes: AssocArraySize, Seed: AssocArraySize>,
> Fits for K
{
}

/// A KEM whose seed gives the same key in every release, and so is its private key's serialised form.
pub trait StableSeed: Fits {}

type Size<A> = <A as AssocArraySize>::Size;

fn to_array<N: ArraySize>(bytes: &[u8]) -> Array<u8, N> {
    Array::from_fn(|i| bytes[i])
}

fn from_array<A: ByteArray>(bytes: &[u8]) -> &A {
    A::from_slice(bytes).expect("the types have one length")
}

impl<K: Fits> kem::Kem for KemOf<K> {
    type DecapsulationKey = DecapsulationKey<K>;
    type EncapsulationKey = EncapsulationKey<K>;
    type SharedKeySize = U32;
    type CiphertextSize = Size<K::Ciphertext>;
}

impl<K: Fits> kem::KeySizeUser for EncapsulationKey<K> {
    type KeySize = Size<K::EncapsulationKeyBytes>;
}

impl<K: Fits> kem::TryKeyInit for EncapsulationKey<K> {
    fn new(key: &Key<Self>) -> Result<Self, InvalidKey> {
        Self::from_bytes(key).map_err(|_| InvalidKey)
    }
}

impl<K: Fits> kem::KeyExport for EncapsulationKey<K> {
    fn to_bytes(&self) -> Key<Self> {
        to_array(self.to_bytes().as_ref())
    }
}

impl<K: Fits> kem::Encapsulate for EncapsulationKey<K> {
    type Kem = KemOf<K>;

    fn encapsulate_with_rng<R: CryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> (Ciphertext<KemOf<K>>, SharedKey<KemOf<K>>) {
        let mut coins = K::Coins::ZERO;
        rng.fill_bytes(coins.as_mut());
        let sent = hazmat::encapsulate_prepared(self, &coins);
        wipe(coins.as_mut());
        (
            to_array(sent.ciphertext.as_ref()),
            Array(sent.shared_secret.0),
        )
    }
}

impl<K: Fits> kem::Generate for DecapsulationKey<K> {
    fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        let mut seed = K::Seed::ZERO;
        let key = rng
            .try_fill_bytes(seed.as_mut())
            .map(|()| Self::from_seed(&seed));
        wipe(seed.as_mut());
        key
    }
}

impl<K: Fits> kem::Decapsulator for DecapsulationKey<K> {
    type Kem = KemOf<K>;

    fn encapsulation_key(&self) -> &EncapsulationKey<K> {
        self.encapsulation_key()
    }
}

impl<K: Fits> kem::Decapsulate for DecapsulationKey<K> {
    fn decapsulate(&self, ciphertext: &Ciphertext<KemOf<K>>) -> SharedKey<KemOf<K>> {
        Array(self.decapsulate(from_array(ciphertext)).0)
    }
}

impl<K: StableSeed> kem::KeySizeUser for DecapsulationKey<K> {
    type KeySize = Size<K::Seed>;
}

impl<K: StableSeed> kem::KeyInit for DecapsulationKey<K> {
    fn new(seed: &Key<Self>) -> Self {
        Self::from_seed(from_array(seed))
    }
}

/// Only X-Wing's private key always has its seed.
#[cfg(feature = "hybrid")]
impl kem::KeyExport for DecapsulationKey<crate::x_wing::XWing> {
    fn to_bytes(&self) -> Key<Self> {
        Array(self.to_bytes().0)
    }
}

macro_rules! short_names {
    ($($feature:literal: $set:ident::$Set:ident $(is $Stable:ident)?,)*) => {$(
        #[doc = concat!("The `Kem` of [`", stringify!($set), "`](crate::", stringify!($set), ").")]
        #[cfg(feature = $feature)]
        pub type $Set = KemOf<crate::$set::$Set>;
        $(#[cfg(feature = $feature)]
        impl $Stable for crate::$set::$Set {})?
    )*};
}

short_names! {
    "ml-kem": ml_kem_512::MlKem512 is StableSeed,
    "ml-kem": ml_kem_768::MlKem768 is StableSeed,
    "ml-kem": ml_kem_1024::MlKem1024 is StableSeed,
    "hybrid": x_wing::XWing is StableSeed,
    "ntru-prime": sntrup653::Sntrup653,
    "ntru-prime": sntrup761::Sntrup761,
    "ntru-prime": sntrup857::Sntrup857,
    "ntru-prime": sntrup953::Sntrup953,
    "ntru-prime": sntrup1013::Sntrup1013,
    "ntru-prime": sntrup1277::Sntrup1277,
    "ntru-prime": ntrulpr857::Ntrulpr857,
}
