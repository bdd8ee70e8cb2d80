//! `cargo xtask bench`. A scheme adds a file, and its entries in [`SCHEMES`] and [`TABLES`].

mod chart;
mod falcon;
mod field;
mod fixed_weight;
mod goals;
mod grid;
mod ml_dsa;
mod ml_kem;
mod newhope;
mod ntru_prime;
mod ntt;
mod peers;
mod report;
mod saved;
mod scheme;
mod stopwatch;
mod times;
mod trapdoor;

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use anyhow::{Result, ensure};

use crate::markdown::Table;
use crate::paths;
use field::Field;
use saved::Run;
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

const PAGE: &str = "docs/performance.md";
const CHART: &str = "docs/speed.svg";

/// The tables of [`PAGE`].
const TABLES: &[fn(&Times) -> Option<Table>] = &[
    ml_kem::table,
    ml_dsa::table,
    ml_dsa::kernels,
    falcon::table,
    falcon::solver,
    ntt::table,
    ntt::means,
    ntt::growth,
    newhope::table,
    newhope::steps,
    ntru_prime::table,
    ntru_prime::other_sizes,
    fixed_weight::against_the_sort,
    fixed_weight::table_2,
    fixed_weight::whole_operations,
    trapdoor::gaussians,
    trapdoor::table,
    trapdoor::other_backends,
    trapdoor::two_threads,
    trapdoor::gpv_and_ibe,
    stopwatch::table,
    goals::misses,
    goals::table,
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
    /// Run `quincunx speed` against a separate program, instead of the peers
    #[arg(long, conflicts_with = "peers")]
    stopwatch: bool,
    /// Where to save the raw figures, after each round; by default, in target/bench/
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Time nothing, and take the figures of these saved runs together
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["prefixes", "rounds", "peers", "stopwatch", "save"])]
    from: Vec<PathBuf>,
    /// Replace the tables of docs/performance.md that have new figures; a whole run also draws docs/speed.svg
    #[arg(long)]
    write: bool,
}

impl Arguments {
    /// Fails if a prefix chooses nothing.
    pub fn choose(&self) -> Result<()> {
        self.peers(&schemes_with(&self.names()?)).map(drop)
    }

    fn names(&self) -> Result<Vec<&'static str>> {
        if self.stopwatch {
            return choose("name", stopwatch::NAMES.to_vec(), &self.prefixes);
        }
        let all = SCHEMES.iter().flat_map(|scheme| scheme.names);
        let mut names = choose("name", all.copied().collect(), &self.prefixes)?;
        for kernels in SCHEMES {
            if let Program::Kernels { scheme } = kernels.program
                && self.prefixes.iter().any(|prefix| matches(scheme, prefix))
            {
                names.extend(kernels.names);
            }
        }
        Ok(names)
    }

    fn peers(&self, schemes: &[&Scheme]) -> Result<Vec<Peer>> {
        let rivals = schemes.iter().flat_map(|scheme| scheme.rivals);
        let mut peers = Vec::from_iter(BTreeSet::from_iter(rivals.map(|rival| rival.peer)));
        let all = peers.iter().map(|peer| peer.name).collect();
        let chosen = choose("peer", all, &self.peers)?;
        peers.retain(|peer| chosen.contains(&peer.name));
        Ok(peers)
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let run = match arguments.from.is_empty() {
        true => measure(arguments)?,
        false => Run::load(&arguments.from)?,
    };
    println!("{}", report::preamble(&run));
    for section in SCHEMES
        .iter()
        .filter_map(|x| report::section(x, &run.times))
    {
        println!("{section}");
    }
    println!("## The tables of {PAGE}\n");
    let tables = Vec::from_iter(TABLES.iter().filter_map(|table| table(&run.times)));
    for table in &tables {
        println!("{}{}", table.marker(), table.text);
    }
    if arguments.write {
        write_docs(&run, &tables)?;
    }
    Ok(())
}

fn measure(arguments: &Arguments) -> Result<Run> {
    let names = arguments.names()?;
    let schemes = schemes_with(&names);
    let peers = arguments.peers(&schemes)?;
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
        false => Field::build(&schemes, &peers, &names)?,
    };
    let mut run = Run::on_this_cpu();
    // A file that cannot be written is found before the first round.
    run.save(&file)?;
    for round in 1..=arguments.rounds {
        eprintln!("round {round} of {}", arguments.rounds);
        field.run_round(&mut run.times)?;
        run.note(field.absences.clone());
        run.save(&file)?;
    }
    eprintln!("The raw figures are in {}", file.display());
    Ok(run)
}

fn write_docs(run: &Run, tables: &[Table]) -> Result<()> {
    let lacking = chart::lacking(&run.times);
    if lacking.is_empty() {
        fs::write(paths::root().join(CHART), chart::draw(&run.times, &run.cpu))?;
    } else {
        let lacking = lacking.join(", ");
        eprintln!("note: {CHART}, the goals and the misses stay, as the run lacks {lacking}");
    }
    let page = with_tables(paths::read(PAGE)?, tables, lacking.is_empty());
    Ok(fs::write(paths::root().join(PAGE), page)?)
}

/// A summary of part of the benchmark would drop the losses of the rest, so it replaces nothing.
fn with_tables(mut page: String, tables: &[Table], is_whole: bool) -> String {
    let is_wanted = |table: &&Table| is_whole || !goals::SUMMARIES.contains(&table.name);
    for table in tables.iter().filter(is_wanted) {
        match table.spliced_into(&page) {
            Some(spliced) => page = spliced,
            None => eprint!("note: {PAGE} has no line {}", table.marker()),
        }
    }
    page
}

fn schemes_with(names: &[&str]) -> Vec<&'static Scheme> {
    let is_chosen = |scheme: &&Scheme| scheme.names.iter().any(|name| names.contains(name));
    SCHEMES.iter().filter(is_chosen).collect()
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

#[test]
fn part_of_the_benchmark_replaces_its_own_tables_and_no_summary() {
    let times = Times::of(&[
        ("avx512", "ml-kem-512", "keygen", 100.0),
        ("wolfssl", "ml-kem-512", "keygen", 50.0),
    ]);
    let tables = Vec::from_iter(TABLES.iter().filter_map(|table| table(&times)));
    let page = "<!-- table: ml-kem -->\n| time |\n\n<!-- table: misses -->\n| loss |\n";
    for is_whole in [false, true] {
        let page = with_tables(page.into(), &tables, is_whole);
        assert!(!page.contains("| time |"), "{page}");
        assert_eq!(page.contains("| loss |"), !is_whole, "{page}");
    }
}
