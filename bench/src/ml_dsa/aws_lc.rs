//! aws-lc-rs. It draws its own coins to sign, and checks a private key when it loads one.

use anyhow::Result;
use aws_lc_rs::encoding::{AsRawBytes, PqdsaPrivateKeyRaw};
use aws_lc_rs::signature::{
    KeyPair, ML_DSA_44, ML_DSA_44_SIGNING, ML_DSA_65, ML_DSA_65_SIGNING, ML_DSA_87,
    ML_DSA_87_SIGNING, ParsedPublicKey, PqdsaKeyPair, PqdsaSigningAlgorithm,
    PqdsaVerificationAlgorithm, UnparsedPublicKey,
};
use quincunx_timing::signature::{Oracle, REJECTION_LAP, Workload};
use quincunx_timing::{Output, Parts, Suite, Timer, first_half, parts};

use super::libcrux::{ORACLE_44, ORACLE_65, ORACLE_87};
use crate::Entry;

pub const ENTRY: Entry = Entry {
    peer: "aws-lc-rs",
    runs_here: || true,
    suites: &[
        Suite {
            name: "ml-dsa-44",
            run: |timer| run(timer, &ML_DSA_44_SIGNING, &ML_DSA_44, ORACLE_44),
        },
        Suite {
            name: "ml-dsa-65",
            run: |timer| run(timer, &ML_DSA_65_SIGNING, &ML_DSA_65, ORACLE_65),
        },
        Suite {
            name: "ml-dsa-87",
            run: |timer| run(timer, &ML_DSA_87_SIGNING, &ML_DSA_87, ORACLE_87),
        },
    ],
};

/// The pair holds the public key's bytes.
struct Keys(PqdsaKeyPair, PqdsaPrivateKeyRaw<'static>);

struct Signature(Vec<u8>);

fn sign(key: &PqdsaKeyPair, message: &[u8]) -> Result<Signature> {
    let mut signature = vec![0; key.algorithm().signature_len()];
    key.sign(message, &mut signature)?;
    Ok(Signature(signature))
}

fn run(
    timer: &Timer,
    signing: &'static PqdsaSigningAlgorithm,
    verifying: &'static PqdsaVerificationAlgorithm,
    oracle: Oracle,
) -> Result<()> {
    let workload = Workload::new(timer, oracle, REJECTION_LAP)?;
    workload.keygen(|coins| -> Result<Keys> {
        let pair = PqdsaKeyPair::from_seed(signing, first_half(coins))?;
        let sk = pair.private_key().as_raw_bytes()?;
        Ok(Keys(pair, sk))
    })?;
    let load = |sk: &[u8]| PqdsaKeyPair::from_raw_private_key(signing, sk);
    workload.sign(|sk, message, _| sign(&load(sk)?, message))?;
    workload
        .verify(|(pk, m, signature)| UnparsedPublicKey::new(verifying, pk).verify(m, signature))?;

    let pk = ParsedPublicKey::new(verifying, &workload.prepared_keys().pk)?;
    let sk = load(&workload.prepared_keys().sk)?;
    workload.sign_prepared(|message, _| sign(&sk, message))?;
    workload.verify_prepared(|message, signature| pk.verify_sig(message, signature))
}

impl Output for Keys {
    fn parts(&self) -> Result<Parts> {
        parts(&[self.0.public_key().as_ref(), self.1.as_ref()])
    }
}

impl Output for Signature {
    fn parts(&self) -> Result<Parts> {
        parts(&[&self.0])
    }
}
