//! ML-DSA's figures.

use anyhow::Result;

use super::harness::signature::{Oracle, REJECTION_LAP, Workload};
use super::harness::{Coins, Output, Parts, Suite, Timer, first_half, parts};

const CONTEXT: &[u8] = b"";

macro_rules! suite {
    ($name:literal, $module:ident) => {
        mod $module {
            use quincunx::$module::{self as dsa, hazmat};

            use super::*;

            impl Output<crate::speed::Local> for dsa::KeyPair {
                fn parts(&self) -> Result<Parts> {
                    parts(&[&self.verifying_key, &self.signing_key])
                }
            }

            impl Output<crate::speed::Local> for dsa::Signature {
                fn parts(&self) -> Result<Parts> {
                    parts(&[self])
                }
            }

            fn keygen(coins: &Coins) -> dsa::KeyPair {
                dsa::generate_from_seed(first_half(coins))
            }

            fn sign(
                sk: &[u8],
                message: &[u8],
                coins: &Coins,
            ) -> impl Output<crate::speed::Local> + use<> {
                hazmat::sign(sk, message, CONTEXT, first_half(coins))
            }

            fn verify((pk, message, signature): (&[u8], &[u8], &[u8])) -> impl Output + use<> {
                dsa::verify(pk, message, CONTEXT, signature)
            }

            fn run(timer: &Timer) -> Result<()> {
                let oracle = Oracle {
                    keygen: |coins| keygen(coins).parts(),
                    sign: |sk, message, coins| sign(sk, message, coins).parts(),
                    verify: |claim| verify(claim).parts(),
                };
                let workload = Workload::new(timer, oracle, REJECTION_LAP)?;
                workload.keygen(keygen)?;
                workload.sign(sign)?;
                workload.verify(verify)?;

                let pk = dsa::VerifyingKey::from_bytes(&workload.prepared_keys().pk)?;
                let sk = dsa::SigningKey::from_bytes(&workload.prepared_keys().sk)?;
                workload.sign_prepared(|message, coins| {
                    hazmat::sign_prepared(&sk, message, CONTEXT, first_half(coins))
                })?;
                workload.verify_prepared(|m, signature| pk.verify(m, CONTEXT, signature))?;

                workload.sign_batch(|items| {
                    let items = items.map(|(sk, m, coins)| (sk, m, CONTEXT, first_half(coins)));
                    hazmat::sign_batch(&items)
                })?;
                workload.verify_batch(|items| {
                    dsa::verify_batch(&items.map(|(pk, m, signature)| (pk, m, CONTEXT, signature)))
                })
            }

            pub const SUITE: Suite = Suite { name: $name, run };
        }
    };
}

suite!("ml-dsa-44", ml_dsa_44);
suite!("ml-dsa-65", ml_dsa_65);
suite!("ml-dsa-87", ml_dsa_87);

pub const SUITES: &[Suite] = &[ml_dsa_44::SUITE, ml_dsa_65::SUITE, ml_dsa_87::SUITE];
