//! `quincunx verify`

use std::path::PathBuf;

use anyhow::{Context, Result};
use quincunx::Error;
use quincunx::keyfile::{PublicKey, SignOptions};

use super::key_input::KeyInput;
use super::options::{SignatureContext, SignatureFormat, blame};
use crate::files::{Files, check_one_stdin, input_name};

/// Longer than any signature, so what is cut off here is still refused for its length.
const SIGNATURE_READ_LIMIT: u64 = 256 << 10;

const AFTER_HELP: &str = "\
A valid signature prints nothing. The exit status is 0 if the signature is valid, 1 if it is not,
and 2 if it could not be checked.

Examples:
  quincunx verify signer.pub release.tar release.sig && tar xf release.tar
  quincunx verify signer.crt firmware.bin firmware.sig --context firmware-v2
  quincunx verify falcon.pub firmware.bin firmware.sig --format padded
  zcat src.tar.gz | quincunx verify signer.pub - src.sig";

/// Check the signature on a file of any size
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// A public key, a private key or a certificate, which is not verified
    #[arg(value_name = "PUB")]
    key: PathBuf,
    /// The message
    file: PathBuf,
    /// The signature, as raw bytes
    signature: PathBuf,
    #[command(flatten)]
    context: SignatureContext,
    /// Take a Falcon signature in this format only; by default, either is valid
    #[arg(long, ignore_case = true)]
    format: Option<SignatureFormat>,
    #[command(flatten)]
    input: KeyInput,
}

pub fn run(args: Args) -> Result<()> {
    let context = args.context.bytes()?;
    check_one_stdin(&[&args.key, &args.file, &args.signature])?;
    let mut files = Files::default();
    let key: PublicKey = args.input.read(&mut files, &args.key)?;
    let message = files.open_message(&args.file)?;
    let signature = files.read_start(&args.signature, SIGNATURE_READ_LIMIT)?;
    let explain = |error| blame(error, &args.key, &args.signature);
    let options = SignOptions::new()
        .context(context)
        .format(args.format.map(Into::into));
    let verifier = key.verifier_with(&signature, options);
    let mut verifier = match verifier {
        // The key's scheme takes no context, which is no fault of the signature.
        Err(Error::Parameter { .. }) => verifier.with_context(|| input_name(&args.key)),
        _ => verifier.map_err(explain),
    }?;
    message.copy_to(&mut verifier)?;
    verifier.finish().map_err(explain)
}
