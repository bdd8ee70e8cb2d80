//! `gpv-1024`: Gentry, Peikert and Vaikuntanathan's signatures, on a gadget trapdoor.
//!
//! **This is no standard, and its parameters have had no outside review.** `docs/formats.md`
//! specifies it.
//!
//! ```
//! # #[cfg(feature = "getrandom")] {
//! use quincunx::gpv_1024::{SigningKey, VerifyingKey};
//!
//! let key = SigningKey::generate()?;
//! let signature = key.sign(b"message", b"context")?;
//!
//! let received = VerifyingKey::from_bytes(&key.verifying_key().to_bytes())?;
//! received.verify(b"message", b"context", &signature)?;
//! # }
//! # Ok::<(), quincunx::Error>(())
//! ```

mod keys;
mod rice;
mod sign;
#[cfg(test)]
mod tests;
mod verify;

pub use keys::{SigningKey, VerifyingKey};
pub use sign::Signer;
pub use verify::Verifier;

use crate::Error;
use crate::hash::Sponge;
use crate::kernel::wipe::scope;
use crate::trapdoor_set::{A_SEED_LEN, Public, Set};
use alloc::vec::Vec;

const N: usize = 1024;
const K: usize = 5;
const Q_BITS: usize = 20;
const NORM_BOUND: u64 = 428_400;
/// The coefficients that a signature holds: those of x_1 to x_(k+1).
const TAIL_LEN: usize = (K + 1) * N;
/// The width of a stored coefficient of T.
const T_BITS: usize = 4;
const SALT_LEN: usize = 40;

static SET: Set<Q_BITS> = Set {
    name: "quincunx gpv-1024",
    n: N,
    q: 1_038_337,
    base: 16,
    k: K,
    eta: 4,
    sigma: 4600.0,
    norm_bound: NORM_BOUND,
    ring: crate::once::Once::new(),
};

/// The bytes in a seed.
pub const SEED_LEN: usize = 32;
/// The bytes in an expanded signing key.
pub const SIGNING_KEY_LEN: usize = A_SEED_LEN + 2 * K * N * T_BITS / 8;
/// The bytes in a verifying key.
pub const VERIFYING_KEY_LEN: usize = Public::<Q_BITS>::encoded_len(N, K);
/// No valid signature is longer. Most have about 11,040 bytes.
pub const MAX_SIGNATURE_LEN: usize = SALT_LEN + rice::MAX_LEN;

/// A signature. Its length varies.
pub type Signature = Vec<u8>;

declare_key_pair!(verifying_key: VERIFYING_KEY_LEN, signing_key: SIGNING_KEY_LEN);

/// The stack that the moved copies of a [`KeyPair`] take.
const KEY_PAIR_STACK: usize = 2 * size_of::<KeyPair>() + 2048;

fn key_pair(key: &SigningKey) -> KeyPair {
    KeyPair {
        verifying_key: key.verifying_key().to_bytes(),
        signing_key: key.to_bytes(),
    }
}

/// Makes a fresh pair of keys, as bytes.
///
/// # Errors
///
/// If the system gives no randomness.
#[cfg(feature = "getrandom")]
pub fn generate() -> Result<KeyPair, Error> {
    scope::<KEY_PAIR_STACK, _>(|| Ok(key_pair(&SigningKey::generate()?)))
}

/// The keys of [`SigningKey::from_seed`], as bytes.
pub fn generate_from_seed(seed: &[u8; SEED_LEN]) -> KeyPair {
    scope::<KEY_PAIR_STACK, _>(|| key_pair(&SigningKey::from_seed(seed)))
}

/// Signs under a fresh salt.
///
/// # Errors
///
/// Those of [`SigningKey::from_bytes`] and [`SigningKey::sign`].
#[cfg(feature = "getrandom")]
pub fn sign(signing_key: &[u8], message: &[u8], context: &[u8]) -> Result<Signature, Error> {
    SigningKey::from_bytes(signing_key)?.sign(message, context)
}

/// `Ok` if the signature is valid.
///
/// # Errors
///
/// Those of [`VerifyingKey::from_bytes`] and [`VerifyingKey::verify`].
pub fn verify(
    verifying_key: &[u8],
    message: &[u8],
    context: &[u8],
    signature: &[u8],
) -> Result<(), Error> {
    VerifyingKey::from_bytes(verifying_key)?.verify(message, context, signature)
}

/// Signing with the caller's randomness.
///
/// The salt follows from `coins`, which must be fresh and uniformly random. If they repeat on one
/// message, a single hardware fault reveals part of the key.
pub mod hazmat {
    use super::{Error, Signature, Signer, SigningKey};

    /// Signs with an encoded key.
    ///
    /// # Errors
    ///
    /// If the key is malformed, or the context is over 255 bytes.
    pub fn sign(
        signing_key: &[u8],
        message: &[u8],
        context: &[u8],
        coins: &[u8; 32],
    ) -> Result<Signature, Error> {
        sign_prepared(
            &SigningKey::from_bytes(signing_key)?,
            message,
            context,
            coins,
        )
    }

    /// Signs with a prepared key.
    ///
    /// # Errors
    ///
    /// If the context is over 255 bytes.
    pub fn sign_prepared(
        key: &SigningKey,
        message: &[u8],
        context: &[u8],
        coins: &[u8; 32],
    ) -> Result<Signature, Error> {
        Signer::from_coins(key, context, coins)?.finish_with(message)
    }
}

/// The hash that gives u, when it has taken in all but the message.
fn start_target(
    key: &VerifyingKey,
    salt: &[u8; SALT_LEN],
    context: &[u8],
) -> Result<Sponge, Error> {
    Error::check_limit("context's length in bytes", context.len(), 255)?;
    let fields = [&key.0.digest[..], salt, &[context.len() as u8], context];
    Ok(SET.hash("target", &fields))
}

write_by_update!(Signer<'_>, Verifier<'_>);
debug_by_name!(SigningKey, Signer<'_>, Verifier<'_>);
debug_public_key!(VerifyingKey, "gpv-1024");
