//! The `hpke` crate, with its own KEMs.

use anyhow::Result;
use hpke::aead::AesGcm256;
use hpke::kdf::HkdfSha256;
use hpke::kem::{MlKem768, XWing};
use hpke::{Deserializable, Kem, OpModeR, OpModeS, Serializable};
use quincunx_timing::{Suite, Timer};

use crate::Entry;

pub const ENTRIES: &[Entry] = &[Entry {
    peer: "hpke",
    runs_here: || true,
    suites: &[
        Suite {
            name: "hpke-ml-kem-768",
            run: run::<MlKem768>,
        },
        Suite {
            name: "hpke-x-wing",
            run: run::<XWing>,
        },
    ],
}];

fn run<K: Kem<PublicKey: Sync, PrivateKey: Sync>>(timer: &Timer) -> Result<()> {
    let (private, public) = K::gen_keypair();
    let seal = |message: &[u8]| {
        let (enc, ciphertext) = hpke::single_shot_seal::<AesGcm256, HkdfSha256, K>(
            &OpModeS::Base,
            &public,
            b"",
            message,
            b"",
        )?;
        Ok([&enc.to_bytes()[..], &ciphertext].concat())
    };
    quincunx_timing::hpke::time(timer, seal, |sealed| {
        let (enc, ciphertext) = sealed.split_at(K::EncappedKey::size());
        let enc = K::EncappedKey::from_bytes(enc)?;
        Ok(hpke::single_shot_open::<AesGcm256, HkdfSha256, K>(
            &OpModeR::Base,
            &private,
            &enc,
            b"",
            ciphertext,
            b"",
        )?)
    })
}
