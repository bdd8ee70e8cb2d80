//! The `sntrup` crate. Coins key `rand`'s standard generator, which feeds its samplers.

use anyhow::Result;
use quincunx_timing::kem::{Oracle, Workload};
use quincunx_timing::{Coins, Output, Parts, Suite, Timer, first_half, parts};
use rand::SeedableRng;
use rand::rngs::StdRng;
use sntrup::{
    Ciphertext, DecapsulationKey, EncapsulationKey, SharedSecret, SntrupKem, SntrupParams,
};

use crate::{Entry, Local};

pub const ENTRY: Entry = Entry {
    peer: "sntrup",
    runs_here: || true,
    suites: &[
        suite::<sntrup::Sntrup653Params>("sntrup653"),
        suite::<sntrup::Sntrup761Params>("sntrup761"),
        suite::<sntrup::Sntrup857Params>("sntrup857"),
        suite::<sntrup::Sntrup953Params>("sntrup953"),
        suite::<sntrup::Sntrup1013Params>("sntrup1013"),
        suite::<sntrup::Sntrup1277Params>("sntrup1277"),
    ],
};

type KeyPair<P> = (EncapsulationKey<P>, DecapsulationKey<P>);
type Sent<P> = (Ciphertext<P>, SharedSecret<P>);

const fn suite<P: SntrupParams + Sync>(name: &'static str) -> Suite {
    let run = run::<P>;
    Suite { name, run }
}

fn rng(coins: &Coins) -> StdRng {
    StdRng::from_seed(*first_half(coins))
}

fn keygen<P: SntrupParams>(coins: &Coins) -> KeyPair<P> {
    SntrupKem::<P>::generate_key(&mut rng(coins))
}

fn encap<P: SntrupParams>(ek: &[u8], coins: &Coins) -> Result<Sent<P>> {
    Ok(EncapsulationKey::<P>::try_from(ek)?.encapsulate(&mut rng(coins)))
}

fn decap<P: SntrupParams>(dk: &[u8], ciphertext: &[u8]) -> Result<SharedSecret<P>> {
    Ok(DecapsulationKey::<P>::try_from(dk)?.decapsulate(&ciphertext.try_into()?))
}

fn run<P: SntrupParams + Sync>(timer: &Timer) -> Result<()> {
    let oracle = Oracle {
        keygen: |coins| keygen::<P>(coins).parts(),
        encap: |ek, coins| encap::<P>(ek, coins).parts(),
        decap: |dk, ciphertext| decap::<P>(dk, ciphertext).parts(),
    };
    let workload = Workload::new(timer, oracle)?;
    workload.keygen(keygen::<P>)?;
    workload.encap(encap::<P>)?;
    workload.decap(decap::<P>)?;

    let ek = EncapsulationKey::<P>::try_from(&workload.prepared_keys().ek)?;
    let dk = DecapsulationKey::<P>::try_from(&workload.prepared_keys().dk[..])?;
    workload.encap_prepared(|coins| ek.encapsulate(&mut rng(coins)))?;
    workload.decap_prepared(|bytes| Ciphertext::try_from(bytes).map(|c| dk.decapsulate(&c)))
}

impl<P: SntrupParams> Output<Local> for KeyPair<P> {
    fn parts(&self) -> Result<Parts> {
        parts(&[self.0.as_ref(), self.1.as_ref()])
    }
}

impl<P: SntrupParams> Output<Local> for Sent<P> {
    fn parts(&self) -> Result<Parts> {
        parts(&[self.0.as_ref(), self.1.as_ref()])
    }
}

impl<P: SntrupParams> Output<Local> for SharedSecret<P> {
    fn parts(&self) -> Result<Parts> {
        parts(&[self.as_ref()])
    }
}
