//! HPKE on a short message.

use anyhow::{Result, ensure};

use crate::Timer;

const MESSAGE: [u8; 64] = [7; 64];

/// `seal` gives the encapsulated key and then the ciphertext, and `open` undoes it.
pub fn time(
    timer: &Timer,
    seal: impl Fn(&[u8]) -> Result<Vec<u8>> + Sync,
    open: impl Fn(&[u8]) -> Result<Vec<u8>> + Sync,
) -> Result<()> {
    let check = |_, opened: Result<Vec<u8>>| {
        ensure!(opened? == MESSAGE, "the message did not come back");
        Ok(())
    };
    timer.time(
        "seal",
        1,
        |_| seal(&MESSAGE),
        |i, sealed| check(i, open(&sealed?)),
    )?;
    let sealed = seal(&MESSAGE)?;
    timer.time("open", 1, |_| open(&sealed), check)
}
