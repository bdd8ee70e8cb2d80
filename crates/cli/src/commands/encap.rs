//! `quincunx encap`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use quincunx::Algorithm;
use quincunx::keyfile::{Encapsulation, PublicKey};

use super::key_input::KeyInput;
use super::options::SecretOutput;
use crate::files::{Files, Output, Role, input_name};

const EXAMPLES: &str = "\
Examples:
  quincunx encap alice.pub -c message.ct                 # prints the secret in hex
  quincunx encap alice.crt -c message.ct -o secret.bin
  quincunx encap alice.pub -c - -o secret.bin | base64";

/// Make a shared secret, and the ciphertext that carries it to a key's owner
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A public key, a private key or a certificate, which is not verified
    #[arg(value_name = "PUB")]
    key: PathBuf,
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten)]
    input: KeyInput,
}

#[derive(clap::Args)]
pub struct Outputs {
    /// Where to write the ciphertext, as raw bytes
    #[arg(short, long)]
    ciphertext: PathBuf,
    #[command(flatten)]
    secret: SecretOutput,
}

pub fn run(args: Args) -> Result<()> {
    let mut files = Files::default();
    let key: PublicKey = args.input.read(&mut files, &args.key)?;
    ensure!(
        key.algorithm() != Algorithm::Ibe2048,
        "{}: this key encapsulates to an identity; use `quincunx ibe encap PUB ID`",
        input_name(&args.key)
    );
    let sent = key.encapsulate().with_context(|| input_name(&args.key))?;
    args.outputs.write(&files, &sent)
}

impl Outputs {
    pub fn write(&self, files: &Files, sent: &Encapsulation) -> Result<()> {
        let ciphertext = Output::new(&self.ciphertext, Role::Public, &sent.ciphertext);
        self.secret
            .write(files, Some(ciphertext), &sent.shared_secret)
    }
}
