//! Signing with the caller's randomness, for known-answer tests and for platforms without `getrandom`.
//!
//! The coins must be fresh, secret and uniformly random. They are ML-DSA's `rnd`. In Falcon and GPV the
//! salt follows from them: if they repeat on one message, a hardware fault or a change of release gives
//! two signatures on one hashed point, and those reveal the key.

use super::internal::{Coins, Core};
use super::{SignatureScheme, SigningKey};
use crate::Error;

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
