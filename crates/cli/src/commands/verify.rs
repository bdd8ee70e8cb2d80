//! `quincunx verify`

use std::path::PathBuf;

use anyhow::{Context, Result};
use quincunx::keyfile::{PublicKey, SignOptions};
use quincunx::{Algorithm, Error};

use super::key_input::KeyInput;
use super::mu::MuSource;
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
    /// The signature, as raw bytes, base64 or hex
    signature: PathBuf,
    #[command(flatten)]
    context: SignatureContext,
    /// Take a Falcon signature in this format only; by default, either is valid
    #[arg(long, ignore_case = true)]
    format: Option<SignatureFormat>,
    #[command(flatten)]
    mu: MuSource,
    #[command(flatten)]
    input: KeyInput,
}

pub fn run(args: Args) -> Result<()> {
    let context = args.context.bytes()?;
    check_one_stdin(&[&args.key, &args.file, &args.signature])?;
    let mut files = Files::default();
    let key: PublicKey = args.input.read(&mut files, &args.key)?;
    let message = files.open_message(&args.file)?;
    let signature = files.open_message(&args.signature)?;
    let file_len = signature.len();
    let start = signature.read_start(SIGNATURE_READ_LIMIT)?;
    let is_cut = start.len() as u64 == SIGNATURE_READ_LIMIT;
    let (signature, text) = if is_cut {
        (start, None)
    } else {
        crate::text::or_bytes(start)
    };
    let len = if is_cut {
        file_len
    } else {
        Some(signature.len() as u64)
    };
    let lengths = lengths(key.algorithm(), len, message.len());
    let explain = |error| match (&error, &lengths) {
        (Error::InvalidSignature { .. }, Some(lengths)) => {
            let error = anyhow::Error::new(error).context(lengths.clone());
            crate::text::noting(error, text).context(input_name(&args.signature))
        }
        _ => blame(error, &args.key, &args.signature, text),
    };
    if args.mu.is_chosen() {
        let mu = args.mu.read(&key, &args.key, context, message)?;
        return key.verify_mu(&mu, &signature).map_err(explain);
    }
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

/// What to say of a signature of `len` bytes, if that is far from right. A pipe that is too long has no `len`.
fn lengths(algorithm: Algorithm, len: Option<u64>, message_len: Option<u64>) -> Option<String> {
    let most = algorithm.max_signature_len()? as u64;
    let (plausible, limit) = match algorithm.name().starts_with("ml-dsa") {
        true => (most..=most, ""),
        false => (most * 2 / 3..=most, "at most "),
    };
    let swapped = match message_len.is_some_and(|len| plausible.contains(&len)) {
        true => " (FILE has such a length, so FILE and SIGNATURE may be swapped)",
        false => "",
    };
    let found = len.map_or(format!("at least {SIGNATURE_READ_LIMIT}"), |len| {
        len.to_string()
    });
    len.is_none_or(|len| !plausible.contains(&len))
        .then(|| format!("found {found} bytes, expected {limit}{most} for {algorithm}{swapped}"))
}
