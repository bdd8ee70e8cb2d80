//! The inputs and the checks for timing NewHope, however it parses its seed.

use std::error::Error;

use anyhow::{Result, ensure};

use super::output::exactly;
use super::{Output, Timer, coins, first_half};

/// Times both sides. `replay` makes the same server each time, to check the client's secrets.
pub fn time_exchange<M, S, K: Output<M>, R: Output<M>, E: Error + Send + Sync + 'static>(
    timer: &Timer,
    start: impl Fn() -> Result<S, E> + Sync,
    replay: impl Fn() -> S + Sync,
    offer_of: fn(&S) -> &[u8],
    respond: impl Fn(&[u8]) -> Result<R, E> + Sync,
    finish: impl Fn(S, &[u8]) -> Result<K, E> + Sync,
) -> Result<()> {
    let agree = |server: S, client: R| {
        let [reply, secret] = exactly(&client.parts()?)?;
        let found = finish(server, &reply).parts()?;
        ensure!(found == [secret], "the two sides disagree");
        Ok(())
    };
    let offer = offer_of(&replay()).to_vec();

    // A true reply would put the client on the clock, and a stale one costs the server the same.
    // Its secret matches nobody's, so the check runs a whole exchange too.
    let [stale_reply, stale_secret] = exactly(&respond(&offer).parts()?)?;
    let serve = |_| finish(start()?, &stale_reply);
    timer.time("server", 1, serve, |_, secret| {
        let [secret] = exactly(&secret.parts()?)?;
        ensure!(secret != stale_secret, "a secret was repeated");
        let server = start()?;
        let client = respond(offer_of(&server))?;
        agree(server, client)
    })?;
    let check = |_, client: Result<R, E>| agree(replay(), client?);
    timer.time("client", 1, |_| respond(&offer), check)
}

/// Times the way from a seed to the public polynomial.
pub fn time_parse(timer: &Timer, parse: impl Fn(&[u8; 32]) -> [u16; 1024] + Sync) -> Result<()> {
    let call = |number| parse(first_half(&coins(number)));
    timer.time("parse", 1, call, |number, a| {
        ensure!(a.iter().all(|&x| x < 12289), "a coefficient is not reduced");
        ensure!(a != call(number + 1), "two seeds gave one polynomial");
        Ok(())
    })
}
