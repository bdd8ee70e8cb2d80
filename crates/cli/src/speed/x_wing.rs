//! X-Wing's figures.

use anyhow::Result;
use quincunx::x_wing::{self as kem, hazmat};

use super::harness::kem::{Oracle, Workload};
use super::harness::{Output, Parts, Suite, Timer, first_half, parts};

impl Output<super::Local> for kem::KeyPair {
    fn parts(&self) -> Result<Parts> {
        parts(&[&self.encapsulation_key, &self.decapsulation_key])
    }
}

impl Output<super::Local> for kem::Encapsulation {
    fn parts(&self) -> Result<Parts> {
        parts(&[&self.ciphertext, &self.shared_secret])
    }
}

fn run(timer: &Timer) -> Result<()> {
    let oracle = Oracle {
        keygen: |coins| kem::generate_from_seed(first_half(coins)).parts(),
        encap: |ek, coins| hazmat::encapsulate(ek, coins).parts(),
        decap: |dk, ciphertext| kem::decapsulate(dk, ciphertext).parts(),
    };
    let workload = Workload::new(timer, oracle)?;
    workload.keygen(|coins| kem::generate_from_seed(first_half(coins)))?;
    workload.encap(hazmat::encapsulate)?;
    workload.decap(kem::decapsulate)?;

    let ek = kem::EncapsulationKey::from_bytes(&workload.prepared_keys().ek)?;
    let dk = kem::DecapsulationKey::from_bytes(&workload.prepared_keys().dk)?;
    workload.encap_prepared(|coins| hazmat::encapsulate_prepared(&ek, coins))?;
    workload.decap_prepared(|bytes| bytes.try_into().map(|c| dk.decapsulate(c)))
}

pub const SUITES: &[Suite] = &[Suite {
    name: "x-wing",
    run,
}];
