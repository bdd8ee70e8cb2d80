//! `cargo xtask bench`. A scheme adds a file of peers and targets, and its entry in [`SCHEMES`].

mod falcon;
mod field;
mod fixed_weight;
mod ml_dsa;
mod ml_kem;
mod newhope;
mod ntru_prime;
mod ntt;
mod peers;
mod report;
mod scheme;
mod times;
mod trapdoor;

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use field::Field;
pub use fixed_weight::plot;
pub use report::table;
use scheme::{Peer, Program, Scheme};
use times::Times;

const SCHEMES: &[Scheme] = &[
    ml_kem::SCHEME,
    ml_dsa::SCHEME,
    ml_dsa::KERNELS,
    falcon::SCHEME,
    falcon::SOLVER,
    ntt::SCHEME,
    ntt::GROWTH,
    newhope::WITH_HASHES,
    newhope::WITH_AES,
    newhope::STEPS,
    ntru_prime::SNTRUP_761,
    ntru_prime::NTRULPR_761,
    ntru_prime::OTHER_SIZES,
    fixed_weight::SCHEME,
    fixed_weight::SORT,
    fixed_weight::SIZES,
    fixed_weight::SAMPLINGS,
    trapdoor::GAUSSIAN,
    trapdoor::SCHEME,
    trapdoor::GPV_AND_IBE,
];

#[derive(clap::Args)]
pub struct Arguments {
    /// Time only the names that start with one of these
    #[arg(value_name = "PREFIX")]
    prefixes: Vec<String>,
    /// How many times to run every program; a time is the median over the rounds
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    /// Build and run only the peers whose names start with one of these
    #[arg(long, value_name = "PREFIX,...", value_delimiter = ',')]
    peers: Vec<String>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let all_names = SCHEMES.iter().flat_map(|scheme| scheme.names);
    let mut names = choose("name", all_names.copied().collect(), &arguments.prefixes)?;
    for kernels in SCHEMES {
        if let Program::Kernels { scheme } = kernels.program
            && arguments
                .prefixes
                .iter()
                .any(|prefix| matches(scheme, prefix))
        {
            names.extend(kernels.names);
        }
    }
    let is_chosen = |scheme: &&Scheme| scheme.names.iter().any(|name| names.contains(name));
    let schemes: Vec<&Scheme> = SCHEMES.iter().filter(is_chosen).collect();

    let rivals = schemes.iter().flat_map(|scheme| scheme.rivals);
    let mut peers = Vec::from_iter(BTreeSet::<Peer>::from_iter(rivals.map(|rival| rival.peer)));
    let chosen = choose(
        "peer",
        peers.iter().map(|peer| peer.name).collect(),
        &arguments.peers,
    )?;
    peers.retain(|peer| chosen.contains(&peer.name));

    let mut field = Field::build(&schemes, &peers, &names)?;
    let mut times = Times::default();
    for round in 1..=arguments.rounds {
        eprintln!("round {round} of {}", arguments.rounds);
        field.run_round(&mut times)?;
    }

    println!(
        "{}",
        report::preamble(arguments.rounds, &field.absences, &times)
    );
    for scheme in schemes {
        println!("{}", report::section(scheme, &names, &times));
    }
    (ntt::summaries(&times).chain(trapdoor::two_threads(&times)))
        .chain(falcon::summaries(&times))
        .chain(ntru_prime::summaries(&times))
        .chain(fixed_weight::summaries(&times))
        .for_each(|summary| println!("{summary}"));
    Ok(())
}

fn matches(name: &str, prefix: &str) -> bool {
    name.starts_with(&prefix.to_ascii_lowercase())
}

/// Those of `all` that start with one of `prefixes`, or all of them if there is no prefix.
fn choose(
    kind: &str,
    mut all: Vec<&'static str>,
    prefixes: &[String],
) -> Result<Vec<&'static str>> {
    for prefix in prefixes {
        ensure!(
            all.iter().any(|name| matches(name, prefix)),
            "no {kind} starts with {prefix:?}; expected the start of one of: {}",
            all.join(", ")
        );
    }
    all.retain(|name| prefixes.is_empty() || prefixes.iter().any(|prefix| matches(name, prefix)));
    Ok(all)
}
