//! Signing with the caller's randomness, for known-answer tests and for platforms without `getrandom`.
//!
//! The coins must be fresh, secret and uniformly random. They are ML-DSA's `rnd`. In Falcon and GPV the
//! salt follows from them: if they repeat on one message, a hardware fault or a change of release gives
//! two signatures on one hashed point, and those reveal the key.

use super::internal::{Coins, Core};
use super::{SignatureScheme, SigningKey};
use crate::Error;
#[cfg(feature = "ml-dsa-pure")]
use crate::ml_dsa::{MlDsa, MuHasher};

/// A signing key's bytes, a message, a context and the coins.
pub type ToSign<'a> = (&'a [u8], &'a [u8], &'a [u8], &'a [u8; 32]);

/// Checks the bytes of a signing key, and signs with it.
///
/// # Errors
///
/// Those of [`SigningKey::from_bytes`], or a context that the scheme does not take.
pub fn sign<S: SignatureScheme>(
    signing_key: &[u8],
    message: &[u8],
    context: &[u8],
    coins: &[u8; 32],
) -> Result<S::Signature, Error> {
    S::Core::sign_bytes::<S>((signing_key, message, context, Coins::Given(coins)))
}

/// Signs with a key object.
///
/// # Errors
///
/// If the scheme does not take the context.
pub fn sign_prepared<S: SignatureScheme>(
    key: &SigningKey<S>,
    message: &[u8],
    context: &[u8],
    coins: &[u8; 32],
) -> Result<S::Signature, Error> {
    key.sign_whole(message, context, Coins::Given(coins))
}

/// [`sign`] for each item. A bad item fails alone.
#[cfg(feature = "alloc")]
#[inline(never)]
pub fn sign_batch<S: SignatureScheme>(
    items: &[ToSign<'_>],
) -> alloc::vec::Vec<Result<S::Signature, Error>> {
    crate::kernel::wipe::around_errors(S::Core::sign_batch::<S>(items))
}

/// Signs ML-DSA's message representative μ with a key object.
///
/// # Errors
///
/// Only [`Error::Fault`].
#[cfg(feature = "ml-dsa-pure")]
pub fn sign_mu<S: MlDsa>(
    key: &SigningKey<S>,
    mu: &[u8; 64],
    coins: &[u8; 32],
) -> Result<S::Signature, Error> {
    key.finish_mu(mu, Coins::Given(coins))
}

/// Computes μ from ML-DSA's formatted message M′ (FIPS 204, Algorithm 7), which the caller must start
/// with its domain and context.
#[cfg(feature = "ml-dsa-pure")]
pub fn internal_mu_hasher<S: MlDsa>(key: &super::VerifyingKey<S>) -> MuHasher {
    MuHasher::internal(S::Core::tr(&key.0).expect("an ML-DSA key"))
}
