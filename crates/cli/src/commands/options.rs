//! Options that several commands share.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use quincunx::falcon::Format;
use quincunx::keyfile::PrivateKey;
use quincunx::{Algorithm, Error};

use super::passphrase::Passphrase;
use crate::files::{Files, Output, Role, STANDARD_STREAM, input_name};

pub fn algorithm_parser() -> impl TypedValueParser<Value = Algorithm> {
    let names = Algorithm::ALL.iter().map(|algorithm| algorithm.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Algorithm>())
}

/// Names the file at fault when `key` cannot be applied to `input`, which may have been `text`.
pub fn blame(error: Error, key: &Path, input: &Path, text: Option<&str>) -> anyhow::Error {
    match error {
        Error::KeyFile(_) => anyhow::Error::new(error).context(input_name(key)),
        _ => crate::text::noting(error, text).context(input_name(input)),
    }
}

#[derive(clap::Args)]
pub struct SignatureContext {
    /// What the signature is for, in up to 255 bytes. It verifies only with the same text. Falcon takes none
    #[arg(long, value_name = "TEXT")]
    context: Option<OsString>,
}

impl SignatureContext {
    const MAX_LEN: usize = 255;

    /// The library checks the length too, but only once a key has been read.
    pub fn bytes(&self) -> Result<&[u8]> {
        let context = self.context.as_deref().unwrap_or_default();
        within_limit("context", context, Self::MAX_LEN)
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum SignatureFormat {
    /// Of varying length, with no padding
    Compressed,
    /// Exactly 666 or 1280 bytes
    Padded,
}

impl From<SignatureFormat> for Format {
    fn from(format: SignatureFormat) -> Self {
        match format {
            SignatureFormat::Compressed => Self::Compressed,
            SignatureFormat::Padded => Self::Padded,
        }
    }
}

/// The bytes of an argument, which need not be UTF-8.
pub fn within_limit<'a>(what: &str, argument: &'a OsStr, limit: usize) -> Result<&'a [u8]> {
    let len = argument.len();
    ensure!(
        len <= limit,
        "the {what} is too long: {len} bytes, expected at most {limit}"
    );
    Ok(argument.as_encoded_bytes())
}

#[derive(clap::Args)]
pub struct KeyOutput {
    /// Where to write the key
    #[arg(short, long, value_name = "FILE", default_value = STANDARD_STREAM)]
    output: PathBuf,
    /// Replace a file that is not empty
    #[arg(long)]
    force: bool,
}

impl KeyOutput {
    pub fn write(&self, files: &Files, role: Role, bytes: &[u8]) -> Result<()> {
        files.write(&[Output::new(&self.output, role, bytes)], self.force)
    }

    /// Fails if a private key may not be written, so that no passphrase is typed in vain.
    pub fn check(&self, files: &Files) -> Result<()> {
        files.check(&Output::new(&self.output, Role::Secret, &[]), self.force)
    }

    pub fn write_private(
        &self,
        files: &Files,
        key: &PrivateKey,
        passphrase: Option<Passphrase>,
    ) -> Result<()> {
        let pem = match passphrase {
            Some(passphrase) => key.to_encrypted_pem(key.form(), &passphrase)?,
            None => key.to_pem(key.form())?,
        };
        self.write(files, Role::Secret, &pem)
    }
}

#[derive(clap::Args)]
pub struct SecretOutput {
    /// Write the secret here as raw bytes, instead of printing it in hex
    #[arg(short, long, value_name = "SECRET")]
    output: Option<PathBuf>,
    /// Replace a file that is not empty
    #[arg(long)]
    force: bool,
}

impl SecretOutput {
    /// Writes `secret` after `companion`: both or neither.
    pub fn write(&self, files: &Files, companion: Option<Output<'_>>, secret: &[u8]) -> Result<()> {
        let mut line = zeroize::Zeroizing::new(vec![b'\n'; 2 * secret.len() + 1]);
        base16ct::lower::encode(secret, &mut line)?;
        let secret = match &self.output {
            Some(path) => Output::new(path, Role::Secret, secret),
            None => Output::new(Path::new(STANDARD_STREAM), Role::Secret, &line),
        };
        let outputs: Vec<Output<'_>> = companion.into_iter().chain([secret]).collect();
        files.write(&outputs, self.force)
    }
}
