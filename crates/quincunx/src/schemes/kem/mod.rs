//! Key encapsulation: what ML-KEM, X-Wing and NTRU Prime have in common.
//!
//! Each parameter set's module, such as `ml_kem_768`, has these types and functions under its own
//! path. Key objects keep their key expanded, so they pay when a key is used more than once:
//!
//! ```
//! use quincunx::ml_kem_768::{DecapsulationKey, EncapsulationKey};
//!
//! let dk = DecapsulationKey::generate()?;
//! let ek = EncapsulationKey::from_bytes(&dk.encapsulation_key().to_bytes())?;
//! let sent = ek.encapsulate()?;
//! assert_eq!(dk.decapsulate(&sent.ciphertext), sent.shared_secret);
//! # Ok::<(), quincunx::Error>(())
//! ```
//!
//! A function that draws randomness fails if the system gives none.
//!
//! The one-shot functions take the bytes of the scheme's spec, and check them as they work. Here they
//! are generic over the [`Kem`]:
//!
//! ```
//! use quincunx::{Error, Kem, ml_kem_768::MlKem768, x_wing::XWing};
//!
//! fn agrees<K: Kem>() -> Result<bool, Error> {
//!     let pair = K::generate()?;
//!     let sent = K::encapsulate(pair.encapsulation_key.as_ref())?;
//!     let secret = K::decapsulate(&pair.decapsulation_key, sent.ciphertext.as_ref())?;
//!     Ok(secret == sent.shared_secret)
//! }
//!
//! assert!(agrees::<MlKem768>()? && agrees::<XWing>()?);
//! # Ok::<(), Error>(())
//! ```

#[macro_use]
mod aliases;
pub mod hazmat;
pub(crate) mod internal;
mod keys;

pub use keys::{DecapsulationKey, EncapsulationKey};

use super::{Blank, ByteArray};
use crate::kernel::wipe::scope_of;
use crate::{Algorithm, Error, Secret};
#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::ops::Deref;
use internal::{Core, Sealed};

/// The bytes in a shared secret, for every KEM.
pub const SHARED_SECRET_LEN: usize = 32;

/// A parameter set of a key-encapsulation mechanism. No other crate can implement it.
// Its functions are never inlined, so that other crates use the copies that the library has compiled.
pub trait Kem: Sealed {
    /// Its name at run time.
    const ALGORITHM: Algorithm;
    /// The bytes in an encapsulation key.
    const ENCAPSULATION_KEY_LEN: usize = Self::Core::SIZES.encapsulation_key;
    /// The bytes in a decapsulation key.
    const DECAPSULATION_KEY_LEN: usize = Self::Core::SIZES.decapsulation_key;
    /// The bytes in a ciphertext.
    const CIPHERTEXT_LEN: usize = Self::Core::SIZES.ciphertext;
    /// The bytes in a seed.
    const SEED_LEN: usize = Self::Core::SIZES.seed;
    /// Whether an item of a batch takes less time than a single call, as it does in ML-KEM and X-Wing.
    const HAS_FAST_BATCHES: bool = Self::Core::HAS_FAST_BATCHES;

    /// What a key is made from.
    type Seed: ByteArray;
    /// The randomness of one encapsulation; see [`hazmat`].
    type Coins: ByteArray;
    /// A ciphertext. Any bytes of its length are one.
    type Ciphertext: ByteArray;
    /// An encoded public key.
    type EncapsulationKeyBytes: ByteArray;
    /// An encoded private key, which is a [`Secret`].
    type DecapsulationKeyBytes: Blank + Deref<Target = [u8]>;

    /// Makes a fresh pair of keys, as bytes.
    #[cfg(feature = "getrandom")]
    #[inline(never)]
    fn generate() -> Result<KeyPair<Self>, Error> {
        scope_of(Self::Core::STACK.generation, || {
            Ok(KeyPair::of(&super::arrays::random()?))
        })
    }

    /// The keys of [`DecapsulationKey::from_seed`], as bytes.
    #[inline(never)]
    fn generate_from_seed(seed: &Self::Seed) -> KeyPair<Self> {
        scope_of(Self::Core::STACK.generation, || KeyPair::of(seed))
    }

    /// Checks the bytes of an encapsulation key, and encapsulates to it.
    ///
    /// # Errors
    ///
    /// Those of [`EncapsulationKey::from_bytes`] and [`EncapsulationKey::encapsulate`].
    #[cfg(feature = "getrandom")]
    #[inline(never)]
    fn encapsulate(encapsulation_key: &[u8]) -> Result<Encapsulation<Self>, Error> {
        let mut public = Self::Core::BLANK_PUBLIC;
        Self::Core::load_public(&mut public, encapsulation_key)?;
        Encapsulation::fresh(&public)
    }

    /// Checks the bytes of a decapsulation key, and decapsulates with it. An altered ciphertext is no
    /// error; see [`DecapsulationKey::decapsulate`].
    ///
    /// # Errors
    ///
    /// Those of [`DecapsulationKey::from_bytes`], or a ciphertext of the wrong length.
    #[inline(never)]
    fn decapsulate(decapsulation_key: &[u8], ciphertext: &[u8]) -> Result<Secret<32>, Error> {
        scope_of(Self::Core::STACK.one_shot, || {
            Self::Core::decaps_bytes(decapsulation_key, ciphertext)
        })
    }

    /// [`generate`](Self::generate), `count` times.
    ///
    /// # Errors
    ///
    /// If `count` is over 2^16, or the system gives no randomness.
    #[cfg(all(feature = "alloc", feature = "getrandom"))]
    #[inline(never)]
    fn generate_batch(count: usize) -> Result<Vec<KeyPair<Self>>, Error> {
        Error::check_limit("number of keys in a batch", count, 1 << 16)?;
        super::arrays::with_random(count, Self::generate_batch_from_seeds)
    }

    /// [`generate_from_seed`](Self::generate_from_seed) for each seed.
    #[cfg(feature = "alloc")]
    #[inline(never)]
    fn generate_batch_from_seeds(seeds: &[Self::Seed]) -> Vec<KeyPair<Self>> {
        scope_of(Self::Core::STACK.batch, || Self::Core::key_gen_batch(seeds))
    }

    /// [`encapsulate`](Self::encapsulate) for each key. A bad key fails alone.
    ///
    /// ```
    /// use quincunx::ml_kem_768 as ml_kem;
    ///
    /// let pairs = ml_kem::generate_batch(2)?;
    /// let results = ml_kem::encapsulate_batch(&[&pairs[0].encapsulation_key, b"too short"]);
    /// assert!(results[0].is_ok() && results[1].is_err());
    /// # Ok::<(), quincunx::Error>(())
    /// ```
    #[cfg(all(feature = "alloc", feature = "getrandom"))]
    #[inline(never)]
    fn encapsulate_batch(encapsulation_keys: &[&[u8]]) -> Vec<Result<Encapsulation<Self>, Error>> {
        let count = encapsulation_keys.len();
        super::arrays::with_random(count, |coins| {
            let items: Vec<_> = encapsulation_keys.iter().copied().zip(coins).collect();
            hazmat::encapsulate_batch(&items)
        })
        .unwrap_or_else(|error| alloc::vec![Err(error); count])
    }

    /// [`decapsulate`](Self::decapsulate) for each `(key, ciphertext)`. A bad item fails alone.
    #[cfg(feature = "alloc")]
    #[inline(never)]
    fn decapsulate_batch(items: &[(&[u8], &[u8])]) -> Vec<Result<Secret<32>, Error>> {
        crate::kernel::wipe::around_errors(scope_of(Self::Core::STACK.batch, || {
            Self::Core::decaps_batch::<Self>(items)
        }))
    }
}

/// Both keys, as the bytes that the one-shot functions take.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct KeyPair<K: Kem> {
    /// The public key.
    pub encapsulation_key: K::EncapsulationKeyBytes,
    /// The private key.
    pub decapsulation_key: K::DecapsulationKeyBytes,
}

impl<K: Kem> KeyPair<K> {
    pub(super) const BLANK: Self = Self {
        encapsulation_key: Blank::BLANK,
        decapsulation_key: Blank::BLANK,
    };

    pub(super) fn buffers(&mut self) -> (&mut [u8], &mut [u8]) {
        let dk = self.decapsulation_key.bytes_mut();
        (self.encapsulation_key.as_mut(), dk)
    }

    #[inline(always)]
    fn of(seed: &K::Seed) -> Self {
        let mut pair = Self::BLANK;
        let (ek, dk) = pair.buffers();
        K::Core::key_gen(ek, dk, seed.as_ref());
        pair
    }
}

/// The result of encapsulating.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Encapsulation<K: Kem> {
    /// What to send to the holder of the private key.
    pub ciphertext: K::Ciphertext,
    /// What both sides then know.
    pub shared_secret: Secret<SHARED_SECRET_LEN>,
}

impl<K: Kem> Encapsulation<K> {
    #[cfg(feature = "getrandom")]
    #[inline(always)]
    fn fresh(public: &internal::Public<K>) -> Result<Self, Error> {
        scope_of(K::Core::STACK.prepared, || {
            Ok(Self::of(public, &super::arrays::random()?))
        })
    }

    #[inline(always)]
    pub(super) fn of(public: &internal::Public<K>, coins: &K::Coins) -> Self {
        let mut ciphertext = K::Ciphertext::ZERO;
        let shared_secret = K::Core::encaps(public, ciphertext.as_mut(), coins.as_ref());
        Self {
            ciphertext,
            shared_secret,
        }
    }
}
