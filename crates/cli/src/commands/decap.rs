//! `quincunx decap`

use std::path::PathBuf;

use anyhow::Result;
use quincunx::keyfile::PrivateKey;

use super::key_input::KeyInput;
use super::options::{SecretOutput, blame};
use crate::files::{Files, check_one_stdin};

const AFTER_HELP: &str = "\
An altered ciphertext, or one made for another key, is not an error. It gives an unrelated secret,
the implicit-rejection key, so the mismatch shows only when the two sides use their secrets.

Examples:
  quincunx decap alice.key message.ct                    # prints the secret in hex
  quincunx decap alice.key - -o secret.bin < message.ct";

/// Recover the shared secret from a ciphertext
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// A private key, or a user key from `ibe extract`
    key: PathBuf,
    /// The ciphertext, as raw bytes, base64 or hex
    ciphertext: PathBuf,
    #[command(flatten)]
    secret: SecretOutput,
    #[command(flatten)]
    input: KeyInput,
}

pub fn run(args: Args) -> Result<()> {
    check_one_stdin(&[&args.key, &args.ciphertext])?;
    let mut files = Files::default();
    let key: PrivateKey = args.input.read(&mut files, &args.key)?;
    let (ciphertext, text) = crate::text::or_bytes(files.read(&args.ciphertext)?);
    let secret = key
        .decapsulate(&ciphertext)
        .map_err(|error| blame(error, &args.key, &args.ciphertext, text))?;
    args.secret.write(&files, None, &secret)
}
