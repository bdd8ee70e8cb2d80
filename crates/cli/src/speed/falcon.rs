//! Falcon's figures.

use anyhow::Result;

use super::harness::signature::{Oracle, SEARCH_LAP, STEADY_LAP, Signature, Workload};
use super::harness::{Coins, Output, Parts, Suite, Timer, first_half, parts};

const CONTEXT: &[u8] = b"";

macro_rules! suite {
    ($name:literal, $module:ident) => {
        mod $module {
            use quincunx::$module::{self as falcon, hazmat};

            use super::*;

            impl Output<crate::speed::Local> for falcon::KeyPair {
                fn parts(&self) -> Result<Parts> {
                    parts(&[&self.verifying_key, &self.signing_key])
                }
            }

            fn keygen(coins: &Coins) -> falcon::KeyPair {
                falcon::generate_from_seed(first_half(coins))
            }

            fn sign(sk: &[u8], message: &[u8], coins: &Coins) -> impl Output + use<> {
                hazmat::sign(sk, message, CONTEXT, first_half(coins)).map(Signature)
            }

            fn verify((pk, message, signature): (&[u8], &[u8], &[u8])) -> impl Output + use<> {
                falcon::verify(pk, message, CONTEXT, signature)
            }

            fn run(timer: &Timer) -> Result<()> {
                let oracle = Oracle {
                    keygen: |coins| keygen(coins).parts(),
                    sign: |sk, message, coins| sign(sk, message, coins).parts(),
                    verify: |claim| verify(claim).parts(),
                };
                let workload = Workload::new(timer, oracle, STEADY_LAP)?;
                workload.keygen_in_laps_of(SEARCH_LAP, keygen)?;
                workload.sign(sign)?;
                workload.verify(verify)?;

                let pk = falcon::VerifyingKey::from_bytes(&workload.prepared_keys().pk)?;
                let sk = falcon::SigningKey::from_bytes(&workload.prepared_keys().sk)?;
                workload.sign_prepared(|message, coins| {
                    hazmat::sign_prepared(&sk, message, CONTEXT, first_half(coins)).map(Signature)
                })?;
                workload.verify_prepared(|m, signature| pk.verify(m, CONTEXT, signature))
            }

            pub const SUITE: Suite = Suite { name: $name, run };
        }
    };
}

suite!("falcon-512", falcon_512);
suite!("falcon-1024", falcon_1024);

pub const SUITES: &[Suite] = &[falcon_512::SUITE, falcon_1024::SUITE];
