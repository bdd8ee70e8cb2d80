//! `quincunx keygen`

use anyhow::{Context, Result};
use quincunx::Algorithm;
use quincunx::keyfile::PrivateKey;
use zeroize::Zeroizing;

use super::options::{KeyOutput, algorithm_parser};
use super::passphrase::NewPassphrase;
use crate::files::Files;

const EXAMPLES: &str = "\
Examples:
  quincunx keygen ml-kem-768 -o alice.key
  quincunx keygen sntrup761 -o alice.key
  quincunx keygen ml-dsa-65 -o signer.key
  quincunx keygen falcon-512 -o signer.key
  quincunx keygen gpv-1024 -o signer.key
  quincunx keygen ml-dsa-87 -o signer.key --encrypt    # asks for a passphrase
  quincunx keygen ML-KEM-1024 | quincunx convert - --to both -o alice.key";

/// Generate a private key, as PEM
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The algorithm, in any letter case
    #[arg(value_name = "ALG", ignore_case = true, value_parser = algorithm_parser())]
    algorithm: Algorithm,
    #[command(flatten)]
    output: KeyOutput,
    /// Derive the key from this seed (ML-KEM: 64 bytes; the others: 32). For tests: other users can see arguments
    #[arg(long, value_name = "HEX")]
    seed: Option<String>,
    #[command(flatten)]
    passphrase: NewPassphrase,
}

pub fn run(args: Args) -> Result<()> {
    let key = match args.seed.map(Zeroizing::new) {
        Some(hex) => from_seed(args.algorithm, &hex).context("--seed")?,
        None => PrivateKey::generate(args.algorithm)?,
    };
    let mut files = Files::default();
    args.output.check(&files)?;
    let passphrase = args.passphrase.read(&mut files)?;
    args.output.write_private(&files, &key, passphrase)
}

/// Not a clap parser, because clap would repeat the seed in its error.
fn from_seed(algorithm: Algorithm, hex: &str) -> Result<PrivateKey> {
    let mut buffer = Zeroizing::new(vec![0; hex.len()]);
    let seed = base16ct::mixed::decode(hex, &mut buffer)
        .ok()
        .context("expected an even number of hex digits, and nothing else")?;
    Ok(PrivateKey::from_seed(algorithm, seed)?)
}
