//! The inputs and the checks for timing any signature scheme.

use std::array::from_fn;

use anyhow::{Result, ensure};

use super::inputs::{BATCH, KEYS, PER_LOADED_KEY, fresh, pick};
use super::output::{counted, exactly};
use super::{Coins, Output, Parts, Timer, coins, first_half, parts};

/// A rejection loop's time is skewed, so the median of short laps lies below its mean. With laps
/// of this many signatures, the gap is about 0.1%.
pub const REJECTION_LAP: usize = 256;
/// The same for a key generation that tries many candidates. It is slow, so the gap is about 1%.
pub const SEARCH_LAP: usize = 32;
/// For a signer that almost never starts again, laps need not be long.
pub const STEADY_LAP: usize = 1;

type Message = [u8; 32];
/// A public key, a message and a signature.
type Claim<'a> = (&'a [u8], &'a [u8], &'a [u8]);

/// The untimed operations that make the inputs and check the results. Contexts are empty.
pub struct Oracle {
    pub keygen: fn(&Coins) -> Result<Parts>,
    pub sign: fn(&[u8], &[u8], &Coins) -> Result<Parts>,
    pub verify: fn(Claim) -> Result<Parts>,
}

/// A signature whose length varies.
pub struct Signature(pub Vec<u8>);

impl Output for Signature {
    fn parts(&self) -> Result<Parts> {
        parts(&[&self.0])
    }
}

/// A key pair, and a message signed with it.
pub struct Signed {
    pub pk: Vec<u8>,
    pub sk: Vec<u8>,
    message: Message,
    signature: Vec<u8>,
}

impl Signed {
    fn claim(&self) -> Claim<'_> {
        (&self.pk, &self.message, &self.signature)
    }
}

impl Oracle {
    fn signed(&self, keys: &[Vec<u8>], coins: &Coins) -> Result<Signed> {
        let ([pk, sk], message) = (exactly(keys)?, *first_half(coins));
        let [signature] = exactly(&(self.sign)(&sk, &message, coins)?)?;
        Ok(Signed {
            pk,
            sk,
            message,
            signature,
        })
    }
}

/// Times a signature scheme. Each public method is named after the figure that it reports.
pub struct Workload<'a> {
    timer: &'a Timer<'a>,
    oracle: Oracle,
    signing_lap: usize,
    many_keys: Vec<Signed>,
    one_key: Vec<Signed>,
}

impl<'a> Workload<'a> {
    /// A lap of signing makes at least `signing_lap` signatures.
    pub fn new(timer: &'a Timer<'a>, oracle: Oracle, signing_lap: usize) -> Result<Self> {
        let many_keys = (0..KEYS)
            .map(|i| oracle.signed(&(oracle.keygen)(&coins(i))?, &coins(i)))
            .collect::<Result<_>>()?;
        let keys = (oracle.keygen)(&coins(0))?;
        let one_key = (0..PER_LOADED_KEY)
            .map(|i| oracle.signed(&keys, &coins(i)))
            .collect::<Result<_>>()?;
        Ok(Self {
            timer,
            oracle,
            signing_lap,
            many_keys,
            one_key,
        })
    }

    /// The keys that the prepared calls must have loaded. They come from `coins(0)`.
    pub fn prepared_keys(&self) -> &Signed {
        &self.one_key[0]
    }

    pub fn keygen<M, T: Output<M>>(&self, call: impl Fn(&Coins) -> T + Sync) -> Result<()> {
        self.keygen_in_laps_of(1, call)
    }

    /// [`keygen`](Self::keygen) with `least` seeds or more in each lap.
    pub fn keygen_in_laps_of<M, T: Output<M>>(
        &self,
        least: usize,
        call: impl Fn(&Coins) -> T + Sync,
    ) -> Result<()> {
        let check = |number: usize, output: T| {
            let signed = self.oracle.signed(&output.parts()?, &coins(number))?;
            (self.oracle.verify)(signed.claim()).map(drop)
        };
        let timed = |number: usize| call(&coins(number));
        self.timer.time_in_laps_of(least, "keygen", 1, timed, check)
    }

    pub fn sign<M, T: Output<M>>(
        &self,
        call: impl Fn(&[u8], &[u8], &Coins) -> T + Sync,
    ) -> Result<()> {
        self.time_sign("sign", &self.many_keys, |[(sk, m, coins)]| {
            call(sk, m, coins)
        })
    }

    pub fn verify<M, T: Output<M>>(&self, call: impl Fn(Claim) -> T + Sync) -> Result<()> {
        self.time_verify("verify", &self.many_keys, |[claim]| call(claim))
    }

    pub fn sign_prepared<M, T: Output<M>>(
        &self,
        call: impl Fn(&[u8], &Coins) -> T + Sync,
    ) -> Result<()> {
        self.time_sign("sign-prepared", &self.one_key, |[(_, m, coins)]| {
            call(m, coins)
        })
    }

    pub fn verify_prepared<M, T: Output<M>>(
        &self,
        call: impl Fn(&[u8], &[u8]) -> T + Sync,
    ) -> Result<()> {
        self.time_verify("verify-prepared", &self.one_key, |[(_, m, signature)]| {
            call(m, signature)
        })
    }

    pub fn sign_batch<M, T: Output<M>>(
        &self,
        call: impl Fn([(&[u8], &[u8], &Coins); BATCH]) -> T + Sync,
    ) -> Result<()> {
        self.time_sign("sign-batch", &self.many_keys, call)
    }

    pub fn verify_batch<M, T: Output<M>>(
        &self,
        call: impl Fn([Claim; BATCH]) -> T + Sync,
    ) -> Result<()> {
        self.time_verify("verify-batch", &self.many_keys, call)
    }

    fn time_sign<const N: usize, M, T: Output<M>>(
        &self,
        op: &str,
        cases: &[Signed],
        call: impl Fn([(&[u8], &[u8], &Coins); N]) -> T + Sync,
    ) -> Result<()> {
        let timed = |number: usize| {
            let (picked, coins) = (pick::<N, _>(cases, number), fresh::<N>(number));
            call(from_fn(|i| {
                (&picked[i].sk[..], &picked[i].message[..], &coins[i])
            }))
        };
        let check = |number: usize, output: T| {
            let mut items = pick::<N, _>(cases, number)
                .into_iter()
                .zip(counted(&output, N)?);
            items.try_for_each(|(case, signature)| {
                (self.oracle.verify)((&case.pk, &case.message, &signature)).map(drop)
            })
        };
        self.timer
            .time_in_laps_of(self.signing_lap, op, N, timed, check)
    }

    fn time_verify<const N: usize, M, T: Output<M>>(
        &self,
        op: &str,
        cases: &[Signed],
        call: impl Fn([Claim; N]) -> T + Sync,
    ) -> Result<()> {
        let claims = |number: usize| pick(cases, number).map(Signed::claim);
        let mut forged = claims(0);
        forged[N - 1].1 = b"a message that was never signed";
        ensure!(call(forged).parts().is_err(), "{op} accepted a forgery");
        let check = |_, output: T| counted(&output, N).map(drop);
        self.timer.time(op, N, |number| call(claims(number)), check)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrong_results_give_no_figure() {
        // A toy whose two keys are equal, and whose signature is the key followed by the message.
        let toy = Oracle {
            keygen: |coins| Ok(vec![coins.to_vec(); 2]),
            sign: |sk, message, _| Ok(vec![[sk, message].concat()]),
            verify: |(pk, message, signature)| {
                ensure!(signature == [pk, message].concat(), "invalid");
                ().parts()
            },
        };
        let timer = Timer::new(1, &|op, _| panic!("{op} was reported")).unwrap();
        let workload = Workload::new(&timer, toy, 1).unwrap();
        let strings = |count: u8| Vec::from_iter((0..count).map(|byte| [vec![byte]]));
        for (outcome, cause) in [
            (workload.keygen(|_| strings(2)), "invalid"),
            (workload.sign(|_, _, _| strings(1)), "invalid"),
            (workload.sign_batch(|_| strings(0)), "found 0"),
            (workload.verify(|_| ()), "accepted a forgery"),
            (workload.verify(|_| Err::<(), _>("refused")), "refused"),
        ] {
            assert!(format!("{:#}", outcome.unwrap_err()).ends_with(cause));
        }
    }
}
