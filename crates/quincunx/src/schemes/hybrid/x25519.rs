//! X25519 (RFC 7748), from x25519-dalek. Callers provide the `wipe::scope`.

use x25519_dalek::{PublicKey, StaticSecret};

use crate::Secret;
use crate::kernel::ct::declassify;

/// The bytes in a scalar, and in a point.
pub const LEN: usize = 32;

/// X25519(k, 9), from a table of the base point's multiples.
pub fn public_key(k: &[u8; LEN]) -> [u8; LEN] {
    let mut point = PublicKey::from(&StaticSecret::from(*k)).to_bytes();
    declassify(&mut point); // it is sent
    point
}

/// X25519(k, u). It is zero if `u` has small order.
pub fn shared_secret(k: &[u8; LEN], u: &[u8; LEN]) -> Secret<LEN> {
    Secret(x25519_dalek::x25519(*k, *u))
}
