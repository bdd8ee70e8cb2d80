//! The figures of every signature scheme.

use anyhow::Result;
use quincunx::signature::{KeyPair, SigningKey, VerifyingKey, hazmat};
use quincunx::{Error, SignatureScheme};

use super::Local;
use super::harness::signature::{Oracle, REJECTION_LAP, SEARCH_LAP, STEADY_LAP, Workload};
use super::harness::{Coins, Output, Parts, Timer, first_half, parts};

const CONTEXT: &[u8] = b"";

impl<S: SignatureScheme> Output<Local> for KeyPair<S> {
    fn parts(&self) -> Result<Parts> {
        parts(&[self.verifying_key.as_ref(), &self.signing_key])
    }
}

/// The results of one call.
struct Signed<T>(T);

impl<T: AsRef<[u8]>> Output for Signed<Result<T, Error>> {
    fn parts(&self) -> Result<Parts> {
        parts(&[self.0.as_ref().map_err(Error::clone)?.as_ref()])
    }
}

impl<T: AsRef<[u8]>> Output for Signed<Vec<Result<T, Error>>> {
    fn parts(&self) -> Result<Parts> {
        let bytes = |signed: &Result<T, Error>| {
            Ok(signed.as_ref().map_err(Error::clone)?.as_ref().to_vec())
        };
        self.0.iter().map(bytes).collect()
    }
}

fn sign<S: SignatureScheme>(
    sk: &[u8],
    message: &[u8],
    coins: &Coins,
) -> Signed<Result<S::Signature, Error>> {
    Signed(hazmat::sign::<S>(sk, message, CONTEXT, first_half(coins)))
}

pub fn run<S: SignatureScheme>(timer: &Timer) -> Result<()> {
    let oracle = Oracle {
        keygen: |coins| S::generate_from_seed(first_half(coins)).parts(),
        sign: |sk, message, coins| sign::<S>(sk, message, coins).parts(),
        verify: |(pk, message, signature)| S::verify(pk, message, CONTEXT, signature).parts(),
    };
    // An operation that retries is a mean over many inputs.
    let (keygen_lap, sign_lap) = match S::ALGORITHM.name().rsplit_once('-') {
        Some(("ml-dsa", _)) => (STEADY_LAP, REJECTION_LAP),
        Some(("falcon", _)) => (SEARCH_LAP, STEADY_LAP),
        _ => (STEADY_LAP, STEADY_LAP),
    };
    let workload = Workload::new(timer, oracle, sign_lap)?;
    workload.keygen_in_laps_of(keygen_lap, |coins| S::generate_from_seed(first_half(coins)))?;
    workload.sign(sign::<S>)?;
    workload.verify(|(pk, message, signature)| S::verify(pk, message, CONTEXT, signature))?;

    let pk = VerifyingKey::<S>::from_bytes(&workload.prepared_keys().pk)?;
    let sk = SigningKey::<S>::from_bytes(&workload.prepared_keys().sk)?;
    workload.sign_prepared(|message, coins| {
        Signed(hazmat::sign_prepared(
            &sk,
            message,
            CONTEXT,
            first_half(coins),
        ))
    })?;
    workload.verify_prepared(|message, signature| pk.verify(message, CONTEXT, signature))?;

    if S::HAS_FAST_BATCHES {
        workload.sign_batch(|items| {
            Signed(hazmat::sign_batch::<S>(
                &items.map(|(sk, m, coins)| (sk, m, CONTEXT, first_half(coins))),
            ))
        })?;
        workload.verify_batch(|items| {
            S::verify_batch(&items.map(|(pk, m, signature)| (pk, m, CONTEXT, signature)))
        })?;
    }
    Ok(())
}
