//! NewHope's figures.

use anyhow::Result;
use quincunx::newhope::{self, Generator, Response, Server, hazmat};

use super::Local;
use super::harness::newhope::{time_exchange, time_parse};
use super::harness::{Output, Parts, Suite, Timer, parts};

pub const SUITES: &[Suite] = &[
    Suite {
        name: "newhope",
        run: |timer| run(timer, Generator::Shake128),
    },
    Suite {
        name: "newhope-sha256",
        run: |timer| run(timer, Generator::Sha256),
    },
    Suite {
        name: "newhope-aes",
        run: |timer| run(timer, Generator::Aes256),
    },
];

fn run(timer: &Timer, generator: Generator) -> Result<()> {
    time_exchange(
        timer,
        || Server::new(generator),
        || hazmat::server(generator, &[1; 32], &[2; 32]),
        |server| server.message(),
        |message| newhope::respond(generator, message),
        Server::finish,
    )?;
    time_parse(timer, |seed| newhope::parse(generator, seed))
}

impl Output<Local> for Response {
    fn parts(&self) -> Result<Parts> {
        parts(&[&self.message, &self.shared_secret])
    }
}
