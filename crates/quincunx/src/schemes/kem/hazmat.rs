//! Encapsulation with the caller's randomness, for known-answer tests and for platforms without
//! `getrandom`.
//!
//! Whoever knows the coins knows the shared secret. They must be uniform, secret and used once. In
//! Streamlined NTRU Prime the time taken is a fingerprint of them: never derive them from what a peer
//! sends.

use super::internal::Core;
use super::{Encapsulation, EncapsulationKey, Kem};
use crate::Error;
use crate::kernel::wipe::scope_of;
#[cfg(feature = "alloc")]
use alloc::vec::Vec;

/// Checks the bytes of an encapsulation key, and encapsulates to it.
///
/// # Errors
///
/// Those of [`EncapsulationKey::from_bytes`].
#[inline(never)]
pub fn encapsulate<K: Kem>(
    encapsulation_key: &[u8],
    coins: &K::Coins,
) -> Result<Encapsulation<K>, Error> {
    let mut public = K::Core::BLANK_PUBLIC;
    K::Core::load_public(&mut public, encapsulation_key)?;
    scope_of(K::Core::STACK.prepared, || {
        Ok(Encapsulation::of(&public, coins))
    })
}

/// Encapsulates to a key object.
#[inline(never)]
pub fn encapsulate_prepared<K: Kem>(
    key: &EncapsulationKey<K>,
    coins: &K::Coins,
) -> Encapsulation<K> {
    scope_of(K::Core::STACK.prepared, || {
        Encapsulation::of(&*key.0, coins)
    })
}

/// [`encapsulate`] for each `(key, coins)`. A bad key fails alone.
#[cfg(feature = "alloc")]
#[inline(never)]
pub fn encapsulate_batch<K: Kem>(
    items: &[(&[u8], &K::Coins)],
) -> Vec<Result<Encapsulation<K>, Error>> {
    crate::kernel::wipe::around_errors(scope_of(K::Core::STACK.batch, || {
        K::Core::encaps_batch(items)
    }))
}

/// [`encapsulate_prepared`] for each `(key, coins)`.
#[cfg(feature = "alloc")]
#[inline(never)]
pub fn encapsulate_prepared_batch<K: Kem>(
    items: &[(&EncapsulationKey<K>, &K::Coins)],
) -> Vec<Encapsulation<K>> {
    let items: Vec<_> = items.iter().map(|&(key, coins)| (&*key.0, coins)).collect();
    scope_of(K::Core::STACK.prepared_batch(), || {
        K::Core::encaps_prepared_batch(&items)
    })
}
