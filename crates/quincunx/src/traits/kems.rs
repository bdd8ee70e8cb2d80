//! The traits of `kem` 0.3.

use hybrid_array::{Array, AssocArraySize};
use kem::common::rand_core::{CryptoRng, TryCryptoRng};
use kem::{Ciphertext, InvalidKey, Key, SharedKey};

use crate::Secret;

/// The type that stands for the length `N`.
type Size<const N: usize> = <[u8; N] as AssocArraySize>::Size;

macro_rules! kem {
    ($feature:literal, $name:ident, $set:ident $(, $stable_seed:ident)?) => {
        #[doc = concat!("The `Kem` of [`", stringify!($set), "`](crate::", stringify!($set), ").")]
        #[cfg(feature = $feature)]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name;

        #[cfg(feature = $feature)]
        const _: () = {
            use crate::$set::{self as set, DecapsulationKey, EncapsulationKey};

            impl kem::Kem for $name {
                type DecapsulationKey = DecapsulationKey;
                type EncapsulationKey = EncapsulationKey;
                type SharedKeySize = Size<32>;
                type CiphertextSize = Size<{ set::CIPHERTEXT_LEN }>;
            }

            impl kem::KeySizeUser for EncapsulationKey {
                type KeySize = Size<{ set::ENCAPSULATION_KEY_LEN }>;
            }

            impl kem::TryKeyInit for EncapsulationKey {
                fn new(key: &Key<Self>) -> Result<Self, InvalidKey> {
                    Self::from_bytes(key).map_err(|_| InvalidKey)
                }
            }

            impl kem::KeyExport for EncapsulationKey {
                fn to_bytes(&self) -> Key<Self> {
                    Array(self.to_bytes())
                }
            }

            impl kem::Encapsulate for EncapsulationKey {
                type Kem = $name;

                fn encapsulate_with_rng<R: CryptoRng + ?Sized>(
                    &self,
                    rng: &mut R,
                ) -> (Ciphertext<$name>, SharedKey<$name>) {
                    let mut coins = Secret::ZERO;
                    rng.fill_bytes(&mut coins.0);
                    let sent = set::hazmat::encapsulate_prepared(self, &coins.0);
                    (Array(sent.ciphertext), Array(sent.shared_secret.0))
                }
            }

            impl kem::Generate for DecapsulationKey {
                fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(
                    rng: &mut R,
                ) -> Result<Self, R::Error> {
                    let mut seed = Secret::ZERO;
                    rng.try_fill_bytes(&mut seed.0)?;
                    Ok(Self::from_seed(&seed.0))
                }
            }

            impl kem::Decapsulator for DecapsulationKey {
                type Kem = $name;

                fn encapsulation_key(&self) -> &EncapsulationKey {
                    self.encapsulation_key()
                }
            }

            impl kem::Decapsulate for DecapsulationKey {
                fn decapsulate(&self, ciphertext: &Ciphertext<$name>) -> SharedKey<$name> {
                    Array(self.decapsulate(&ciphertext.0).0)
                }
            }

            $($stable_seed!();)?
        };
    };
}

/// Makes the seed the private key's serialised form.
macro_rules! stable_seed {
    () => {
        impl kem::KeySizeUser for DecapsulationKey {
            type KeySize = Size<{ set::SEED_LEN }>;
        }

        impl kem::KeyInit for DecapsulationKey {
            fn new(seed: &Key<Self>) -> Self {
                Self::from_seed(&seed.0)
            }
        }
    };
}

kem!("ml-kem", MlKem512, ml_kem_512, stable_seed);
kem!("ml-kem", MlKem768, ml_kem_768, stable_seed);
kem!("ml-kem", MlKem1024, ml_kem_1024, stable_seed);
kem!("hybrid", XWing, x_wing, stable_seed);
kem!("ntru-prime", Sntrup653, sntrup653);
kem!("ntru-prime", Sntrup761, sntrup761);
kem!("ntru-prime", Sntrup857, sntrup857);
kem!("ntru-prime", Sntrup953, sntrup953);
kem!("ntru-prime", Sntrup1013, sntrup1013);
kem!("ntru-prime", Sntrup1277, sntrup1277);
kem!("ntru-prime", Ntrulpr857, ntrulpr857);

/// Only X-Wing's private key always has its seed.
#[cfg(feature = "hybrid")]
impl kem::KeyExport for crate::x_wing::DecapsulationKey {
    fn to_bytes(&self) -> Key<Self> {
        Array(self.to_bytes().0)
    }
}
