//! aws-lc-rs, doing the work that `bench/src` times. Its results are checked against ours.

use anyhow::{Result, ensure};
use aws_lc_rs::agreement::{self, PrivateKey, X25519};
use aws_lc_rs::encoding::AsRawBytes;
use aws_lc_rs::kem::{DecapsulationKey, EncapsulationKey, ML_KEM_768};
use aws_lc_rs::signature::{
    KeyPair, ML_DSA_65, ML_DSA_65_SIGNING, ParsedPublicKey, PqdsaKeyPair, UnparsedPublicKey,
};
use quincunx::{ml_dsa_65, ml_kem_768};

use crate::inputs::{KEYS, bytes};
use crate::meter::{operation, result};
use crate::ml_dsa::{CONTEXT, messages};

/// It takes no coins. This counts one draw of them, once its generator is set up.
fn count_coins() -> Result<()> {
    let mut coins = [0; 32];
    aws_lc_rs::rand::fill(&mut coins)?;
    Ok(operation("coins", || aws_lc_rs::rand::fill(&mut coins))?)
}

pub fn ml_kem() -> Result<()> {
    let set = &ML_KEM_768;
    count_coins()?;
    // The first use also sets up its tables and its allocator.
    DecapsulationKey::generate(set)?
        .encapsulation_key()?
        .encapsulate()?;
    for _ in 0..KEYS {
        let (ek, dk) = operation("keygen", || {
            let dk = DecapsulationKey::generate(set)?;
            anyhow::Ok((dk.encapsulation_key()?.key_bytes()?, dk.key_bytes()?))
        })?;
        let (ek, dk): (&[u8], &[u8]) = (ek.as_ref(), dk.as_ref());
        let check = |ciphertext: &[u8], secrets: [&[u8]; 2]| {
            let ours = ml_kem_768::decapsulate(dk, ciphertext)?;
            ensure!(secrets == [&ours[..]; 2], "its shared secret is not ours");
            Ok(())
        };

        let (c, sent) = operation("encap", || {
            anyhow::Ok(EncapsulationKey::new(set, ek)?.encapsulate()?)
        })?;
        let received = operation("decap", || {
            anyhow::Ok(DecapsulationKey::new(set, dk)?.decapsulate(c.as_ref().into())?)
        })?;
        check(c.as_ref(), [sent.as_ref(), received.as_ref()])?;

        let (ek, dk) = (
            EncapsulationKey::new(set, ek)?,
            DecapsulationKey::new(set, dk)?,
        );
        let (c, sent) = operation("encap-prepared", || ek.encapsulate())?;
        let received = operation("decap-prepared", || dk.decapsulate(c.as_ref().into()))?;
        check(c.as_ref(), [sent.as_ref(), received.as_ref()])?;
    }
    Ok(())
}

fn sign(key: &PqdsaKeyPair, message: &[u8]) -> Result<Vec<u8>> {
    let mut signature = vec![0; key.algorithm().signature_len()];
    key.sign(message, &mut signature)?;
    Ok(signature)
}

pub fn ml_dsa(signatures: usize) -> Result<()> {
    let set = &ML_DSA_65_SIGNING;
    count_coins()?;
    // The first use also sets up its tables and its allocator.
    sign(&PqdsaKeyPair::generate(set)?, b"")?;
    for i in 0..KEYS {
        let seed = bytes(i);
        let (pair, sk) = operation("keygen", || {
            let pair = PqdsaKeyPair::from_seed(set, &seed)?;
            let sk = pair.private_key().as_raw_bytes()?;
            anyhow::Ok((pair, sk))
        })?;
        let (pk, sk): (&[u8], &[u8]) = (pair.public_key().as_ref(), sk.as_ref());
        let ours = ml_dsa_65::SigningKey::from_seed(&seed);
        ensure!(*sk == ours.to_bytes()[..], "its private key is not ours");

        let verifier = ParsedPublicKey::new(&ML_DSA_65, pk)?;
        for (n, m) in messages(i, signatures).enumerate() {
            let signature = operation("sign", || {
                sign(&PqdsaKeyPair::from_raw_private_key(set, sk)?, &m)
            })?;
            let another = operation("sign-prepared", || sign(&pair, &m))?;
            ours.verifying_key().verify(&m, CONTEXT, &signature)?;
            ours.verifying_key().verify(&m, CONTEXT, &another)?;
            if n == 0 {
                operation("verify", || {
                    UnparsedPublicKey::new(&ML_DSA_65, pk).verify(&m, &signature)
                })?;
                operation("verify-prepared", || verifier.verify_sig(&m, &signature))?;
            }
        }
    }
    Ok(())
}

pub fn x25519() -> Result<()> {
    // The first use also sets up its allocator.
    PrivateKey::from_private_key(&X25519, &[1; 32])?;
    for i in 0..KEYS {
        let (k, u): ([u8; 32], [u8; 32]) = (bytes(i), bytes(KEYS + i));
        let (key, point) = operation("keygen", || {
            let key = PrivateKey::from_private_key(&X25519, &k)?;
            let point = key.compute_public_key()?;
            anyhow::Ok((key, point))
        })?;
        let secret = operation("agree", || {
            let peer = agreement::UnparsedPublicKey::new(&X25519, &u);
            agreement::agree(&key, peer, aws_lc_rs::error::Unspecified, |secret| {
                Ok(secret.to_vec())
            })
        })?;
        result(&format!("key-{i}"), (point.as_ref(), &secret[..]));
    }
    Ok(())
}
