//! Where passphrases come from: a file, a named environment variable or a prompt. Never an
//! argument, which other users can see.

use std::env;
use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use quincunx::SecretBytes;
use zeroize::Zeroizing;

use crate::files::{Files, input_name};

pub type Passphrase = SecretBytes;

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct PassphraseSource {
    /// Take the key's passphrase from the first line of this file, instead of asking
    #[arg(long, value_name = "FILE")]
    passphrase_file: Option<PathBuf>,
    /// Take the key's passphrase from the environment variable of this name, instead of asking
    #[arg(long, value_name = "NAME")]
    passphrase_env: Option<OsString>,
}

impl PassphraseSource {
    pub fn is_given(&self) -> bool {
        self.passphrase_file.is_some() || self.passphrase_env.is_some()
    }

    fn given(&self, files: &mut Files) -> Result<Option<Passphrase>> {
        let variable = self.passphrase_env.as_deref();
        read_given(files, self.passphrase_file.as_deref(), variable)
    }

    /// The passphrase of the encrypted key at `path`.
    pub fn to_open(&self, files: &mut Files, path: &Path) -> Result<Passphrase> {
        match self.given(files)? {
            Some(passphrase) => Ok(passphrase),
            None => ask(
                &format!("Passphrase for {}: ", input_name(path)),
                "the private key is encrypted; expected --passphrase-file or --passphrase-env",
            ),
        }
    }
}

/// Whether a new key is encrypted.
#[derive(clap::Args)]
pub struct NewKeyEncryption {
    /// Encrypt the key, under a passphrase that is asked for. The next two options encrypt it too
    #[arg(long)]
    encrypt: bool,
    #[command(flatten)]
    source: PassphraseSource,
}

impl NewKeyEncryption {
    pub fn passphrase(&self, files: &mut Files) -> Result<Option<Passphrase>> {
        match self.source.given(files)? {
            None if self.encrypt => ask_twice("--passphrase-file or --passphrase-env").map(Some),
            given => Ok(given),
        }
    }
}

/// Whether a private key that is made from another one is encrypted.
#[derive(clap::Args)]
pub struct OutputEncryption {
    /// Encrypt the output, under a passphrase that is asked for unless an option gives it
    #[arg(long)]
    encrypt: bool,
    /// Encrypt the output under the first line of this file
    #[arg(long, value_name = "FILE", conflicts_with = "new_passphrase_env")]
    new_passphrase_file: Option<PathBuf>,
    /// Encrypt the output under the environment variable of this name
    #[arg(long, value_name = "NAME")]
    new_passphrase_env: Option<OsString>,
    /// Write the output in the clear, although the input is encrypted
    #[arg(long, conflicts_with_all = ["encrypt", "new_passphrase_file", "new_passphrase_env"])]
    pub no_encrypt: bool,
}

impl OutputEncryption {
    pub fn is_requested(&self) -> bool {
        self.encrypt || self.has_source()
    }

    fn has_source(&self) -> bool {
        self.new_passphrase_file.is_some() || self.new_passphrase_env.is_some()
    }

    /// The passphrase that these options alone ask for.
    pub fn passphrase(&self, files: &mut Files) -> Result<Option<Passphrase>> {
        let variable = self.new_passphrase_env.as_deref();
        match read_given(files, self.new_passphrase_file.as_deref(), variable)? {
            None if self.encrypt => {
                ask_twice("--new-passphrase-file or --new-passphrase-env").map(Some)
            }
            given => Ok(given),
        }
    }

    /// The passphrase for a copy of the input. Unless these options say otherwise, it is the one
    /// that opened the input, or the one that `source` gives.
    pub fn passphrase_of_copy(
        &self,
        files: &mut Files,
        source: &PassphraseSource,
        opened_with: Option<Passphrase>,
    ) -> Result<Option<Passphrase>> {
        if self.no_encrypt || self.has_source() || (self.encrypt && !source.is_given()) {
            return self.passphrase(files);
        }
        opened_with.map_or_else(|| source.given(files), |same| Ok(Some(same)))
    }
}

fn read_given(
    files: &mut Files,
    file: Option<&Path>,
    variable: Option<&OsStr>,
) -> Result<Option<Passphrase>> {
    if let Some(path) = file {
        let text = files.read(path)?;
        let line = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
        return Ok(Some(line.strip_suffix(b"\r").unwrap_or(line).into()));
    }
    let Some(name) = variable else {
        return Ok(None);
    };
    // The name is not repeated, as it may be the passphrase, given by mistake.
    let value = env::var_os(name).context(
        "the passphrase's environment variable is not set; expected its name, not its value",
    )?;
    Ok(Some(Zeroizing::new(value.into_encoded_bytes())[..].into()))
}

fn ask_twice(options: &str) -> Result<Passphrase> {
    let otherwise = format!("--encrypt needs a passphrase; expected {options}");
    let first = ask("New passphrase: ", &otherwise)?;
    ensure!(
        !first.is_empty(),
        "the passphrase is empty; expected at least one byte"
    );
    ensure!(
        first == ask("The same again: ", &otherwise)?,
        "the two passphrases differ; expected the same one twice"
    );
    Ok(first)
}

/// A job whose streams are all redirected must fail, and not wait at a terminal that nobody watches.
fn ask(prompt: &str, otherwise: &str) -> Result<Passphrase> {
    ensure!(
        io::stdin().is_terminal() || io::stderr().is_terminal(),
        "{otherwise}, as there is no terminal to ask at"
    );
    let typed = rpassword::prompt_password(prompt)
        .with_context(|| format!("{otherwise}, as the terminal gave none"))?;
    Ok(Zeroizing::new(typed).as_bytes().into())
}
