//! `quincunx sign`

use std::path::PathBuf;

use anyhow::{Context, Result};
use quincunx::keyfile::{PrivateKey, SignOptions};

use super::key_input::KeyInput;
use super::mu::MuSource;
use super::options::{SignatureContext, SignatureFormat};
use crate::files::{Files, Output, Role, check_one_stdin, input_name};

const EXAMPLES: &str = "\
Examples:
  quincunx sign signer.key release.tar -o release.sig
  quincunx sign signer.key firmware.bin -o firmware.sig --context firmware-v2
  quincunx sign falcon.key firmware.bin -o firmware.sig --format padded
  quincunx sign signer.key release.tar -o hashed.sig --prehash sha512
  tar c src | tee src.tar | quincunx sign signer.key - -o src.sig";

/// Sign a file of any size
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A private key
    key: PathBuf,
    /// The message
    file: PathBuf,
    /// Where to write the signature, as raw bytes
    #[arg(short, long, value_name = "SIGNATURE")]
    output: PathBuf,
    #[command(flatten)]
    context: SignatureContext,
    /// Use no randomness, so that the same inputs give the same signature. Falcon and GPV refuse
    #[arg(long)]
    deterministic: bool,
    /// Write a Falcon signature in this format; by default, compressed
    #[arg(long, ignore_case = true, conflicts_with = "deterministic")]
    format: Option<SignatureFormat>,
    #[command(flatten)]
    mu: MuSource,
    /// Replace a file that is not empty
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    input: KeyInput,
}

pub fn run(args: Args) -> Result<()> {
    let context = args.context.bytes()?;
    check_one_stdin(&[&args.key, &args.file])?;
    let mut files = Files::default();
    let key: PrivateKey = args.input.read(&mut files, &args.key)?;
    let options = SignOptions::new().deterministic(args.deterministic);
    let signer = key.signer_with(options.context(context).format(args.format.map(Into::into)));
    let mut signer = signer.with_context(|| input_name(&args.key))?;
    let message = files.open_message(&args.file)?;
    // The message may be long, and a pipe cannot be read again.
    files.check(&Output::new(&args.output, Role::Public, &[]), args.force)?;
    let signature = if args.mu.is_chosen() {
        key.sign_mu(
            &args
                .mu
                .read(key.public_key(), &args.key, context, message)?,
            options,
        )?
    } else {
        message.copy_to(&mut signer)?;
        signer.finish()?
    };
    let output = Output::new(&args.output, Role::Public, &signature);
    files.write(&[output], args.force)
}
