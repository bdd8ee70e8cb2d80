//! A heat: the figures that take turns with each other, so that any two of them have a ratio.

use std::process::Command;
use std::time::{Instant, UNIX_EPOCH};

use anyhow::{Context, Result};

use super::field::TWO_THREADS;
use super::side::Side;
use super::times::Times;
use super::{newhope, pin, turns};

/// One figure of one build of a back end or peer.
pub struct Entrant {
    pub who: String,
    pub build: &'static str,
    pub name: String,
    pub op: String,
    pub command: Command,
}

impl Entrant {
    /// Entrants share a heat if this is equal. A variant of an operation runs beside the plain one.
    fn heat(&self) -> (&str, &str) {
        let mut variants = ["-batch", "-parallel", "-as-specified", "-kernels"].into_iter();
        let op = self.op.trim_end_matches("-floor");
        let plain = variants.find_map(|suffix| op.strip_suffix(suffix));
        if self.op.starts_with("rank-") {
            return (&self.name, "rank");
        }
        let steps = &newhope::STEPS;
        let name = if steps.has(&self.name) {
            steps.title
        } else {
            &self.name
        };
        (name, plain.unwrap_or(op))
    }

    fn start(&mut self) -> Result<Side> {
        let mut start = || Side::start(&mut self.command, &self.name, &self.op);
        match self.who.starts_with(TWO_THREADS) {
            true => start(),
            false => pin::on_one_core(start),
        }
    }

    fn failure(&self) -> String {
        format!("cannot time {}'s {} {}", self.who, self.name, self.op)
    }
}

/// The heats, in the order of their first entrants.
pub fn group(entrants: Vec<Entrant>) -> Vec<Vec<Entrant>> {
    let mut heats: Vec<Vec<Entrant>> = Vec::new();
    for entrant in entrants {
        match heats
            .iter_mut()
            .find(|heat| heat[0].heat() == entrant.heat())
        {
            Some(heat) => heat.push(entrant),
            None => heats.push(vec![entrant]),
        }
    }
    heats
}

/// Each entrant gets a new process, so no round has the memory layout of another.
pub fn run(heat: &mut [Entrant], times: &mut Times) -> Result<()> {
    let mut sides = Vec::new();
    for entrant in &mut *heat {
        sides.push(entrant.start().with_context(|| entrant.failure())?);
    }
    let (stamp, start) = (UNIX_EPOCH.elapsed()?.as_micros() as u64, Instant::now());
    let turn = |i: usize| sides[i].turn().with_context(|| heat[i].failure());
    let all = pin::on_one_core(|| turns::take(heat.len(), turn, || start.elapsed()))?;
    for ((entrant, side), turns) in heat.iter().zip(sides).zip(all) {
        side.finish().with_context(|| entrant.failure())?;
        let figure = (&*entrant.who, &*entrant.name, &*entrant.op);
        times.record(figure, entrant.build, stamp, turns);
    }
    Ok(())
}

#[test]
fn what_a_table_compares_shares_a_heat() {
    let entrant = |(name, op): (&str, &str)| Entrant {
        who: "avx2".into(),
        build: "default",
        name: name.into(),
        op: op.into(),
        command: Command::new("unused"),
    };
    let figures = [
        ("x-wing", "encap"),
        ("x-wing", "encap-prepared"),
        ("ml-kem-768", "encap"),
        ("parse-14-bit", "server"),
        ("x-wing", "encap-batch"),
        ("parse-aes", "server"),
    ];
    let heats = group(figures.map(entrant).into());
    assert_eq!(Vec::from_iter(heats.iter().map(Vec::len)), [2, 1, 1, 2]);
}
