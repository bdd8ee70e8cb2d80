//! fn-dsa. It does not speak round-3 Falcon, so it makes its own inputs and checks its own results.

use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use fn_dsa::{
    CryptoRng, DOMAIN_NONE, FN_DSA_LOGN_512, FN_DSA_LOGN_1024, HASH_ID_RAW, KeyPairGenerator,
    KeyPairGenerator512, KeyPairGenerator1024, RngCore, RngError, SigningKey, SigningKey512,
    SigningKey1024, VerifyingKey, VerifyingKey512, VerifyingKey1024, sign_key_size, signature_size,
    vrfy_key_size,
};
use quincunx_timing::signature::{Oracle, SEARCH_LAP, STEADY_LAP, Signature, Workload};
use quincunx_timing::{Coins, Output, Parts, Suite, Timer, parts};

use crate::Entry;

pub const ENTRIES: &[Entry] = &[Entry {
    peer: "fn-dsa",
    runs_here: || true,
    suites: &[
        Suite {
            name: "falcon-512",
            run: run::<FN_DSA_LOGN_512, KeyPairGenerator512, SigningKey512, VerifyingKey512>,
        },
        Suite {
            name: "falcon-1024",
            run: run::<FN_DSA_LOGN_1024, KeyPairGenerator1024, SigningKey1024, VerifyingKey1024>,
        },
    ],
}];

/// Hands out the coins at no cost. Each request gets other bytes, so a retry does not repeat itself.
struct Supplied(Coins);

impl RngCore for Supplied {
    fn next_u32(&mut self) -> u32 {
        self.next_u64() as u32
    }

    fn next_u64(&mut self) -> u64 {
        let mut bytes = [0; 8];
        self.fill_bytes(&mut bytes);
        u64::from_le_bytes(bytes)
    }

    fn fill_bytes(&mut self, out: &mut [u8]) {
        for chunk in out.chunks_mut(self.0.len()) {
            chunk.copy_from_slice(&self.0[..chunk.len()]);
            // The top byte of the call's number, which no run reaches.
            self.0[7] = self.0[7].wrapping_add(1);
        }
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), RngError> {
        self.fill_bytes(out);
        Ok(())
    }
}

impl CryptoRng for Supplied {}

struct KeyPair {
    pk: Vec<u8>,
    sk: Vec<u8>,
}

impl Output for KeyPair {
    fn parts(&self) -> Result<Parts> {
        parts(&[&self.pk, &self.sk])
    }
}

fn keygen<const LOGN: u32, G: KeyPairGenerator>(coins: &Coins) -> KeyPair {
    let (mut pk, mut sk) = (vec![0; vrfy_key_size(LOGN)], vec![0; sign_key_size(LOGN)]);
    G::default().keygen(LOGN, &mut Supplied(*coins), &mut sk, &mut pk);
    KeyPair { pk, sk }
}

fn sign_with(key: &mut impl SigningKey, message: &[u8], coins: &Coins) -> Result<Signature> {
    let (mut rng, mut bytes) = (Supplied(*coins), vec![0; signature_size(key.get_logn())]);
    key.sign(&mut rng, &DOMAIN_NONE, &HASH_ID_RAW, message, &mut bytes)
        .context("signing failed")?;
    Ok(Signature(bytes))
}

fn verify_with(key: &impl VerifyingKey, message: &[u8], signature: &[u8]) -> Result<()> {
    let is_valid = key.verify(signature, &DOMAIN_NONE, &HASH_ID_RAW, message);
    ensure!(is_valid, "invalid signature");
    Ok(())
}

// A key is borrowed where it was decoded, so that moving it is not timed.
fn sign<S: SigningKey>(sk: &[u8], message: &[u8], coins: &Coins) -> Result<Signature> {
    sign_with(S::decode(sk).as_mut().context("bad key")?, message, coins)
}

fn verify<V: VerifyingKey>((pk, message, signature): (&[u8], &[u8], &[u8])) -> Result<()> {
    verify_with(
        V::decode(pk).as_ref().context("bad key")?,
        message,
        signature,
    )
}

fn run<const LOGN: u32, G: KeyPairGenerator, S: SigningKey + Send, V: VerifyingKey + Sync>(
    timer: &Timer,
) -> Result<()> {
    let oracle = Oracle {
        keygen: |coins| keygen::<LOGN, G>(coins).parts(),
        sign: |sk, message, coins| sign::<S>(sk, message, coins).parts(),
        verify: |claim| verify::<V>(claim).parts(),
    };
    let workload = Workload::new(timer, oracle, STEADY_LAP)?;
    workload.keygen_in_laps_of(SEARCH_LAP, keygen::<LOGN, G>)?;
    workload.sign(sign::<S>)?;
    workload.verify(verify::<V>)?;

    let pk = V::decode(&workload.prepared_keys().pk).context("bad public key")?;
    // Signing writes to the key's scratch space. Peers run on one thread, so the lock never waits.
    let sk = Mutex::new(S::decode(&workload.prepared_keys().sk).context("bad private key")?);
    workload.sign_prepared(|message, coins| {
        sign_with(&mut *sk.lock().expect("no signer panics"), message, coins)
    })?;
    workload.verify_prepared(|message, signature| verify_with(&pk, message, signature))
}
