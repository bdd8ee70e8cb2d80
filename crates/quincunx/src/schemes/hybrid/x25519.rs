//! The kernel's X25519, with what becomes public marked. Callers provide the `wipe::scope`.

use crate::Secret;
use crate::kernel::ct::declassify;
use crate::kernel::x25519 as kernel;
pub use crate::kernel::x25519::{Bytes, LEN, STACK};

/// X25519(k, 9).
pub fn public_key(k: &Bytes) -> Bytes {
    published(kernel::public_key(k))
}

/// X25519(k, u). It is zero if `u` has small order.
pub fn shared_secret(k: &Bytes, u: &Bytes) -> Secret<LEN> {
    Secret(kernel::shared_secret(k, u))
}

/// Both of those.
pub fn public_key_and_secret(k: &Bytes, u: &Bytes) -> (Bytes, Secret<LEN>) {
    let [point, secret] = kernel::public_key_and_secret(k, u);
    (published(point), Secret(secret))
}

/// [`public_key`] for each of a group of scalars.
#[cfg(feature = "alloc")]
pub fn public_keys(ks: &[Bytes]) -> [Bytes; kernel::GROUP] {
    published(kernel::public_keys(ks))
}

fn published<T>(mut points: T) -> T {
    declassify(&mut points); // public keys
    points
}
