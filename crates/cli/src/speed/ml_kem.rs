//! ML-KEM's figures.

use anyhow::Result;

use super::harness::kem::{Oracle, Workload};
use super::harness::{Output, Parts, Suite, Timer, first_half, parts};

macro_rules! suite {
    ($name:literal, $module:ident) => {
        mod $module {
            use quincunx::$module::{self as kem, hazmat};

            use super::*;

            impl Output<crate::speed::Local> for kem::KeyPair {
                fn parts(&self) -> Result<Parts> {
                    parts(&[&self.encapsulation_key, &self.decapsulation_key])
                }
            }

            impl Output<crate::speed::Local> for kem::Encapsulation {
                fn parts(&self) -> Result<Parts> {
                    parts(&[&self.ciphertext, &self.shared_secret])
                }
            }

            fn run(timer: &Timer) -> Result<()> {
                let oracle = Oracle {
                    keygen: |coins| kem::generate_from_seed(coins).parts(),
                    encap: |ek, coins| hazmat::encapsulate(ek, first_half(coins)).parts(),
                    decap: |dk, ciphertext| kem::decapsulate(dk, ciphertext).parts(),
                };
                let workload = Workload::new(timer, oracle)?;
                workload.keygen(kem::generate_from_seed)?;
                workload.encap(|ek, coins| hazmat::encapsulate(ek, first_half(coins)))?;
                workload.decap(kem::decapsulate)?;

                let ek = kem::EncapsulationKey::from_bytes(&workload.prepared_keys().ek)?;
                let dk = kem::DecapsulationKey::from_bytes(&workload.prepared_keys().dk)?;
                workload
                    .encap_prepared(|coins| hazmat::encapsulate_prepared(&ek, first_half(coins)))?;
                workload.decap_prepared(|bytes| bytes.try_into().map(|c| dk.decapsulate(c)))?;

                workload.keygen_batch(|seeds| kem::generate_batch_from_seeds(seeds))?;
                workload.encap_batch(|items| {
                    hazmat::encapsulate_batch(&items.map(|(ek, coins)| (ek, first_half(coins))))
                })?;
                workload.decap_batch(|items| kem::decapsulate_batch(&items))
            }

            pub const SUITE: Suite = Suite { name: $name, run };
        }
    };
}

suite!("ml-kem-512", ml_kem_512);
suite!("ml-kem-768", ml_kem_768);
suite!("ml-kem-1024", ml_kem_1024);

pub const SUITES: &[Suite] = &[ml_kem_512::SUITE, ml_kem_768::SUITE, ml_kem_1024::SUITE];
