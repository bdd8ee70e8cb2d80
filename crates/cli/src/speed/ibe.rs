//! The identity-based KEM's figures.

use anyhow::{Result, ensure};
use quincunx::ibe_2048::{self as ibe, MasterKey, PublicKey, UserKey, hazmat};
use quincunx::{Error, SecretBytes};

use super::harness::kem::{Oracle, Workload};
use super::harness::{Coins, Output, Parts, Timer, coins, first_half, parts};

const IDENTITY: &[u8] = b"alice@example.com";

impl Output<super::Local> for ibe::Encapsulation {
    fn parts(&self) -> Result<Parts> {
        parts(&[&self.ciphertext, &self.shared_secret])
    }
}

/// The checks need a key that decapsulates, so a user key stands for the master key.
impl Output<super::Local> for ibe::KeyPair {
    fn parts(&self) -> Result<Parts> {
        parts(&[&self.public_key, &ibe::extract(&self.master_key, IDENTITY)?])
    }
}

fn keygen(coins: &Coins) -> ibe::KeyPair {
    ibe::generate_from_seed(first_half(coins))
}

fn encap(public: &[u8], coins: &Coins) -> impl Output<super::Local> + use<> {
    hazmat::encapsulate(public, IDENTITY, first_half(coins))
}

pub fn run(timer: &Timer) -> Result<()> {
    let oracle = Oracle {
        keygen: |coins| keygen(coins).parts(),
        encap: |public, coins| encap(public, coins).parts(),
        decap: |user, ciphertext| ibe::decapsulate(user, ciphertext).parts(),
    };
    let workload = Workload::new(timer, oracle)?;
    let master = MasterKey::from_seed(first_half(&coins(0)));
    let master_bytes = master.to_bytes();
    workload.keygen(keygen)?;
    time_extract(timer, "extract", |identity| {
        ibe::extract(&master_bytes, identity)
    })?;
    workload.encap(encap)?;
    workload.decap(ibe::decapsulate)?;

    let public = PublicKey::from_bytes(&workload.prepared_keys().ek)?;
    let user = UserKey::from_bytes(&workload.prepared_keys().dk)?;
    time_extract(timer, "extract-prepared", |identity| {
        Ok(master.extract(identity)?.to_bytes())
    })?;
    workload.encap_prepared(|coins| {
        hazmat::encapsulate_prepared(&public, IDENTITY, first_half(coins))
    })?;
    workload.decap_prepared(|ciphertext| ciphertext.try_into().map(|c| user.decapsulate(c)))
}

fn time_extract(
    timer: &Timer,
    op: &str,
    extract: impl Fn(&[u8]) -> Result<SecretBytes, Error> + Sync,
) -> Result<()> {
    let call = |number: usize| extract(&coins(number));
    timer.time(op, 1, call, |number, bytes| {
        // Loading checks the key's equation and its norm.
        let key = UserKey::from_bytes(&bytes?)?;
        ensure!(
            key.identity() == coins(number),
            "the key is another identity's"
        );
        Ok(())
    })
}
