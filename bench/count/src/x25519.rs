//! X25519's two products, each with its wiping.

use anyhow::Result;
use quincunx::internals::kernel::{wipe::scope, x25519};

use crate::inputs::{KEYS, bytes};
use crate::meter::{operation, result};

pub fn run() -> Result<()> {
    for i in 0..KEYS {
        let (k, u) = (bytes(i), bytes(KEYS + i));
        let point = operation("keygen", || {
            scope::<{ x25519::STACK }, _>(|| x25519::public_key(&k))
        });
        let secret = operation("agree", || {
            scope::<{ x25519::STACK }, _>(|| x25519::shared_secret(&k, &u))
        });
        result(&format!("key-{i}"), (&point[..], &secret[..]));
    }
    Ok(())
}
