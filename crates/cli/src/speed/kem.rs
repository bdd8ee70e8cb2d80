//! The figures of every KEM.

use anyhow::Result;
use quincunx::kem::{DecapsulationKey, Encapsulation, EncapsulationKey, KeyPair, hazmat};
use quincunx::{ByteArray, Kem};

use super::Local;
use super::harness::kem::{Oracle, Workload};
use super::harness::{Coins, Output, Parts, Timer, parts};

impl<K: Kem> Output<Local> for KeyPair<K> {
    fn parts(&self) -> Result<Parts> {
        parts(&[self.encapsulation_key.as_ref(), &self.decapsulation_key])
    }
}

impl<K: Kem> Output<Local> for Encapsulation<K> {
    fn parts(&self) -> Result<Parts> {
        parts(&[self.ciphertext.as_ref(), &self.shared_secret])
    }
}

/// As many of the coins as a seed or an encapsulation takes.
fn start_of<A: ByteArray>(coins: &Coins) -> &A {
    A::from_slice(&coins[..size_of::<A>()]).expect("the array's own length")
}

pub fn run<K: Kem>(timer: &Timer) -> Result<()> {
    let oracle = Oracle {
        keygen: |coins| K::generate_from_seed(start_of(coins)).parts(),
        encap: |ek, coins| hazmat::encapsulate::<K>(ek, start_of(coins)).parts(),
        decap: |dk, ciphertext| K::decapsulate(dk, ciphertext).parts(),
    };
    let workload = Workload::new(timer, oracle)?;
    workload.keygen(|coins| K::generate_from_seed(start_of(coins)))?;
    workload.encap(|ek, coins| hazmat::encapsulate::<K>(ek, start_of(coins)))?;
    workload.decap(K::decapsulate)?;

    let ek = EncapsulationKey::<K>::from_bytes(&workload.prepared_keys().ek)?;
    let dk = DecapsulationKey::<K>::from_bytes(&workload.prepared_keys().dk)?;
    workload.encap_prepared(|coins| hazmat::encapsulate_prepared(&ek, start_of(coins)))?;
    workload.decap_prepared(|bytes| {
        K::Ciphertext::from_slice(bytes)
            .map(|c| dk.decapsulate(c))
            .ok_or("a wrong length")
    })?;

    if K::HAS_FAST_BATCHES {
        workload.keygen_batch(|seeds| {
            K::generate_batch_from_seeds(&seeds.each_ref().map(|seed| *start_of(seed)))
        })?;
        workload.encap_batch(|items| {
            hazmat::encapsulate_batch::<K>(&items.map(|(ek, coins)| (ek, start_of(coins))))
        })?;
        workload.decap_batch(|items| K::decapsulate_batch(&items))?;
    }
    Ok(())
}
