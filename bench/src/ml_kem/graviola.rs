//! graviola, which has ML-KEM-768 only and cannot load an expanded private key.

use anyhow::Result;
use graviola::key_agreement::mlkem768::{Ciphertext, DecapKey, EncapKey, Message, SharedSecret};
use quincunx_timing::kem::Workload;
use quincunx_timing::{Coins, Output, Parts, Suite, Timer, coins, first_half, parts};

use super::libcrux::ORACLE_768;
use crate::{Entry, Local};

pub const ENTRY: Entry = Entry {
    peer: "graviola",
    // Every CPU with these two has the rest of what graviola requires.
    runs_here: || is_x86_feature_detected!("avx2") && is_x86_feature_detected!("adx"),
    suites: &[Suite {
        name: "ml-kem-768",
        run,
    }],
};

fn run(timer: &Timer) -> Result<()> {
    let message = |coins: &Coins| Message(*first_half(coins));
    let workload = Workload::new(timer, ORACLE_768)?;
    workload.keygen(|coins| {
        let dk = DecapKey::keygen_internal(coins);
        (dk.encapsulation_key().as_bytes(), dk.as_bytes())
    })?;
    workload.encap(|ek, coins| {
        anyhow::Ok(EncapKey::from_bytes(ek.try_into()?)?.encaps_internal(message(coins)))
    })?;

    let dk = DecapKey::keygen_internal(&coins(0));
    let ek = dk.encapsulation_key();
    workload.encap_prepared(|coins| ek.clone().encaps_internal(message(coins)))?;
    workload.decap_prepared(|bytes| {
        <[u8; 1088]>::try_from(bytes).map(|ciphertext| dk.decaps_internal(&ciphertext.into()))
    })
}

impl Output<Local> for ([u8; 1184], [u8; 2400]) {
    fn parts(&self) -> Result<Parts> {
        parts(&[&self.0, &self.1])
    }
}

impl Output<Local> for (SharedSecret, Ciphertext) {
    fn parts(&self) -> Result<Parts> {
        parts(&[self.1.as_ref(), self.0.as_ref()])
    }
}

impl Output<Local> for SharedSecret {
    fn parts(&self) -> Result<Parts> {
        parts(&[self.as_ref()])
    }
}
