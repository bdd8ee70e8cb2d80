//! GPV's figures.

use anyhow::Result;
use quincunx::gpv_1024::{self as gpv, hazmat};

use super::harness::signature::{Oracle, STEADY_LAP, Signature, Workload};
use super::harness::{Coins, Output, Parts, Suite, Timer, first_half, parts};

pub const SUITES: &[Suite] = &[Suite {
    name: "gpv-1024",
    run,
}];

const CONTEXT: &[u8] = b"";

impl Output<super::Local> for gpv::KeyPair {
    fn parts(&self) -> Result<Parts> {
        parts(&[&self.verifying_key, &self.signing_key])
    }
}

fn keygen(coins: &Coins) -> gpv::KeyPair {
    gpv::generate_from_seed(first_half(coins))
}

fn sign(sk: &[u8], message: &[u8], coins: &Coins) -> impl Output + use<> {
    hazmat::sign(sk, message, CONTEXT, first_half(coins)).map(Signature)
}

fn run(timer: &Timer) -> Result<()> {
    let oracle = Oracle {
        keygen: |coins| keygen(coins).parts(),
        sign: |sk, message, coins| sign(sk, message, coins).parts(),
        verify: |(pk, message, signature)| gpv::verify(pk, message, CONTEXT, signature).parts(),
    };
    let workload = Workload::new(timer, oracle, STEADY_LAP)?;
    workload.keygen(keygen)?;
    workload.sign(sign)?;
    workload.verify(|(pk, message, signature)| gpv::verify(pk, message, CONTEXT, signature))?;

    let keys = workload.prepared_keys();
    let (pk, sk) = (
        gpv::VerifyingKey::from_bytes(&keys.pk)?,
        gpv::SigningKey::from_bytes(&keys.sk)?,
    );
    workload.sign_prepared(|message, coins| {
        hazmat::sign_prepared(&sk, message, CONTEXT, first_half(coins)).map(Signature)
    })?;
    workload.verify_prepared(|message, signature| pk.verify(message, CONTEXT, signature))
}
