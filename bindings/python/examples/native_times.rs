//! The Rust side of `benchmark.py`. For each line `OPERATION COUNT`, it prints nanoseconds per call.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use quincunx::ml_dsa_65::{SigningKey, VerifyingKey};
use quincunx::ml_kem_768::{DecapsulationKey, EncapsulationKey};

fn time<T>(
    count: u32,
    call: impl Fn() -> Result<T, quincunx::Error>,
) -> Result<f64, quincunx::Error> {
    let start = Instant::now();
    for _ in 0..count {
        if let Err(error) = black_box(&call()) {
            return Err(error.clone());
        }
    }
    Ok(start.elapsed().as_nanos() as f64 / f64::from(count))
}

fn main() -> Result<(), Box<dyn Error>> {
    // The script's seeds and message, so that deterministic signing makes as many attempts.
    let (dk, sk, message) = (
        DecapsulationKey::from_seed(&[0; 64]),
        SigningKey::from_seed(&[0; 32]),
        [0; 32],
    );
    let (ek, vk) = (dk.encapsulation_key(), sk.verifying_key());
    let (ek_bytes, vk_bytes) = (ek.to_bytes(), vk.to_bytes());
    let ciphertext = ek.encapsulate()?.ciphertext;
    let signature = sk.sign_deterministic(&message, b"")?;

    for line in std::io::stdin().lines() {
        let line = line?;
        let (operation, count) = line.rsplit_once(' ').ok_or("expected OPERATION COUNT")?;
        let count = count.parse()?;
        let nanoseconds = match operation {
            "ML-KEM-768 generate" => time(count, DecapsulationKey::generate),
            "ML-KEM-768 encapsulate" => time(count, || ek.encapsulate()),
            "ML-KEM-768 load and encapsulate" => time(count, || {
                EncapsulationKey::from_bytes(&ek_bytes)?.encapsulate()
            }),
            "ML-KEM-768 decapsulate" => time(count, || Ok(dk.decapsulate(&ciphertext))),
            "ML-DSA-65 generate" => time(count, SigningKey::generate),
            "ML-DSA-65 sign deterministically" => {
                time(count, || sk.sign_deterministic(&message, b""))
            }
            "ML-DSA-65 verify" => time(count, || vk.verify(&message, b"", &signature)),
            "ML-DSA-65 load and verify" => time(count, || {
                VerifyingKey::from_bytes(&vk_bytes)?.verify(&message, b"", &signature)
            }),
            _ => return Err(format!("unknown operation: {operation}").into()),
        };
        println!("{}", nanoseconds?);
    }
    Ok(())
}
