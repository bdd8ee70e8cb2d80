//! The figures of Streamlined NTRU Prime and NTRU LPRime.

use anyhow::Result;

use super::harness::kem::{Oracle, Workload};
use super::harness::{Output, Parts, Suite, Timer, first_half, parts};

macro_rules! suites {
    ($($set:ident),+) => {
        $(mod $set {
            use quincunx::$set::{self as kem, hazmat};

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

            pub fn run(timer: &Timer) -> Result<()> {
                let oracle = Oracle {
                    keygen: |coins| kem::generate_from_seed(first_half(coins)).parts(),
                    encap: |ek, coins| hazmat::encapsulate(ek, first_half(coins)).parts(),
                    decap: |dk, ciphertext| kem::decapsulate(dk, ciphertext).parts(),
                };
                let workload = Workload::new(timer, oracle)?;
                workload.keygen(|coins| kem::generate_from_seed(first_half(coins)))?;
                workload.encap(|ek, coins| hazmat::encapsulate(ek, first_half(coins)))?;
                workload.decap(kem::decapsulate)?;

                let ek = kem::EncapsulationKey::from_bytes(&workload.prepared_keys().ek)?;
                let dk = kem::DecapsulationKey::from_bytes(&workload.prepared_keys().dk)?;
                workload
                    .encap_prepared(|coins| hazmat::encapsulate_prepared(&ek, first_half(coins)))?;
                workload.decap_prepared(|bytes| bytes.try_into().map(|c| dk.decapsulate(c)))
            }
        })+

        pub const SUITES: &[Suite] = &[$(Suite { name: stringify!($set), run: $set::run }),+];
    };
}

suites! {
    sntrup653, sntrup761, sntrup857, sntrup953, sntrup1013, sntrup1277,
    ntrulpr653, ntrulpr761, ntrulpr857, ntrulpr953, ntrulpr1013, ntrulpr1277
}
