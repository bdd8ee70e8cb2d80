//! Where passphrases come from: a file, a named environment variable or a prompt. Never an
//! argument, which other users can see.

use std::env;
use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use quincunx::SecretBytes;
use zeroize::Zeroizing;

use crate::files::{Files, STANDARD_STREAM, input_name};
use crate::terminal::Terminal;

pub type Passphrase = SecretBytes;

/// What opens an input. It never encrypts.
#[derive(clap::Args)]
#[group(multiple = false)]
pub struct PassphraseSource {
    /// Open an encrypted key with the first line of this file, instead of asking
    #[arg(long, value_name = "FILE")]
    passphrase_file: Option<PathBuf>,
    /// Open an encrypted key with the environment variable of this name, instead of asking
    #[arg(long, value_name = "NAME")]
    passphrase_env: Option<OsString>,
}

impl PassphraseSource {
    pub fn is_given(&self) -> bool {
        self.passphrase_file.is_some() || self.passphrase_env.is_some()
    }

    /// The passphrase's file is an input, even if the key turns out not to need it.
    pub fn protect(&self, files: &mut Files) {
        if let Some(path) = &self.passphrase_file {
            files.protect(path);
        }
    }

    /// The passphrase of the encrypted key at `path`.
    pub fn to_open(&self, files: &mut Files, path: &Path) -> Result<Passphrase> {
        let variable = self.passphrase_env.as_deref();
        match read_given(files, self.passphrase_file.as_deref(), variable)? {
            Some(passphrase) => Ok(passphrase),
            None => {
                let otherwise =
                    "the private key is encrypted; expected --passphrase-file or --passphrase-env";
                let prompt = format!("Passphrase for {}: ", input_name(path));
                let typed = open_terminal(otherwise)?.ask(&prompt);
                typed.with_context(|| gave_none(otherwise))
            }
        }
    }
}

/// What encrypts an output.
#[derive(clap::Args)]
pub struct NewPassphrase {
    /// Encrypt the output, and ask for its passphrase
    #[arg(long)]
    encrypt: bool,
    /// Encrypt the output under the first line of this file
    #[arg(long, value_name = "FILE", conflicts_with = "new_passphrase_env")]
    new_passphrase_file: Option<PathBuf>,
    /// Encrypt the output under the environment variable of this name
    #[arg(long, value_name = "NAME")]
    new_passphrase_env: Option<OsString>,
}

impl NewPassphrase {
    pub fn is_requested(&self) -> bool {
        self.encrypt || self.new_passphrase_file.is_some() || self.new_passphrase_env.is_some()
    }

    pub fn read(&self, files: &mut Files) -> Result<Option<Passphrase>> {
        let variable = self.new_passphrase_env.as_deref();
        match read_given(files, self.new_passphrase_file.as_deref(), variable)? {
            None if self.encrypt => ask_twice().map(Some),
            given => Ok(given),
        }
    }
}

/// Whether a private key that is made from another one is encrypted.
#[derive(clap::Args)]
pub struct OutputEncryption {
    #[command(flatten)]
    pub new: NewPassphrase,
    /// Write the output in the clear, although the input is encrypted
    #[arg(long, conflicts_with_all = ["encrypt", "new_passphrase_file", "new_passphrase_env"])]
    no_encrypt: bool,
}

impl OutputEncryption {
    pub const OPTIONS: &str =
        "--encrypt, --new-passphrase-file, --new-passphrase-env or --no-encrypt";

    pub fn is_chosen(&self) -> bool {
        self.new.is_requested() || self.no_encrypt
    }
}

fn read_given(
    files: &mut Files,
    file: Option<&Path>,
    variable: Option<&OsStr>,
) -> Result<Option<Passphrase>> {
    if let Some(path) = file {
        // The name is not repeated, as it may be the passphrase, given by mistake.
        ensure!(
            path == Path::new(STANDARD_STREAM) || path.exists(),
            "the passphrase's file is not found; expected its name, not the passphrase"
        );
        let text = crate::text::without_mark(&files.read(path)?).with_context(|| {
            format!(
                "{} starts with a byte-order mark; expected UTF-8 or UTF-16 after it",
                input_name(path)
            )
        })?;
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

fn ask_twice() -> Result<Passphrase> {
    let otherwise =
        "--encrypt needs a passphrase; expected --new-passphrase-file or --new-passphrase-env";
    let mut terminal = open_terminal(otherwise)?;
    let mut ask = |prompt| terminal.ask(prompt).with_context(|| gave_none(otherwise));
    let first = ask("New passphrase: ")?;
    ensure!(
        !first.is_empty(),
        "the passphrase is empty; expected at least one byte"
    );
    ensure!(
        first == ask("The same again: ")?,
        "the two passphrases differ; expected the same one twice"
    );
    Ok(first)
}

/// A job whose streams are all redirected must fail, and not wait at a terminal that nobody watches.
fn open_terminal(otherwise: &str) -> Result<Terminal> {
    ensure!(
        io::stdin().is_terminal() || io::stderr().is_terminal(),
        "{otherwise}, as there is no terminal to ask at"
    );
    Terminal::open().with_context(|| gave_none(otherwise))
}

fn gave_none(otherwise: &str) -> String {
    format!("{otherwise}, as the terminal gave none")
}
