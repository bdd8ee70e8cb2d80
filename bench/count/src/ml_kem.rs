//! ML-KEM-768's operations, as `quincunx speed` calls them.

use anyhow::{Result, ensure};
use quincunx::ml_kem_768::{self as kem, hazmat};

use crate::inputs::{KEYS, bytes};
use crate::meter::{operation, result};

pub fn run() -> Result<()> {
    for i in 0..KEYS {
        let (seed, coins) = (bytes(i), bytes(KEYS + i));
        let keys = operation("keygen", || kem::generate_from_seed(&seed));
        let (ek, dk) = (&keys.encapsulation_key, &keys.decapsulation_key[..]);
        let sent = operation("encap", || hazmat::encapsulate(ek, &coins))?;
        let received = operation("decap", || kem::decapsulate(dk, &sent.ciphertext))?;
        result(&format!("key-{i}"), (dk, sent.ciphertext, &received[..]));

        let ek = kem::EncapsulationKey::from_bytes(ek)?;
        let dk = kem::DecapsulationKey::from_bytes(dk)?;
        let again = operation("encap-prepared", || {
            hazmat::encapsulate_prepared(&ek, &coins)
        });
        let opened = operation("decap-prepared", || dk.decapsulate(&again.ciphertext));
        for secret in [sent.shared_secret, again.shared_secret, opened] {
            ensure!(secret[..] == received[..], "the shared secrets differ");
        }
    }
    Ok(())
}
