//! `quincunx ibe`

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use quincunx::Algorithm;
use quincunx::ibe_2048::MAX_IDENTITY_LEN;
use quincunx::keyfile::{PrivateKey, PublicKey};

use super::encap::Outputs;
use super::key_input::KeyInput;
use super::options::{KeyOutput, within_limit};
use super::passphrase::{NewPassphrase, OutputEncryption};
use crate::files::{Files, input_name};

const AFTER_HELP: &str = "\
Whoever holds the master key can recover every secret. The scheme has had no outside review.

Examples:
  quincunx ibe setup -o master.key
  quincunx pubkey master.key -o master.pub
  quincunx ibe encap master.pub alice@example.com -c message.ct    # prints a fresh secret
  quincunx ibe extract master.key alice@example.com -o alice.key
  quincunx decap alice.key message.ct                              # prints the same one";

const SETUP_EXAMPLES: &str = "\
Examples:
  quincunx ibe setup -o master.key
  quincunx pubkey master.key -o master.pub";

const EXTRACT_EXAMPLES: &str = "\
Examples:
  quincunx ibe extract master.key alice@example.com -o alice.key
  quincunx ibe extract master.key -o device.key -- -17";

const ENCAP_EXAMPLES: &str = "\
Examples:
  quincunx ibe encap master.pub alice@example.com -c message.ct    # prints the secret in hex
  quincunx ibe encap master.pub 'Room 101' -c message.ct -o secret.bin";

/// Identity-based key exchange (ibe-2048), in which a name serves as a public key
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Setup(Setup),
    Extract(Extract),
    Encap(Encap),
}

/// Generate a master key, as PEM
#[derive(clap::Args)]
#[command(after_help = SETUP_EXAMPLES)]
struct Setup {
    #[command(flatten)]
    output: KeyOutput,
    #[command(flatten)]
    passphrase: NewPassphrase,
}

/// Derive an identity's user key, which is the same every time
#[derive(clap::Args)]
#[command(after_help = EXTRACT_EXAMPLES)]
struct Extract {
    /// The master key
    master: PathBuf,
    #[command(flatten)]
    identity: Identity,
    #[command(flatten)]
    output: KeyOutput,
    #[command(flatten)]
    input: KeyInput,
    #[command(flatten)]
    encryption: OutputEncryption,
}

/// Make a shared secret, and the ciphertext that carries it to an identity
#[derive(clap::Args)]
#[command(after_help = ENCAP_EXAMPLES)]
struct Encap {
    /// The master's public key, the master key, or any of its user keys
    #[arg(value_name = "PUB")]
    key: PathBuf,
    #[command(flatten)]
    identity: Identity,
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten)]
    input: KeyInput,
}

#[derive(clap::Args)]
struct Identity {
    /// The identity: these exact bytes, up to 65535 of them. Letter case and spaces count
    id: OsString,
}

pub fn run(args: Args) -> Result<()> {
    let mut files = Files::default();
    match args.command {
        Command::Setup(args) => {
            args.output.check(&files)?;
            let passphrase = args.passphrase.read(&mut files)?;
            let master = PrivateKey::generate(Algorithm::Ibe2048)?;
            args.output.write_private(&files, &master, passphrase)
        }
        Command::Extract(args) => {
            let (master, opened_with) = args.input.open::<PrivateKey>(&mut files, &args.master)?;
            // The master's passphrase is no default: the user would have to be told it.
            let is_protected = opened_with.is_some() || args.input.passphrase.is_given();
            ensure!(
                !is_protected || args.encryption.is_chosen(),
                "the master's passphrase does not pass to a user key; expected {}",
                OutputEncryption::OPTIONS
            );
            let key = master.extract(args.identity.bytes()?);
            let key = key.with_context(|| input_name(&args.master))?;
            args.output.check(&files)?;
            let passphrase = args.encryption.new.read(&mut files)?;
            args.output.write_private(&files, &key, passphrase)
        }
        Command::Encap(args) => {
            let key: PublicKey = args.input.read(&mut files, &args.key)?;
            let sent = key.encapsulate_to(args.identity.bytes()?);
            let sent = sent.with_context(|| input_name(&args.key))?;
            args.outputs.write(&files, &sent)
        }
    }
}

impl Identity {
    /// The library checks the length too, but its error would be laid on the key's file.
    fn bytes(&self) -> Result<&[u8]> {
        within_limit("identity", &self.id, MAX_IDENTITY_LEN)
    }
}
