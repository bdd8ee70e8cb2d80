//! `quincunx speed`. The parameter sets come from the library's list, and the rest from [`OTHERS`].

mod fixed_weight;
mod gaussian;
mod hpke;
mod ibe;
mod kem;
mod newhope;
mod ntt;
mod ring;
mod signature;
mod trapdoor;

use std::io::{self, Write};

use anyhow::{Result, bail};
use quincunx::{Algorithm, Kem, Rng, SignatureScheme, Visitor};
use quincunx_timing as harness;

use harness::{Output, Parts, Suite, coins, first_half, print};

const OTHERS: &[&[Suite]] = &[
    newhope::SUITES,
    ntt::SUITES,
    ntt::GROWTH,
    ring::SUITES,
    fixed_weight::SUITES,
    hpke::SUITES,
    gaussian::SUITES,
    trapdoor::SUITES,
    trapdoor::MODULE_SUITES,
];

struct Runner;

impl Visitor for Runner {
    type Output = fn(&harness::Timer) -> Result<()>;

    fn kem<K: Kem>(self) -> Self::Output {
        kem::run::<K>
    }

    fn signature_scheme<S: SignatureScheme>(self) -> Self::Output {
        signature::run::<S>
    }

    fn ibe(self) -> Self::Output {
        ibe::run
    }
}

const HELP: &str = "\
Operations:
  keygen        from a seed to the bytes of both keys; for Falcon, a mean over seeds
  encap, decap  from the bytes of a key, with its input checks
  sign, verify  likewise, on a 32-byte message; signing is a mean over fresh randomness
  extract       from the bytes of an IBE master key to those of a user key
  *-prepared    on a key that is already loaded
  *-batch       per item, in batches of distinct keys
  forward       an NTT of the named degree and bits of modulus, into an existing element
  inverse       the way back, with its division by the degree
  sum, product  of two elements, from residues to residues; a ring's name has its degree, and
                its modulus or the number and bits of its primes
  matrix-vector a square matrix that was used before, times a fresh vector; its rank is 4, but
                3 at degree 256, and 1024 at degree 1
  automorphism  x to x^5, on a transform
  drop-prime    a division by the largest prime, with rounding
  server        NewHope's offer and its finish, on the system's randomness
  client        its response, likewise
  parse         from its seed to its public polynomial
  repeated-and, sorting, rejection, shuffle
                one ternary string of the named length and weight by that method, with its stream
  seal, open    HPKE on 64 bytes, with HKDF-SHA256, AES-256-GCM and the system's randomness
  *-centre      one integer Gaussian of deviation 4.578, around zero or around a centre of its own
  preimage      a short x with A x = u, for a trapdoor of the named degree and bits of modulus,
                at base 2; its keygen encodes nothing
  apply         A x
  rank-*        a preimage at that rank d and the degree 1024 / d; a tagged one inverts its tag
  columns       one of 16 columns of a preimage, at rank 2 and degree 1024
  *-parallel    with --threads, one trapdoor operation shared among the threads; preimage-batch
                shares out whole preimages

A time is the median of 21 means, or of 7 for an operation of over 3 ms. Randomness is supplied,
and results are checked off the clock.
QUINCUNX_BACKEND selects a back end other than the fastest.

Examples:
  quincunx speed ml-kem
  quincunx speed ml-dsa-65 --json
  quincunx speed trapdoor-4096 --threads 2
  QUINCUNX_BACKEND=portable quincunx speed --threads 4";

/// Time each operation on this machine
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// Time only the names that start with one of these
    #[arg(value_name = "PREFIX")]
    prefixes: Vec<String>,
    /// Print one JSON object per line
    #[arg(long)]
    json: bool,
    /// Run on N threads at once; a time is then the elapsed time over all threads' operations
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// Be one side of `cargo xtask bench`, which gives the turns on standard input
    #[arg(long, hide = true, conflicts_with = "json")]
    turns: bool,
}

pub fn run(args: Args) -> Result<()> {
    let backend = quincunx::backend()?;
    let suites = choose(&args.prefixes)?;
    if cfg!(debug_assertions) {
        let _ = writeln!(
            io::stderr(),
            "warning: this is a debug build; build with --release for real times"
        );
    }
    if args.turns {
        let threads = args.threads.into();
        return suites
            .iter()
            .try_for_each(|suite| suite.take_turns(threads));
    }
    if !args.json {
        print(&format!("back end: {backend}, threads: {}\n", args.threads))?;
        print(&row("name", "operation", "ns", "per second"))?;
    }
    for suite in suites {
        let name = suite.name;
        suite.print(args.threads.into(), |op, ns| match args.json {
            true => {
                format!(r#"{{"name":"{name}","op":"{op}","ns":{ns:.1},"backend":"{backend}"}}"#)
            }
            false => row(name, op, &format!("{ns:.0}"), &format!("{:.0}", 1e9 / ns)),
        })?;
    }
    Ok(())
}

fn choose(prefixes: &[String]) -> Result<Vec<Suite>> {
    let of_set = |set: &Algorithm| Suite {
        name: set.name(),
        run: set.visit(Runner),
    };
    let all = || Algorithm::ALL.iter().map(of_set).chain(OTHERS.concat());
    for prefix in prefixes {
        if !all().any(|suite| suite.matches(prefix)) {
            let names: Vec<&str> = all().map(|suite| suite.name).collect();
            bail!(
                "no name starts with \"{}\"; expected the start of one of: {}",
                crate::shown::word(prefix),
                names.join(", ")
            );
        }
    }
    Ok(all().filter(|suite| suite.is_chosen(prefixes)).collect())
}

/// The generator of call `number`.
fn rng(number: usize) -> Rng {
    Rng::from_seed(first_half(&coins(number)))
}

fn row(name: &str, op: &str, ns: &str, rate: &str) -> String {
    format!("{name:<20} {op:<17} {ns:>10} {rate:>12}")
}

/// Lets this crate implement [`Output`] for the library's types.
enum Local {}

impl<const N: usize> Output<Local> for quincunx::Secret<N> {
    fn parts(&self) -> Result<Parts> {
        harness::parts(&[self])
    }
}
