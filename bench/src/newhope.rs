//! NewHope's yardstick: one X25519 agreement by aws-lc-rs, under each of NewHope's names.

use anyhow::{Result, ensure};
use aws_lc_rs::agreement::{PrivateKey, UnparsedPublicKey, X25519, agree};
use aws_lc_rs::error::Unspecified;
use quincunx_timing::{Suite, Timer};

use crate::Entry;

pub const ENTRIES: &[Entry] = &[Entry {
    peer: "aws-lc-rs",
    runs_here: || true,
    suites: &[
        Suite {
            name: "newhope",
            run,
        },
        Suite {
            name: "newhope-sha256",
            run,
        },
        Suite {
            name: "newhope-aes",
            run,
        },
    ],
}];

fn shared_secret(ours: &PrivateKey, theirs: &[u8]) -> Result<[u8; 32], Unspecified> {
    let theirs = UnparsedPublicKey::new(&X25519, theirs);
    agree(ours, theirs, Unspecified, |secret| Ok(secret.try_into()?))
}

fn run(timer: &Timer) -> Result<()> {
    let (server, client) = (
        PrivateKey::generate(&X25519)?,
        PrivateKey::generate(&X25519)?,
    );
    for (op, ours, theirs) in [("server", &server, &client), ("client", &client, &server)] {
        let expected = shared_secret(theirs, ours.compute_public_key()?.as_ref())?;
        let received = theirs.compute_public_key()?.as_ref().to_vec();
        timer.time(
            op,
            1,
            |_| shared_secret(ours, &received),
            |_, secret| {
                ensure!(secret? == expected, "the two sides disagree");
                Ok(())
            },
        )?;
    }
    Ok(())
}
