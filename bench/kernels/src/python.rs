//! The calls of `bindings/python/examples/benchmark.py`, made from Rust.

use anyhow::{Result, ensure};
use quincunx::Error;
use quincunx::ml_dsa_65::{SigningKey, VerifyingKey};
use quincunx::ml_kem_768::{DecapsulationKey, Encapsulation, EncapsulationKey};
use quincunx_timing::signature::REJECTION_LAP;
use quincunx_timing::{Suite, Timer};

pub const ML_KEM: Suite = Suite {
    name: "python-ml-kem-768",
    run: ml_kem,
};

pub const ML_DSA: Suite = Suite {
    name: "python-ml-dsa-65",
    run: ml_dsa,
};

const MESSAGE: &[u8] = &[0; 32];

fn ml_kem(timer: &Timer) -> Result<()> {
    let opens = |dk: &DecapsulationKey, sent: Encapsulation| {
        let received = dk.decapsulate(&sent.ciphertext);
        ensure!(received == sent.shared_secret, "the two sides disagree");
        Ok(())
    };
    let generate = |_| DecapsulationKey::generate();
    timer.time("generate", 1, generate, |_, dk| {
        let dk = dk?;
        opens(&dk, dk.encapsulation_key().encapsulate()?)
    })?;

    let dk = DecapsulationKey::from_seed(&[0; 64]);
    let ek = dk.encapsulation_key();
    let (bytes, sent) = (ek.to_bytes(), ek.encapsulate()?);
    let check = |_, sent: Result<Encapsulation, Error>| opens(&dk, sent?);
    timer.time("encapsulate", 1, |_| ek.encapsulate(), check)?;
    let from_bytes = |_| EncapsulationKey::from_bytes(&bytes)?.encapsulate();
    timer.time("load-and-encapsulate", 1, from_bytes, check)?;
    let decapsulate = |_| dk.decapsulate(&sent.ciphertext);
    timer.time("decapsulate", 1, decapsulate, |_, received| {
        ensure!(received == sent.shared_secret, "the two sides disagree");
        Ok(())
    })
}

fn ml_dsa(timer: &Timer) -> Result<()> {
    let generate = |_| SigningKey::generate();
    timer.time("generate", 1, generate, |_, sk| {
        let sk = sk?;
        let signature = sk.sign(MESSAGE, b"")?;
        Ok(sk.verifying_key().verify(MESSAGE, b"", &signature)?)
    })?;

    let sk = SigningKey::from_seed(&[0; 32]);
    let vk = sk.verifying_key();
    let (bytes, signature) = (vk.to_bytes(), sk.sign(MESSAGE, b"")?);
    let sign = |_| sk.sign(MESSAGE, b"");
    timer.time_in_laps_of(REJECTION_LAP, "sign", 1, sign, |_, signature| {
        Ok(vk.verify(MESSAGE, b"", &signature?)?)
    })?;
    let check = |_, verdict: Result<(), Error>| Ok(verdict?);
    timer.time("verify", 1, |_| vk.verify(MESSAGE, b"", &signature), check)?;
    let from_bytes = |_| VerifyingKey::from_bytes(&bytes)?.verify(MESSAGE, b"", &signature);
    timer.time("load-and-verify", 1, from_bytes, check)
}
