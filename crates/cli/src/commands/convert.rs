//! `quincunx convert`

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use quincunx::SecretBytes;
use quincunx::keyfile::{Key, PrivateForm, PrivateKey, PublicKey};

use super::key_input::KeyInput;
use super::options::KeyOutput;
use super::passphrase::{OutputEncryption, Passphrase};
use crate::files::{Files, Role, input_name};

const AFTER_HELP: &str = "\
An encrypted key stays encrypted, under the same passphrase unless an option gives a new one.
Only --no-encrypt writes it in the clear.

Examples:
  quincunx convert alice.key --to expanded -o expanded.key
  quincunx convert alice.pub --to raw -o raw-key.bin
  quincunx convert alice.key --to raw-seed -o seed.bin
  quincunx convert alice.key --encrypt -o encrypted.key    # asks for a new passphrase
  quincunx convert --alg ml-kem-768 raw-key.bin --der -o alice.der";

/// Write a key in another form or encoding
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// A private key, a public key or a certificate
    key: PathBuf,
    /// The form to write; by default, the one that was read
    #[arg(long, value_name = "FORM", ignore_case = true)]
    to: Option<Form>,
    /// Write DER instead of PEM. NTRU Prime, GPV and IBE keys have none
    #[arg(long)]
    der: bool,
    #[command(flatten)]
    output: KeyOutput,
    #[command(flatten)]
    input: KeyInput,
    #[command(flatten)]
    encryption: OutputEncryption,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Form {
    /// PKCS #8 with the seed alone
    Seed,
    /// PKCS #8 with the expanded key alone; for a public key, a Falcon key or one without DER, its one form
    Expanded,
    /// PKCS #8 with the seed and the expanded key
    Both,
    /// The key's bytes as the scheme's spec defines them
    Raw,
    /// The bare seed of a private key
    RawSeed,
    /// An identity or a recipient of age, for an X-Wing key
    Age,
    /// A JSON Web Key, for an ML-DSA or ML-KEM key
    Jwk,
}

impl Form {
    /// The name of a form that is neither PEM nor DER.
    fn bare_name(self) -> Option<&'static str> {
        match self {
            Self::Seed | Self::Expanded | Self::Both => None,
            Self::Raw => Some("raw"),
            Self::RawSeed => Some("raw-seed"),
            Self::Age => Some("age"),
            Self::Jwk => Some("jwk"),
        }
    }
}

pub fn run(args: Args) -> Result<()> {
    if let Some(name) = args.to.and_then(Form::bare_name) {
        ensure!(
            !args.der,
            "--to {name} and --der are different encodings; give one of them"
        );
    }
    let mut files = Files::default();
    let (key, opened_with) = args.input.open::<Key>(&mut files, &args.key)?;
    let (role, bytes) = match &key {
        Key::Private(key) => {
            args.output.check(&files)?;
            let passphrase = args.passphrase(&mut files, opened_with)?;
            (Role::Secret, args.encode_private(key, passphrase))
        }
        _ => (Role::Public, args.encode_public(key.public_key())),
    };
    let bytes = bytes.with_context(|| input_name(&args.key))?;
    args.output.write(&files, role, &bytes)
}

impl Args {
    /// The output's passphrase: unless an option says otherwise, the one that opened the input.
    fn passphrase(
        &self,
        files: &mut Files,
        opened_with: Option<Passphrase>,
    ) -> Result<Option<Passphrase>> {
        if self.encryption.is_chosen() {
            return self.encryption.new.read(files);
        }
        // Whoever gives a passphrase may believe that it protects the output.
        ensure!(
            opened_with.is_some() || !self.input.passphrase.is_given(),
            "{} is not encrypted, so the passphrase opens nothing; expected {}",
            input_name(&self.key),
            OutputEncryption::OPTIONS
        );
        Ok(opened_with)
    }

    fn encode_private(
        &self,
        key: &PrivateKey,
        passphrase: Option<Passphrase>,
    ) -> Result<SecretBytes> {
        if let Some(name) = self.to.and_then(Form::bare_name) {
            ensure!(
                passphrase.is_none(),
                "a key in the form {name} cannot be encrypted; expected --no-encrypt, or another form"
            );
        }
        let form = match self.to {
            None => key.form(),
            Some(Form::Seed) => PrivateForm::Seed,
            Some(Form::Expanded) => PrivateForm::Expanded,
            Some(Form::Both) => PrivateForm::Both,
            Some(Form::Raw) => return Ok(key.as_raw().into()),
            Some(Form::RawSeed) => {
                let cause = "the key has no seed; expected an ML-KEM, ML-DSA or X-Wing key that was stored with one";
                return Ok(key.seed().context(cause)?.into());
            }
            Some(Form::Age) => return Ok(key.to_age()?),
            Some(Form::Jwk) => return Ok(key.to_jwk()?),
        };
        Ok(match (passphrase, self.der) {
            (Some(passphrase), true) => key.to_encrypted_der(form, &passphrase)?,
            (Some(passphrase), false) => key.to_encrypted_pem(form, &passphrase)?,
            (None, true) => key.to_der(form)?,
            (None, false) => key.to_pem(form)?,
        })
    }

    fn encode_public(&self, key: &PublicKey) -> Result<SecretBytes> {
        ensure!(
            !self.encryption.new.is_requested(),
            "a public key cannot be encrypted; expected a private key"
        );
        Ok(match self.to {
            Some(Form::Seed | Form::Both | Form::RawSeed) => {
                bail!("a public key has no seed; expected a private key, or --to raw or expanded")
            }
            Some(Form::Raw) => key.as_raw().into(),
            Some(Form::Age) => key.to_age()?.as_bytes().into(),
            Some(Form::Jwk) => key.to_jwk()?.as_bytes().into(),
            None | Some(Form::Expanded) if self.der => key.to_der()?[..].into(),
            None | Some(Form::Expanded) => key.to_pem().as_bytes().into(),
        })
    }
}
