//! `quincunx pubkey`

use std::path::PathBuf;

use anyhow::Result;
use quincunx::keyfile::Key;

use super::key_input::KeyInput;
use super::options::KeyOutput;
use crate::files::{Files, Role};

const EXAMPLES: &str = "\
Examples:
  quincunx pubkey alice.key -o alice.pub
  quincunx pubkey certificate.der
  quincunx pubkey --alg ml-kem-768 raw-key.bin";

/// Write the public key of a key or certificate, as PEM
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A private key, a public key or a certificate
    key: PathBuf,
    #[command(flatten)]
    output: KeyOutput,
    #[command(flatten)]
    input: KeyInput,
}

pub fn run(args: Args) -> Result<()> {
    let mut files = Files::default();
    let key: Key = args.input.read(&mut files, &args.key)?;
    let pem = key.public_key().to_pem();
    args.output.write(&files, Role::Public, pem.as_bytes())
}
