//! aws-lc-rs's X25519. It is here so that the handshake's figures need one build of that peer.

use anyhow::Result;
use aws_lc_rs::agreement::{PrivateKey, UnparsedPublicKey, X25519, agree};
use aws_lc_rs::error::Unspecified;
use quincunx_timing::{Suite, x25519};

pub const SUITE: Suite = Suite {
    name: "x25519",
    run: |timer| x25519::time(timer, generate, shared_secret),
};

fn generate() -> Result<(PrivateKey, [u8; 32])> {
    let private = PrivateKey::generate(&X25519)?;
    let public = private.compute_public_key()?.as_ref().try_into()?;
    Ok((private, public))
}

fn shared_secret(private: &PrivateKey, public: &[u8; 32]) -> Result<[u8; 32]> {
    let public = UnparsedPublicKey::new(&X25519, public);
    let copy = |secret: &[u8]| Ok(secret.try_into()?);
    Ok(agree(private, public, Unspecified, copy)?)
}
