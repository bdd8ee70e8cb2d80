//! The inputs and the checks for timing any X25519.

use anyhow::{Result, ensure};

use super::Timer;
use super::inputs::PER_LOADED_KEY;

/// Times `generate`, which draws a private key and computes its public key, and `agree`.
pub fn time<K: Sync>(
    timer: &Timer,
    generate: impl Fn() -> Result<(K, [u8; 32])> + Sync,
    agree: impl Fn(&K, &[u8; 32]) -> Result<[u8; 32]> + Sync,
) -> Result<()> {
    let (private, public) = generate()?;
    let check = |theirs: &K, secret: [u8; 32]| {
        ensure!(secret != [0; 32], "the secret is zero");
        ensure!(secret == agree(theirs, &public)?, "the two sides disagree");
        Ok(())
    };
    let keygen = |_| generate();
    timer.time("keygen", 1, keygen, |_, keys| {
        let (theirs, received) = keys?;
        ensure!(received != public, "a key was repeated");
        check(&theirs, agree(&private, &received)?)
    })?;

    let others = (0..PER_LOADED_KEY).map(|_| generate());
    let others: Vec<_> = others.collect::<Result<_>>()?;
    let other = |number: usize| &others[number % PER_LOADED_KEY];
    let agreement = |number: usize| agree(&private, &other(number).1);
    timer.time("agree", 1, agreement, |number, secret| {
        check(&other(number).0, secret?)
    })
}
