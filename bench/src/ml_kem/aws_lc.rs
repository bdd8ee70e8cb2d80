//! aws-lc-rs. It takes no coins, and makes its input checks within each operation.

use anyhow::Result;
use aws_lc_rs::kem::{
    Algorithm, Ciphertext, DecapsulationKey, DecapsulationKeyBytes, EncapsulationKey,
    EncapsulationKeyBytes, ML_KEM_512, ML_KEM_768, ML_KEM_1024, SharedSecret,
};
use quincunx_timing::kem::{Oracle, Workload};
use quincunx_timing::{Output, Parts, Suite, Timer, parts};

use super::libcrux::{ORACLE_512, ORACLE_768, ORACLE_1024};
use crate::{Entry, Local};

pub const ENTRY: Entry = Entry {
    peer: "aws-lc-rs",
    runs_here: || true,
    suites: &[
        Suite {
            name: "ml-kem-512",
            run: |timer| run(timer, &ML_KEM_512, ORACLE_512),
        },
        Suite {
            name: "ml-kem-768",
            run: |timer| run(timer, &ML_KEM_768, ORACLE_768),
        },
        Suite {
            name: "ml-kem-1024",
            run: |timer| run(timer, &ML_KEM_1024, ORACLE_1024),
        },
    ],
};

type KeyPair = (
    EncapsulationKeyBytes<'static>,
    DecapsulationKeyBytes<'static>,
);

fn run(timer: &Timer, set: &'static Algorithm, oracle: Oracle) -> Result<()> {
    let workload = Workload::new(timer, oracle)?;
    workload.keygen(|_| -> Result<KeyPair> {
        let dk = DecapsulationKey::generate(set)?;
        Ok((dk.encapsulation_key()?.key_bytes()?, dk.key_bytes()?))
    })?;
    workload.encap(|ek, _| anyhow::Ok(EncapsulationKey::new(set, ek)?.encapsulate()?))?;
    workload.decap(|dk, c| anyhow::Ok(DecapsulationKey::new(set, dk)?.decapsulate(c.into())?))?;

    let ek = EncapsulationKey::new(set, &workload.prepared_keys().ek)?;
    let dk = DecapsulationKey::new(set, &workload.prepared_keys().dk)?;
    workload.encap_prepared(|_| ek.encapsulate())?;
    workload.decap_prepared(|ciphertext| dk.decapsulate(ciphertext.into()))
}

impl Output<Local> for KeyPair {
    fn parts(&self) -> Result<Parts> {
        parts(&[self.0.as_ref(), self.1.as_ref()])
    }
}

impl Output<Local> for (Ciphertext<'_>, SharedSecret) {
    fn parts(&self) -> Result<Parts> {
        parts(&[self.0.as_ref(), self.1.as_ref()])
    }
}

impl Output<Local> for SharedSecret {
    fn parts(&self) -> Result<Parts> {
        parts(&[self.as_ref()])
    }
}
