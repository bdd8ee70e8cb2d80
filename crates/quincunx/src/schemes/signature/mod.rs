//! Signatures: what ML-DSA, Falcon and GPV have in common.
//!
//! Each parameter set's module, such as `ml_dsa_65`, has these types and functions under its own
//! path. A *context* of up to 255 bytes says what a signature is for, and may be empty. A signature
//! verifies only with the context that it was made with. Falcon takes only the empty one. Any other
//! context is an error. So is a system that gives no randomness, for a function that draws it.
//!
//! Key objects keep their key expanded, so they pay when a key is used more than once:
//!
//! ```
//! use quincunx::ml_dsa_65::{SigningKey, VerifyingKey};
//!
//! let sk = SigningKey::generate()?;
//! let signature = sk.sign(b"message", b"context")?;
//! let vk = VerifyingKey::from_bytes(&sk.verifying_key().to_bytes())?;
//! vk.verify(b"message", b"context", &signature)?;
//! assert!(vk.verify(b"message", b"another context", &signature).is_err());
//! # Ok::<(), quincunx::Error>(())
//! ```
//!
//! The one-shot functions take the bytes of the scheme's spec, and check them as they work. Here they
//! are generic over the [`SignatureScheme`]:
//!
//! ```
//! use quincunx::{Error, SignatureScheme, falcon_512::Falcon512, ml_dsa_65::MlDsa65};
//!
//! fn round_trip<S: SignatureScheme>() -> Result<(), Error> {
//!     let pair = S::generate()?;
//!     let signature = S::sign(&pair.signing_key, b"message", b"")?;
//!     S::verify(pair.verifying_key.as_ref(), b"message", b"", signature.as_ref())
//! }
//!
//! round_trip::<MlDsa65>()?;
//! round_trip::<Falcon512>()?;
//! # Ok::<(), Error>(())
//! ```

#[macro_use]
mod aliases;
pub mod hazmat;
pub(crate) mod internal;
mod keys;
mod pieces;

pub use keys::{SigningKey, VerifyingKey};
pub use pieces::{Signer, Verifier};

use super::{Blank, ByteArray};
use crate::kernel::wipe::scope_of;
use crate::{Algorithm, Error};
#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::ops::Deref;
use internal::{Coins, Core, Output, Sealed};

/// The bytes in a seed, for every signature scheme.
pub const SEED_LEN: usize = 32;

/// A verifying key's bytes, a message, a context and a signature.
pub type ToVerify<'a> = (&'a [u8], &'a [u8], &'a [u8], &'a [u8]);

/// The two encodings of a Falcon signature. Anyone can turn either into the other.
///
/// A signature that fills the padded length is in both. A longer one, which other libraries may write,
/// has no padded form.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// As short as the signature allows.
    #[default]
    Compressed,
    /// Followed by zeros, to exactly 666 or 1280 bytes.
    Padded,
}

/// A parameter set of a signature scheme. No other crate can implement it.
// Its functions are never inlined, so that other crates use the copies that the library has compiled.
pub trait SignatureScheme: Sealed {
    /// Its name at run time.
    const ALGORITHM: Algorithm;
    /// The bytes in a verifying key.
    const VERIFYING_KEY_LEN: usize = Self::Core::SIZES.verifying_key;
    /// The bytes in a signing key.
    const SIGNING_KEY_LEN: usize = Self::Core::SIZES.signing_key;
    /// No valid signature is longer.
    const MAX_SIGNATURE_LEN: usize = Self::Core::SIZES.max_signature;
    /// Whether an item of a batch can take less time than a single call, as it does in ML-DSA.
    const HAS_FAST_BATCHES: bool = Self::Core::HAS_FAST_BATCHES;

    /// A signature: an array in ML-DSA, and a `Vec<u8>` where its length varies.
    type Signature: Output;
    /// An encoded public key.
    type VerifyingKeyBytes: ByteArray;
    /// An encoded private key, which is a [`Secret`](crate::Secret).
    type SigningKeyBytes: Blank + Deref<Target = [u8]>;

    /// Makes a fresh pair of keys, as bytes.
    #[cfg(feature = "getrandom")]
    #[inline(never)]
    fn generate() -> Result<KeyPair<Self>, Error> {
        scope_of(KeyPair::<Self>::STACK, || {
            KeyPair::of(&super::arrays::random()?)
        })
    }

    /// The keys of [`SigningKey::from_seed`], as bytes.
    #[inline(never)]
    fn generate_from_seed(seed: &[u8; SEED_LEN]) -> KeyPair<Self> {
        scope_of(KeyPair::<Self>::STACK, || {
            KeyPair::of(seed).unwrap_or_else(|_| crate::retries::fault())
        })
    }

    /// Checks the bytes of a signing key, and signs with it under fresh randomness.
    ///
    /// # Errors
    ///
    /// Those of [`SigningKey::from_bytes`] and [`SigningKey::sign`].
    #[cfg(feature = "getrandom")]
    fn sign(signing_key: &[u8], message: &[u8], context: &[u8]) -> Result<Self::Signature, Error> {
        Self::Core::sign_bytes::<Self>((signing_key, message, context, Coins::System))
    }

    /// Verifies with the bytes of a verifying key.
    ///
    /// # Errors
    ///
    /// Those of [`VerifyingKey::from_bytes`] and [`VerifyingKey::verify`].
    fn verify(
        verifying_key: &[u8],
        message: &[u8],
        context: &[u8],
        signature: &[u8],
    ) -> Result<(), Error> {
        Self::Core::verify_bytes((verifying_key, message, context, signature))
    }

    /// [`sign`](Self::sign) for each `(key, message, context)`. A bad item fails alone. In ML-DSA only
    /// `avx512` has lanes to spare for a second item.
    #[cfg(all(feature = "alloc", feature = "getrandom"))]
    #[inline(never)]
    fn sign_batch(items: &[(&[u8], &[u8], &[u8])]) -> Vec<Result<Self::Signature, Error>> {
        super::arrays::with_random(items.len(), |coins| {
            let with_coins = items
                .iter()
                .zip(coins)
                .map(|(item, coins)| (item.0, item.1, item.2, coins));
            hazmat::sign_batch::<Self>(&Vec::from_iter(with_coins))
        })
        .unwrap_or_else(|error| alloc::vec![Err(error); items.len()])
    }

    /// [`verify`](Self::verify) for each `(key, message, context, signature)`.
    ///
    /// ```
    /// use quincunx::ml_dsa_65 as ml_dsa;
    ///
    /// let pair = ml_dsa::generate()?;
    /// let (vk, signature) = (&pair.verifying_key, ml_dsa::sign(&pair.signing_key, b"yes", b"")?);
    /// let results = ml_dsa::verify_batch(&[(vk, b"yes", b"", &signature), (vk, b"no", b"", &signature)]);
    /// assert!(results[0].is_ok() && results[1].is_err());
    /// # Ok::<(), quincunx::Error>(())
    /// ```
    #[cfg(feature = "alloc")]
    #[must_use = "a signature is valid only if its result is `Ok`"]
    fn verify_batch(items: &[ToVerify<'_>]) -> Vec<Result<(), Error>> {
        Self::Core::verify_batch(items)
    }
}

/// Both keys, as the bytes that the one-shot functions take.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct KeyPair<S: SignatureScheme> {
    /// The public key.
    pub verifying_key: S::VerifyingKeyBytes,
    /// The private key.
    pub signing_key: S::SigningKeyBytes,
}

impl<S: SignatureScheme> KeyPair<S> {
    /// On its way out of a `Result`, the pair may be copied twice.
    const STACK: usize = S::Core::STACK.generation + 2 * size_of::<Self>();

    #[inline(always)]
    fn of(seed: &[u8; SEED_LEN]) -> Result<Self, Error> {
        let mut pair = Self {
            verifying_key: Blank::BLANK,
            signing_key: Blank::BLANK,
        };
        S::Core::key_gen(
            pair.verifying_key.as_mut(),
            pair.signing_key.bytes_mut(),
            seed,
        )?;
        Ok(pair)
    }
}
