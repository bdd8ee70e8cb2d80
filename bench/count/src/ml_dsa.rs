//! ML-DSA-65's operations, as `quincunx speed` calls them.

use anyhow::{Result, ensure};
use quincunx::ml_dsa_65::{self as dsa, hazmat};

use crate::inputs::{KEYS, bytes};
use crate::meter::{operation, result};

pub const CONTEXT: &[u8] = b"";

/// Key `i`'s share of so many messages.
pub fn messages(i: usize, signatures: usize) -> impl Iterator<Item = [u8; 32]> {
    (i..signatures).step_by(KEYS).map(|n| bytes(2 * KEYS + n))
}

pub fn run(signatures: usize) -> Result<()> {
    for i in 0..KEYS {
        let (seed, coins) = (bytes(i), bytes(KEYS + i));
        let keys = operation("keygen", || dsa::generate_from_seed(&seed));
        let (pk, sk) = (&keys.verifying_key, &keys.signing_key[..]);
        let prepared = dsa::SigningKey::from_bytes(sk)?;
        let verifier = prepared.verifying_key();
        for (n, m) in messages(i, signatures).enumerate() {
            let signature = operation("sign", || hazmat::sign(sk, &m, CONTEXT, &coins))?;
            let again = operation("sign-prepared", || {
                hazmat::sign_prepared(&prepared, &m, CONTEXT, &coins)
            })?;
            ensure!(again == signature, "the prepared key signs differently");
            if n == 0 {
                operation("verify", || dsa::verify(pk, &m, CONTEXT, &signature))?;
                operation("verify-prepared", || {
                    verifier.verify(&m, CONTEXT, &signature)
                })?;
            }
            result(&format!("key-{i}-message-{n}"), (pk, sk, signature));
        }
    }
    Ok(())
}
