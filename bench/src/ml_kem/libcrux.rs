//! libcrux-ml-kem. Its input checks are separate calls, which the one-shot figures include.

use anyhow::{Result, ensure};
use libcrux_ml_kem::{MlKemCiphertext, MlKemKeyPair, MlKemSharedSecret};
use quincunx_timing::kem::{Oracle, Workload};
use quincunx_timing::{Coins, Output, Parts, Suite, Timer, first_half, parts};

use crate::{Entry, Local};

/// Declares a module with the one-shot operations and the suite of one set on one back end.
macro_rules! set {
    ($module:ident, $name:literal, $set:ident, $backend:ident, $oracle:ident) => {
        mod $module {
            use libcrux_ml_kem::$set::$backend::{self as kem, unpacked};

            use super::*;

            pub fn keygen(coins: &Coins) -> impl Output<Local> + use<> {
                kem::generate_key_pair(*coins)
            }

            pub fn encap(ek: &[u8], coins: &Coins) -> Result<impl Output<Local> + use<>> {
                let ek = ek.try_into()?;
                ensure!(kem::validate_public_key(&ek), "invalid key");
                Ok(kem::encapsulate(&ek, *first_half(coins)))
            }

            pub fn decap(dk: &[u8], ciphertext: &[u8]) -> Result<MlKemSharedSecret> {
                let (dk, ciphertext) = (dk.try_into()?, ciphertext.try_into()?);
                ensure!(kem::validate_private_key(&dk, &ciphertext), "invalid key");
                Ok(kem::decapsulate(&dk, &ciphertext))
            }

            fn run(timer: &Timer) -> Result<()> {
                let workload = Workload::new(timer, $oracle)?;
                workload.keygen(keygen)?;
                workload.encap(encap)?;
                workload.decap(decap)?;

                let (mut ek, mut dk) = (unpacked::init_public_key(), unpacked::init_key_pair());
                let keys = workload.prepared_keys();
                unpacked::unpacked_public_key(&keys.ek[..].try_into()?, &mut ek);
                unpacked::key_pair_from_private_mut(&keys.dk[..].try_into()?, &mut dk);
                workload.encap_prepared(|coins| unpacked::encapsulate(&ek, *first_half(coins)))?;
                workload.decap_prepared(|c| c.try_into().map(|c| unpacked::decapsulate(&dk, &c)))
            }

            pub const SUITE: Suite = Suite { name: $name, run };
        }
    };
}

macro_rules! oracle {
    ($module:ident) => {
        Oracle {
            keygen: |coins| $module::keygen(coins).parts(),
            encap: |ek, coins| $module::encap(ek, coins).parts(),
            decap: |dk, ciphertext| $module::decap(dk, ciphertext).parts(),
        }
    };
}

pub const ORACLE_512: Oracle = oracle!(portable_512);
pub const ORACLE_768: Oracle = oracle!(portable_768);
pub const ORACLE_1024: Oracle = oracle!(portable_1024);

set!(portable_512, "ml-kem-512", mlkem512, portable, ORACLE_512);
set!(portable_768, "ml-kem-768", mlkem768, portable, ORACLE_768);
set!(
    portable_1024,
    "ml-kem-1024",
    mlkem1024,
    portable,
    ORACLE_1024
);
#[cfg(target_arch = "x86_64")]
set!(avx2_512, "ml-kem-512", mlkem512, avx2, ORACLE_512);
#[cfg(target_arch = "x86_64")]
set!(avx2_768, "ml-kem-768", mlkem768, avx2, ORACLE_768);
#[cfg(target_arch = "x86_64")]
set!(avx2_1024, "ml-kem-1024", mlkem1024, avx2, ORACLE_1024);

pub const PORTABLE: Entry = Entry {
    peer: "libcrux-portable",
    runs_here: || true,
    suites: &[
        portable_512::SUITE,
        portable_768::SUITE,
        portable_1024::SUITE,
    ],
};

#[cfg(target_arch = "x86_64")]
pub const AVX2: Entry = Entry {
    peer: "libcrux-avx2",
    runs_here: || is_x86_feature_detected!("avx2"),
    suites: &[avx2_512::SUITE, avx2_768::SUITE, avx2_1024::SUITE],
};

impl<const PRIVATE: usize, const PUBLIC: usize> Output<Local> for MlKemKeyPair<PRIVATE, PUBLIC> {
    fn parts(&self) -> Result<Parts> {
        parts(&[self.pk(), self.sk()])
    }
}

impl<const LEN: usize> Output<Local> for (MlKemCiphertext<LEN>, MlKemSharedSecret) {
    fn parts(&self) -> Result<Parts> {
        parts(&[self.0.as_ref(), &self.1])
    }
}

impl Output<Local> for MlKemSharedSecret {
    fn parts(&self) -> Result<Parts> {
        parts(&[self])
    }
}
