//! libcrux-ml-dsa, which has no prepared keys.

use anyhow::{Result, anyhow};
use libcrux_ml_dsa::{MLDSAKeyPair, MLDSASignature, MLDSASigningKey, MLDSAVerificationKey};
use quincunx_timing::signature::Oracle;
use quincunx_timing::{Coins, Output, Parts, first_half, parts};

use crate::Local;

/// Declares a module with the operations of one set, taken from the module at `$path`.
macro_rules! operations {
    ($module:ident, $($path:ident)::+) => {
        mod $module {
            use libcrux_ml_dsa::$($path)::+ as dsa;

            use super::*;

            pub fn keygen(coins: &Coins) -> impl Output<Local> + use<> {
                dsa::generate_key_pair(*first_half(coins))
            }

            pub fn sign(sk: &[u8], message: &[u8], coins: &Coins) -> Result<impl Output<Local> + use<>> {
                let sk = MLDSASigningKey::new(sk.try_into()?);
                dsa::sign(&sk, message, b"", *first_half(coins)).map_err(|e| anyhow!("{e:?}"))
            }

            pub fn verify((pk, message, signature): (&[u8], &[u8], &[u8])) -> Result<()> {
                let pk = MLDSAVerificationKey::new(pk.try_into()?);
                let signature = MLDSASignature::new(signature.try_into()?);
                dsa::verify(&pk, message, b"", &signature).map_err(|e| anyhow!("{e:?}"))
            }
        }
    };
}

macro_rules! oracle {
    ($module:ident) => {
        Oracle {
            keygen: |coins| $module::keygen(coins).parts(),
            sign: |sk, message, coins| $module::sign(sk, message, coins).parts(),
            verify: |claim| $module::verify(claim).parts(),
        }
    };
}

pub const ORACLE_44: Oracle = oracle!(portable_44);
pub const ORACLE_65: Oracle = oracle!(portable_65);
pub const ORACLE_87: Oracle = oracle!(portable_87);

operations!(portable_44, ml_dsa_44::portable);
operations!(portable_65, ml_dsa_65::portable);
operations!(portable_87, ml_dsa_87::portable);

#[cfg(target_arch = "x86_64")]
macro_rules! avx2_suite {
    ($name:literal, $set:ident, $oracle:ident) => {{
        use quincunx_timing::signature::{REJECTION_LAP, Workload};

        operations!(avx2, $set::avx2);
        quincunx_timing::Suite {
            name: $name,
            run: |timer| {
                let workload = Workload::new(timer, $oracle, REJECTION_LAP)?;
                workload.keygen(avx2::keygen)?;
                workload.sign(avx2::sign)?;
                workload.verify(avx2::verify)
            },
        }
    }};
}

#[cfg(target_arch = "x86_64")]
pub const AVX2: crate::Entry = crate::Entry {
    peer: "libcrux-avx2",
    runs_here: || is_x86_feature_detected!("avx2"),
    suites: &[
        avx2_suite!("ml-dsa-44", ml_dsa_44, ORACLE_44),
        avx2_suite!("ml-dsa-65", ml_dsa_65, ORACLE_65),
        avx2_suite!("ml-dsa-87", ml_dsa_87, ORACLE_87),
    ],
};

impl<const PUBLIC: usize, const PRIVATE: usize> Output<Local> for MLDSAKeyPair<PUBLIC, PRIVATE> {
    fn parts(&self) -> Result<Parts> {
        parts(&[
            self.verification_key.as_slice(),
            self.signing_key.as_slice(),
        ])
    }
}

impl<const LEN: usize> Output<Local> for MLDSASignature<LEN> {
    fn parts(&self) -> Result<Parts> {
        parts(&[self.as_slice()])
    }
}
