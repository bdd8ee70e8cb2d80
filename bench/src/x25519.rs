//! x25519-dalek, and X25519MLKEM768 from graviola's parts. aws-lc-rs's are in `tls/`.

use anyhow::Result;
use quincunx_timing::{Suite, Timer, x25519};
use x25519_dalek::{PublicKey, StaticSecret};

use crate::Entry;

pub const ENTRIES: &[Entry] = &[
    Entry {
        peer: "x25519-dalek",
        runs_here: || true,
        suites: &[Suite {
            name: "x25519",
            run: dalek,
        }],
    },
    #[cfg(target_arch = "x86_64")]
    Entry {
        suites: &[Suite {
            name: "tls-x25519mlkem768",
            run: |timer| timer.time("exchange", 1, |_| hybrid::exchange(), hybrid::check),
        }],
        ..crate::ml_kem::graviola::ENTRY
    },
];

fn dalek(timer: &Timer) -> Result<()> {
    let generate = || {
        let private = StaticSecret::random();
        let public = PublicKey::from(&private).to_bytes();
        Ok((private, public))
    };
    x25519::time(timer, generate, |private, public| {
        Ok(private.diffie_hellman(&(*public).into()).to_bytes())
    })
}

#[cfg(target_arch = "x86_64")]
mod hybrid {
    use anyhow::{Result, ensure};
    use graviola::key_agreement::mlkem768::{self, DecapKey, EncapKey};
    use graviola::key_agreement::x25519::{self, PrivateKey, PublicKey};

    type Secret = (mlkem768::SharedSecret, x25519::SharedSecret);

    /// The offer, the reply and the finish. Each side reads the other's share from its bytes.
    pub fn exchange() -> Result<[Secret; 2]> {
        let (dk, client) = (DecapKey::generate()?, PrivateKey::new_random()?);
        let ek = dk.encapsulation_key().as_bytes();
        let offered = client.public_key().as_bytes();

        let (sent, ciphertext) = EncapKey::from_bytes(&ek)?.encaps()?;
        let ciphertext = <[u8; 1088]>::try_from(&ciphertext.as_ref()[..])?;
        let server = PrivateKey::new_random()?;
        let replied = server.public_key().as_bytes();
        let at_server = server.diffie_hellman(&PublicKey::from_array(&offered))?;

        let received = dk.decaps(&ciphertext.into());
        let at_client = client.diffie_hellman(&PublicKey::from_array(&replied))?;
        Ok([(sent, at_server), (received, at_client)])
    }

    pub fn check(_: usize, secrets: Result<[Secret; 2]>) -> Result<()> {
        let [server, client] = secrets?.map(|(a, b)| [&a.as_ref()[..], &b.0].concat());
        ensure!(server == client, "the two sides disagree");
        Ok(())
    }
}
