//! The inputs and the checks for timing any KEM.

use std::array::from_fn;

use anyhow::{Result, ensure};

use super::inputs::{BATCH, KEYS, PER_LOADED_KEY, fresh, pick};
use super::output::{counted, exactly};
use super::{Coins, Output, Parts, Timer, coins};

/// The untimed operations that make the inputs and check the results.
pub struct Oracle {
    pub keygen: fn(&Coins) -> Result<Parts>,
    pub encap: fn(&[u8], &Coins) -> Result<Parts>,
    pub decap: fn(&[u8], &[u8]) -> Result<Parts>,
}

/// A key pair, and a ciphertext made for it.
pub struct Exchange {
    pub ek: Vec<u8>,
    pub dk: Vec<u8>,
    ciphertext: Vec<u8>,
    secret: Vec<u8>,
}

impl Oracle {
    fn exchange(&self, keys: &[Vec<u8>], coins: &Coins) -> Result<Exchange> {
        let [ek, dk] = exactly(keys)?;
        let [ciphertext, secret] = exactly(&(self.encap)(&ek, coins)?)?;
        Ok(Exchange {
            ek,
            dk,
            ciphertext,
            secret,
        })
    }

    fn check(&self, dk: &[u8], ciphertext: &[u8], secret: &[u8]) -> Result<()> {
        ensure!(
            (self.decap)(dk, ciphertext)? == [secret],
            "the two sides' secrets differ"
        );
        Ok(())
    }
}

/// Times a KEM. Each public method is named after the figure that it reports.
pub struct Workload<'a> {
    timer: &'a Timer<'a>,
    oracle: Oracle,
    many_keys: Vec<Exchange>,
    one_key: Vec<Exchange>,
}

impl<'a> Workload<'a> {
    pub fn new(timer: &'a Timer<'a>, oracle: Oracle) -> Result<Self> {
        let exchange = |key: usize, message: usize| {
            oracle.exchange(&(oracle.keygen)(&coins(key))?, &coins(message))
        };
        let many_keys = (0..KEYS).map(|i| exchange(i, i)).collect::<Result<_>>()?;
        let one_key = (0..PER_LOADED_KEY)
            .map(|i| exchange(0, i))
            .collect::<Result<_>>()?;
        Ok(Self {
            timer,
            oracle,
            many_keys,
            one_key,
        })
    }

    /// The keys that the prepared calls must have loaded. They come from `coins(0)`.
    pub fn prepared_keys(&self) -> &Exchange {
        &self.one_key[0]
    }

    pub fn keygen<M, T: Output<M>>(&self, call: impl Fn(&Coins) -> T + Sync) -> Result<()> {
        self.time_keygen("keygen", |[coins]| call(coins))
    }

    pub fn encap<M, T: Output<M>>(&self, call: impl Fn(&[u8], &Coins) -> T + Sync) -> Result<()> {
        self.time_encap("encap", &self.many_keys, |[(ek, coins)]| call(ek, coins))
    }

    pub fn decap<M, T: Output<M>>(&self, call: impl Fn(&[u8], &[u8]) -> T + Sync) -> Result<()> {
        self.time_decap("decap", &self.many_keys, |[(dk, c)]| call(dk, c))
    }

    pub fn encap_prepared<M, T: Output<M>>(&self, call: impl Fn(&Coins) -> T + Sync) -> Result<()> {
        self.time_encap("encap-prepared", &self.one_key, |[(_, coins)]| call(coins))
    }

    pub fn decap_prepared<M, T: Output<M>>(&self, call: impl Fn(&[u8]) -> T + Sync) -> Result<()> {
        self.time_decap("decap-prepared", &self.one_key, |[(_, c)]| call(c))
    }

    pub fn keygen_batch<M, T: Output<M>>(
        &self,
        call: impl Fn(&[Coins; BATCH]) -> T + Sync,
    ) -> Result<()> {
        self.time_keygen("keygen-batch", call)
    }

    pub fn encap_batch<M, T: Output<M>>(
        &self,
        call: impl Fn([(&[u8], &Coins); BATCH]) -> T + Sync,
    ) -> Result<()> {
        self.time_encap("encap-batch", &self.many_keys, call)
    }

    pub fn decap_batch<M, T: Output<M>>(
        &self,
        call: impl Fn([(&[u8], &[u8]); BATCH]) -> T + Sync,
    ) -> Result<()> {
        self.time_decap("decap-batch", &self.many_keys, call)
    }

    fn time_keygen<const N: usize, M, T: Output<M>>(
        &self,
        op: &str,
        call: impl Fn(&[Coins; N]) -> T + Sync,
    ) -> Result<()> {
        let check = |number: usize, output: T| {
            counted(&output, 2 * N)?.chunks(2).try_for_each(|keys| {
                let x = self.oracle.exchange(keys, &coins(number))?;
                self.oracle.check(&x.dk, &x.ciphertext, &x.secret)
            })
        };
        self.timer.time(op, N, |number| call(&fresh(number)), check)
    }

    fn time_encap<const N: usize, M, T: Output<M>>(
        &self,
        op: &str,
        exchanges: &[Exchange],
        call: impl Fn([(&[u8], &Coins); N]) -> T + Sync,
    ) -> Result<()> {
        let timed = |number: usize| {
            let (picked, coins) = (pick::<N, _>(exchanges, number), fresh::<N>(number));
            call(from_fn(|i| (&picked[i].ek[..], &coins[i])))
        };
        let check = |number: usize, output: T| {
            let sent = counted(&output, 2 * N)?;
            let mut items = pick::<N, _>(exchanges, number)
                .into_iter()
                .zip(sent.chunks(2));
            items.try_for_each(|(x, sent)| self.oracle.check(&x.dk, &sent[0], &sent[1]))
        };
        self.timer.time(op, N, timed, check)
    }

    fn time_decap<const N: usize, M, T: Output<M>>(
        &self,
        op: &str,
        exchanges: &[Exchange],
        call: impl Fn([(&[u8], &[u8]); N]) -> T + Sync,
    ) -> Result<()> {
        let timed =
            |number: usize| call(pick(exchanges, number).map(|x| (&x.dk[..], &x.ciphertext[..])));
        let check = |number: usize, output: T| {
            let sent = pick::<N, _>(exchanges, number).map(|x| &x.secret[..]);
            ensure!(output.parts()? == sent, "the two sides' secrets differ");
            Ok(())
        };
        self.timer.time(op, N, timed, check)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrong_results_give_no_figure() {
        // A toy whose two keys are equal, and whose secret is the key followed by the ciphertext.
        let toy = Oracle {
            keygen: |coins| Ok(vec![coins.to_vec(); 2]),
            encap: |ek, coins| Ok(vec![coins.to_vec(), [ek, coins].concat()]),
            decap: |dk, ciphertext| Ok(vec![[dk, ciphertext].concat()]),
        };
        let timer = Timer::new(1, &|op, _| panic!("{op} was reported")).unwrap();
        let workload = Workload::new(&timer, toy).unwrap();
        let strings = |count: u8| Vec::from_iter((0..count).map(|byte| [vec![byte]]));
        for (outcome, cause) in [
            (workload.keygen(|_| strings(2)), "secrets differ"),
            (workload.encap(|_, _| strings(2)), "secrets differ"),
            (workload.decap(|_, _| strings(1)), "secrets differ"),
            (workload.encap_batch(|_| strings(0)), "found 0"),
        ] {
            assert!(format!("{:#}", outcome.unwrap_err()).ends_with(cause));
        }
    }
}
