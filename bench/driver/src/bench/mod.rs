//! `cargo xtask bench`. A scheme adds a file, and its entries in [`SCHEMES`] and [`sections::SECTIONS`].

mod chart;
mod falcon;
mod field;
mod fixed_weight;
mod floor;
mod grid;
mod handshake;
mod heat;
mod hpke;
mod itself;
mod ml_dsa;
mod ml_kem;
mod newhope;
mod ntru_prime;
mod ntt;
mod openssl;
mod pages;
mod peers;
mod pin;
mod python;
mod ratio;
mod report;
mod ring;
mod saved;
mod scheme;
mod sections;
mod side;
mod stopwatch;
mod targets;
mod times;
mod trapdoor;
mod turns;

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use anyhow::{Result, ensure};

use crate::paths;
use crate::prefixes::{choose, choose_by};
use field::Field;
use saved::Run;
use scheme::{Peer, Program, Scheme};
use times::Times;

const SCHEMES: &[Scheme] = &[
    ml_kem::SCHEME,
    ml_dsa::SCHEME,
    floor::SCHEME,
    ml_dsa::KERNELS,
    falcon::SCHEME,
    falcon::SOLVER,
    ntt::SCHEME,
    ntt::GROWTH,
    ring::SCHEME,
    ring::MATRICES,
    ring::KERNELS,
    newhope::SCHEME,
    newhope::STEPS,
    ntru_prime::STREAMLINED,
    ntru_prime::LPRIME,
    fixed_weight::SCHEME,
    fixed_weight::SORT,
    fixed_weight::SIZES,
    fixed_weight::SAMPLINGS,
    trapdoor::GAUSSIAN,
    trapdoor::SCHEME,
    trapdoor::MODULES,
    trapdoor::GPV_AND_IBE,
    handshake::X25519,
    handshake::X_WING,
    handshake::TLS,
    openssl::SCHEME,
    hpke::SCHEME,
    python::SCHEME,
];

#[derive(clap::Args)]
pub struct Arguments {
    /// Time only the names that start with one of these
    #[arg(value_name = "PREFIX")]
    prefixes: Vec<String>,
    /// How many times to start every program anew; a figure is the median over all its turns
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    /// Build and run only the peers whose names start with one of these
    #[arg(long, value_name = "PREFIX,...", value_delimiter = ',')]
    peers: Vec<String>,
    /// Run `quincunx speed` against a separate program, instead of the peers
    #[arg(long, conflicts_with = "peers")]
    stopwatch: bool,
    /// Time each side against itself, and fail unless every ratio is from 0.97 to 1.03
    #[arg(long, conflicts_with = "write")]
    against_itself: bool,
    /// Where to save the raw figures, after each round; by default, in target/bench/
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Time nothing, and take the figures of these saved runs together
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["prefixes", "rounds", "peers", "stopwatch", "save"])]
    from: Vec<PathBuf>,
    /// Replace the tables of the docs that have new figures; a whole run also redoes the headlines and the chart
    #[arg(long)]
    write: bool,
}

impl Arguments {
    /// The names to time and the peers to run. Fails if a prefix chooses nothing.
    pub fn choose(&self) -> Result<(Vec<String>, Vec<Peer>)> {
        if self.stopwatch {
            let names = choose("name", &stopwatch::NAMES, &self.prefixes)?;
            return Ok((names, Vec::new()));
        }
        let all = Vec::from_iter(SCHEMES.iter().flat_map(|scheme| scheme.names).copied());
        let names = choose_by("name", &all, &self.prefixes, |prefix| {
            let chosen = SCHEMES.iter().flat_map(|x| match x.program {
                Program::Kernels { scheme } if scheme.starts_with(prefix) => x.chosen_by(""),
                _ => x.chosen_by(prefix),
            });
            chosen.collect()
        })?;
        let is_chosen = |scheme: &&Scheme| names.iter().any(|name| scheme.has(name));
        let rivals = SCHEMES.iter().filter(is_chosen).flat_map(|x| x.rivals);
        let mut peers = Vec::from_iter(BTreeSet::from_iter(rivals.map(|rival| rival.peer)));
        let all = Vec::from_iter(peers.iter().map(|peer| peer.name));
        let chosen = choose("peer", &all, &self.peers)?;
        peers.retain(|peer| chosen.iter().any(|name| name == peer.name));
        Ok((names, peers))
    }

    /// Only a run shows whether a peer has one of the names, and can use this CPU.
    fn check_peers_ran(&self, peers: &[Peer], times: &Times) -> Result<()> {
        let mut ran = Vec::from_iter(peers.iter().map(|peer| peer.name));
        ran.retain(|peer| times.has(peer));
        choose("peer with a figure on this CPU", &ran, &self.peers).map(drop)
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let run = match arguments.from.is_empty() {
        true => measure(arguments)?,
        false => Run::load(&arguments.from)?,
    };
    println!("{}", report::preamble(&run));
    if arguments.against_itself {
        return itself::check(&run.times);
    }
    for section in SCHEMES
        .iter()
        .filter_map(|x| report::section(x, &run.times))
    {
        println!("{section}");
    }
    for (heading, _, table) in sections::SECTIONS {
        if let Some(table) = table(&run.times) {
            println!("## As in the docs: {heading}\n\n{table}");
        }
    }
    if let Some(table) = targets::report(&run.times) {
        println!("## Targets\n\n{table}");
    }
    if arguments.write {
        pages::write(&run)?;
    }
    Ok(())
}

fn measure(arguments: &Arguments) -> Result<Run> {
    let (names, peers) = arguments.choose()?;
    let file = match &arguments.save {
        Some(file) => file.clone(),
        None => {
            let folder = paths::root().join("target/bench");
            fs::create_dir_all(&folder)?;
            folder.join(format!("{}.json", UNIX_EPOCH.elapsed()?.as_secs()))
        }
    };
    ensure!(
        !file.exists(),
        "{} exists; expected a new file for the figures",
        file.display()
    );
    let mut field = match arguments.stopwatch {
        true => stopwatch::field(&names)?,
        false => Field::build(&peers, &names)?,
    };
    if arguments.against_itself {
        field.double(itself::AGAIN);
    }
    let mut heats = heat::group(field.entrants);
    let mut run = Run::on_this_cpu();
    run.note(field.absences);
    // A file that cannot be written is found before the first round.
    run.save(&file)?;
    for round in 1..=arguments.rounds {
        eprintln!("round {round} of {}", arguments.rounds);
        for heat in &mut heats {
            heat::run(heat, &mut run.times)?;
        }
        run.save(&file)?;
        arguments.check_peers_ran(&peers, &run.times)?;
    }
    eprintln!("The raw figures are in {}", file.display());
    Ok(run)
}

#[test]
fn a_peer_that_was_asked_for_must_give_a_figure() {
    let line = ["xtask", "bench", "ml-kem-512", "--peers", "wolf,grav"];
    let crate::Task::Bench(arguments) = clap::Parser::parse_from(line) else {
        panic!("another task was parsed");
    };
    let (_, peers) = arguments.choose().unwrap();
    let mut figures = Vec::from(["avx2", "wolfssl"].map(|who| (who, "ml-kem-512", "encap", 1.0)));
    let error = arguments.check_peers_ran(&peers, &Times::of(&figures));
    assert!(error.unwrap_err().to_string().contains("\"grav\""));
    figures.push(("graviola", "ml-kem-512", "encap", 1.0));
    assert!(
        arguments
            .check_peers_ran(&peers, &Times::of(&figures))
            .is_ok()
    );
}
