//! Gueron and Schlieker's Table 1: NewHope with each of their improvements to Parse in turn.
//!
//! The first two steps exist only here. All five share the rest of the exchange.

use anyhow::{Result, ensure};
use quincunx::Secret;
use quincunx::internals::hash::{Function, Sponge};
use quincunx::internals::kernel::q12289::{N, PublicPoly, Q};
use quincunx::internals::newhope::{
    Expander, offer_at_random, offer_from_seeds, respond_at_random,
};
use quincunx::newhope::{Generator, Response, Server, hazmat, parse, respond};
use quincunx_timing::newhope::{time_exchange, time_parse};
use quincunx_timing::{Output, Parts, Suite, Timer, parts};

pub const FOURTEEN_BITS: Suite = Suite {
    name: "parse-14-bit",
    run: |timer| run(timer, fourteen_bits),
};
pub const SIXTEEN_BITS: Suite = Suite {
    name: "parse-16-bit",
    run: |timer| {
        let shipped = parse(Generator::Shake128, &[1; 32]);
        ensure!(
            expanded(sixteen_bits, &[1; 32]) == shipped,
            "the vectorised parse differs"
        );
        run(timer, sixteen_bits)
    },
};
pub const VECTORISED: Suite = Suite {
    name: "parse-vectorised",
    run: |timer| run_shipped(timer, Generator::Shake128),
};
pub const SHA256: Suite = Suite {
    name: "parse-sha256",
    run: |timer| run_shipped(timer, Generator::Sha256),
};
pub const AES: Suite = Suite {
    name: "parse-aes",
    run: |timer| run_shipped(timer, Generator::Aes256),
};

const MODULUS: u16 = Q as u16;

/// The first NewHope: a quarter of the candidates are rejected.
fn fourteen_bits(a: &mut PublicPoly, seed: &[u8; 32]) {
    one_at_a_time(a, seed, |word| Some(word & 0x3fff).filter(|&x| x < MODULUS));
}

/// A sixteenth are.
fn sixteen_bits(a: &mut PublicPoly, seed: &[u8; 32]) {
    one_at_a_time(a, seed, |word| {
        (word < 5 * MODULUS).then_some(word % MODULUS)
    });
}

fn one_at_a_time(a: &mut PublicPoly, seed: &[u8; 32], accept: impl Fn(u16) -> Option<u16>) {
    let mut sponge = Sponge::new(Function::SHAKE128);
    sponge.absorb(seed);
    let (mut block, mut found) = ([0; Function::SHAKE128.rate()], 0);
    while found < N {
        sponge.squeeze(&mut block);
        let words = block
            .as_chunks()
            .0
            .iter()
            .map(|&pair| u16::from_le_bytes(pair));
        for (slot, value) in a.0[found..].iter_mut().zip(words.filter_map(&accept)) {
            *slot = value;
            found += 1;
        }
    }
}

fn expanded(expand: Expander, seed: &[u8; 32]) -> [u16; N] {
    let mut a = PublicPoly::ZERO;
    expand(&mut a, seed);
    a.0
}

fn run(timer: &Timer, expand: Expander) -> Result<()> {
    time_exchange(
        timer,
        || offer_at_random(expand),
        || offer_from_seeds(expand, &[1; 32], &[2; 32]),
        |server| server.message(),
        |message| respond_at_random(expand, message),
        Server::finish,
    )?;
    time_parse(timer, |seed| expanded(expand, seed))
}

fn run_shipped(timer: &Timer, generator: Generator) -> Result<()> {
    time_exchange(
        timer,
        || Server::new(generator),
        || hazmat::server(generator, &[1; 32], &[2; 32]),
        |server| server.message(),
        |message| respond(generator, message),
        Server::finish,
    )?;
    time_parse(timer, |seed| parse(generator, seed))
}

/// Lets this crate implement [`Output`] for the library's types.
enum Local {}

impl Output<Local> for Response {
    fn parts(&self) -> Result<Parts> {
        parts(&[&self.message, &self.shared_secret])
    }
}

impl Output<Local> for Secret<32> {
    fn parts(&self) -> Result<Parts> {
        parts(&[self])
    }
}
