//! pqcrypto-ntruprime, which wraps PQClean's C. It takes no coins and has no loaded keys.

use anyhow::Result;
use pqcrypto_traits::kem::{Ciphertext as _, PublicKey as _, SecretKey as _, SharedSecret as _};
use quincunx_timing::kem::{Oracle, Workload};
use quincunx_timing::{Output, Parts, Suite, Timer, parts};

use crate::{Entry, Local};

macro_rules! entry {
    ($($set:ident),+) => {
        $(mod $set {
            use pqcrypto_ntruprime::$set::*;

            use super::*;

            impl Output<Local> for (PublicKey, SecretKey) {
                fn parts(&self) -> Result<Parts> {
                    parts(&[self.0.as_bytes(), self.1.as_bytes()])
                }
            }

            impl Output<Local> for (SharedSecret, Ciphertext) {
                fn parts(&self) -> Result<Parts> {
                    parts(&[self.1.as_bytes(), self.0.as_bytes()])
                }
            }

            impl Output<Local> for SharedSecret {
                fn parts(&self) -> Result<Parts> {
                    parts(&[self.as_bytes()])
                }
            }

            fn encap(ek: &[u8]) -> Result<(SharedSecret, Ciphertext)> {
                Ok(encapsulate(&PublicKey::from_bytes(ek)?))
            }

            fn decap(dk: &[u8], ciphertext: &[u8]) -> Result<SharedSecret> {
                let ciphertext = Ciphertext::from_bytes(ciphertext)?;
                Ok(decapsulate(&ciphertext, &SecretKey::from_bytes(dk)?))
            }

            pub fn run(timer: &Timer) -> Result<()> {
                let oracle = Oracle {
                    keygen: |_| keypair().parts(),
                    encap: |ek, _| encap(ek).parts(),
                    decap: |dk, ciphertext| decap(dk, ciphertext).parts(),
                };
                let workload = Workload::new(timer, oracle)?;
                workload.keygen(|_| keypair())?;
                workload.encap(|ek, _| encap(ek))?;
                workload.decap(decap)
            }
        })+

        pub const ENTRY: Entry = Entry {
            peer: "pqcrypto-ntruprime",
            runs_here: || true,
            suites: &[$(Suite { name: stringify!($set), run: $set::run }),+],
        };
    };
}

entry! {
    sntrup653, sntrup761, sntrup857, sntrup953, sntrup1013, sntrup1277,
    ntrulpr653, ntrulpr761, ntrulpr857, ntrulpr953, ntrulpr1013, ntrulpr1277
}
