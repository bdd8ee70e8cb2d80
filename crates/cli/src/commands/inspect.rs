//! `quincunx inspect`

use std::path::{Path, PathBuf};

use anyhow::Result;
use quincunx::Algorithm;
use quincunx::keyfile::{Key, PrivateKey};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::key_input::KeyInput;
use crate::files::{Files, Output, Role, STANDARD_STREAM};

const AFTER_HELP: &str = "\
The fingerprint is the SHA-256 of the public key's DER encoding, so a private key, its public key
and its certificate share one. Only ML-KEM, ML-DSA, Falcon and X-Wing have DER; for the others,
the raw public key is hashed. A master key and its user keys share a fingerprint.
Nothing secret is printed.

Examples:
  quincunx inspect alice.key
  quincunx inspect alice.crt --json";

/// Check a key or a certificate's key, and describe it
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// A private key, a public key or a certificate
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: KeyInput,
}

pub fn run(args: Args) -> Result<()> {
    let mut files = Files::default();
    let (key, passphrase) = args.input.open::<Key>(&mut files, &args.file)?;
    let fields = describe(&key, passphrase.is_some());
    let report: String = if args.json {
        format!("{}\n", Value::from_iter(fields))
    } else {
        fields.iter().map(line).collect()
    };
    let output = Output::new(Path::new(STANDARD_STREAM), Role::Public, report.as_bytes());
    files.write(&[output], false)
}

type Field = (&'static str, Value);

fn line((name, value): &Field) -> String {
    let text = match value {
        Value::Bool(true) => "yes",
        Value::Bool(false) => "no",
        _ => value.as_str().unwrap_or_default(),
    };
    format!("{name:<13}{text}\n")
}

fn describe(key: &Key, is_encrypted: bool) -> Vec<Field> {
    let public = key.public_key();
    let mut fields = vec![("algorithm", public.algorithm().name().into())];
    match key {
        Key::Private(key) => fields.extend(describe_private(key, is_encrypted)),
        Key::Certificate(_) => fields.push(("type", "certificate".into())),
        _ => fields.push(("type", "public key".into())),
    }
    let encoded = public.to_der().unwrap_or_else(|_| public.as_raw().to_vec());
    let digest = base16ct::lower::encode_string(&Sha256::digest(encoded));
    fields.push(("fingerprint", format!("sha256:{digest}").into()));
    fields
}

fn describe_private(key: &PrivateKey, is_encrypted: bool) -> Vec<Field> {
    let kind = match key.identity() {
        Some(_) => "user key",
        None if key.algorithm() == Algorithm::Ibe2048 => "master key",
        None => "private key",
    };
    let mut fields = vec![
        ("type", kind.into()),
        ("form", key.form().to_string().into()),
        ("encrypted", is_encrypted.into()),
    ];
    if let Some(identity) = key.identity() {
        let hex = base16ct::lower::encode_string(identity);
        fields.push(("identity", printable(identity).into()));
        fields.push(("identity_hex", hex.into()));
    }
    fields
}

/// Escapes what is not UTF-8, and what a terminal would hide or obey.
fn printable(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.extend(chunk.valid().escape_debug());
        text.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    text
}
