//! X25519's two products, each with the wipe of its stack.

use anyhow::Result;
use quincunx::internals::kernel::wipe::{scope, wipe};
use quincunx::internals::kernel::x25519::{STACK, public_key, shared_secret};
use quincunx_timing::{Suite, x25519};

pub const SUITE: Suite = Suite {
    name: "x25519",
    run: |timer| x25519::time(timer, generate, agree),
};

/// It wipes itself, as the peers' keys do.
struct PrivateKey([u8; 32]);

impl Drop for PrivateKey {
    fn drop(&mut self) {
        wipe(&mut self.0);
    }
}

fn generate() -> Result<(PrivateKey, [u8; 32])> {
    let mut private = PrivateKey([0; 32]);
    getrandom::fill(&mut private.0)?;
    let public = scope::<STACK, _>(|| public_key(&private.0));
    Ok((private, public))
}

fn agree(private: &PrivateKey, public: &[u8; 32]) -> Result<[u8; 32]> {
    Ok(scope::<STACK, _>(|| shared_secret(&private.0, public)))
}
