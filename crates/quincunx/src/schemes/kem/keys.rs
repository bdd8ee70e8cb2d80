//! The key objects of every KEM.

use super::internal::{Core, Private, Public};
use super::{Encapsulation, Kem};
use crate::kernel::heap::Heap;
use crate::kernel::wipe::scope_of;
use crate::schemes::{Blank, ByteArray};
use crate::{Error, Secret};
#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::fmt;

/// A public key, checked and expanded.
#[derive(Clone)]
pub struct EncapsulationKey<K: Kem>(pub(crate) Heap<Public<K>>);

impl<K: Kem> EncapsulationKey<K> {
    #[inline(always)]
    fn blank() -> Self {
        Self(Heap::new(|| K::Core::BLANK_PUBLIC))
    }

    /// Reads the bytes of the scheme's spec.
    ///
    /// # Errors
    ///
    /// If the length is wrong, or a coefficient of an ML-KEM or X-Wing key is out of range.
    #[inline(never)]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let mut key = Self::blank();
        K::Core::load_public(&mut key.0, bytes)?;
        Ok(key)
    }

    /// The bytes of the scheme's spec.
    pub fn to_bytes(&self) -> K::EncapsulationKeyBytes {
        let mut bytes = K::EncapsulationKeyBytes::ZERO;
        K::Core::encode_public(&self.0, bytes.as_mut());
        bytes
    }

    /// Makes a fresh shared secret, and the ciphertext that carries it.
    #[cfg(feature = "getrandom")]
    pub fn encapsulate(&self) -> Result<Encapsulation<K>, Error> {
        Encapsulation::fresh(&*self.0)
    }

    /// [`encapsulate`](Self::encapsulate) for each key. It is faster than single calls in X-Wing.
    #[cfg(all(feature = "alloc", feature = "getrandom"))]
    pub fn encapsulate_batch(keys: &[&Self]) -> Result<Vec<Encapsulation<K>>, Error> {
        crate::schemes::arrays::with_random(keys.len(), |coins| {
            let items: Vec<_> = keys.iter().copied().zip(coins).collect();
            super::hazmat::encapsulate_prepared_batch(&items)
        })
    }
}

impl<K: Kem> PartialEq for EncapsulationKey<K> {
    fn eq(&self, other: &Self) -> bool {
        self.to_bytes() == other.to_bytes()
    }
}

impl<K: Kem> Eq for EncapsulationKey<K> {}

impl<K: Kem> fmt::Debug for EncapsulationKey<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::schemes::debug_public_key(
            f,
            "EncapsulationKey",
            K::ALGORITHM,
            self.to_bytes().as_ref(),
        )
    }
}

/// A private key, checked and expanded. It is wiped when dropped.
///
/// Without the feature `alloc`, moving it can leave a copy on the stack that is never wiped.
#[derive(Clone)]
pub struct DecapsulationKey<K: Kem> {
    pub(crate) private: Heap<Private<K>>,
    public: EncapsulationKey<K>,
}

impl<K: Kem> DecapsulationKey<K> {
    /// The key's bytes are scratch space, and without `alloc` the key itself is moved about.
    const BUILDING_STACK: usize =
        K::Core::STACK.generation + K::DECAPSULATION_KEY_LEN + 2 * size_of::<Self>();

    #[inline(always)]
    fn blank() -> Self {
        Self {
            private: Heap::new(|| K::Core::BLANK_PRIVATE),
            public: EncapsulationKey::blank(),
        }
    }

    /// Makes a fresh key.
    #[cfg(feature = "getrandom")]
    #[inline(never)]
    pub fn generate() -> Result<Self, Error> {
        Self::build(|private, public| {
            let seed: K::Seed = crate::schemes::arrays::random()?;
            K::Core::expand_seed(private, public, seed.as_ref());
            Ok(())
        })
    }

    /// The key of a secret, uniformly random seed.
    ///
    /// For ML-KEM, whose seed is `d ‖ z`, and for X-Wing it is the same in every release. For NTRU
    /// Prime a later release may make another key, so store the key's bytes. There the time taken is
    /// also a fingerprint of the seed: never derive it from what a peer sends.
    #[inline(never)]
    pub fn from_seed(seed: &K::Seed) -> Self {
        let Ok(key) = Self::build(|private, public| {
            K::Core::expand_seed(private, public, seed.as_ref());
            Ok::<_, core::convert::Infallible>(())
        });
        key
    }

    /// [`generate`](Self::generate), `count` times.
    ///
    /// # Errors
    ///
    /// If `count` is over 2^16, or the system gives no randomness.
    #[cfg(all(feature = "alloc", feature = "getrandom"))]
    pub fn generate_batch(count: usize) -> Result<Vec<Self>, Error> {
        Error::check_limit("number of keys in a batch", count, 1 << 16)?;
        crate::schemes::arrays::with_random(count, Self::batch_from_seeds)
    }

    /// [`from_seed`](Self::from_seed) for each seed.
    #[cfg(feature = "alloc")]
    #[inline(never)]
    pub fn batch_from_seeds(seeds: &[K::Seed]) -> Vec<Self> {
        let mut keys = Vec::from_iter(seeds.iter().map(|_| Self::blank()));
        let halves = keys
            .iter_mut()
            .map(|key| (&mut *key.private, &mut *key.public.0));
        let (mut halves, seeds) = (
            Vec::from_iter(halves),
            Vec::from_iter(seeds.iter().map(AsRef::as_ref)),
        );
        scope_of(Self::BUILDING_STACK.max(K::Core::STACK.batch), || {
            K::Core::expand_seeds(&mut halves, &seeds)
        });
        keys
    }

    /// Reads the bytes of the scheme's spec. For a key from elsewhere, follow this with
    /// [`check_pair`](Self::check_pair).
    ///
    /// # Errors
    ///
    /// If the length is wrong, a coefficient is out of range, NTRU Prime's short polynomial has the
    /// wrong weight, or the stored hash is not that of the public key.
    #[inline(never)]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::build(|private, public| K::Core::load_private((private, public), bytes))
    }

    #[inline(always)]
    fn build<E>(
        fill: impl FnOnce(&mut Private<K>, &mut Public<K>) -> Result<(), E>,
    ) -> Result<Self, E> {
        scope_of(Self::BUILDING_STACK, || {
            let mut key = Self::blank();
            fill(&mut key.private, &mut key.public.0)?;
            Ok(key)
        })
    }

    /// Runs one exchange between the key's two halves (FIPS 203, section 7.1).
    ///
    /// # Errors
    ///
    /// If they disagree.
    #[inline(never)]
    pub fn check_pair(&self) -> Result<(), Error> {
        scope_of(K::Core::STACK.prepared + 2 * K::CIPHERTEXT_LEN, || {
            // Any coins serve, and fixed ones let a key load without randomness.
            let mut coins = K::Coins::ZERO;
            coins.as_mut().fill(0x5a);
            let sent = Encapsulation::<K>::of(&self.public.0, &coins);
            if sent.shared_secret
                != K::Core::decaps(&self.private, &self.public.0, sent.ciphertext.as_ref())
            {
                let cause = "it fails the pairwise check: it does not decapsulate what its public key encapsulates";
                return Err(Error::InconsistentKey { cause });
            }
            Ok(())
        })
    }

    /// The bytes of the scheme's spec.
    pub fn to_bytes(&self) -> K::DecapsulationKeyBytes {
        scope_of(2 * K::DECAPSULATION_KEY_LEN, || {
            let mut bytes = K::DecapsulationKeyBytes::BLANK;
            self.write(bytes.bytes_mut());
            bytes
        })
    }

    pub(crate) fn write(&self, out: &mut [u8]) {
        scope_of(K::Core::STACK.prepared, || {
            K::Core::encode_private(&self.private, &self.public.0, out)
        });
    }

    /// The seed. An X-Wing key always has it, an NTRU Prime key never, and an ML-KEM key unless it
    /// was read from expanded bytes.
    pub fn seed(&self) -> Option<&K::Seed> {
        K::Core::seed(&self.private).and_then(K::Seed::from_slice)
    }

    /// The public half.
    pub fn encapsulation_key(&self) -> &EncapsulationKey<K> {
        &self.public
    }

    /// The shared secret that `ciphertext` carries.
    ///
    /// An altered ciphertext is no error: it gives a different secret, which nobody without this key
    /// can compute (implicit rejection).
    pub fn decapsulate(&self, ciphertext: &K::Ciphertext) -> Secret<32> {
        scope_of(K::Core::STACK.prepared, || {
            K::Core::decaps(&self.private, &self.public.0, ciphertext.as_ref())
        })
    }

    /// [`decapsulate`](Self::decapsulate) for each ciphertext.
    #[cfg(feature = "alloc")]
    pub fn decapsulate_batch(&self, ciphertexts: &[&K::Ciphertext]) -> Vec<Secret<32>> {
        let (private, public) = (&*self.private, &*self.public.0);
        let items = Vec::from_iter(ciphertexts.iter().map(|c| (private, public, c.as_ref())));
        scope_of(K::Core::STACK.prepared_batch(), || {
            K::Core::decaps_prepared_batch(&items)
        })
    }
}

debug_by_name!(DecapsulationKey<K: Kem>);
