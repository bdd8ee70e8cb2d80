//! Reads a command's key, and decrypts it if need be.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use quincunx::keyfile::{Key, PrivateKey, PublicKey};
use quincunx::{Algorithm, Error};

use super::options::algorithm_parser;
use super::passphrase::{Passphrase, PassphraseSource};
use crate::files::{Files, input_name};
use crate::text;

#[derive(clap::Args)]
pub struct KeyInput {
    /// Take only a key of this algorithm, named as for keygen, and read raw keys too
    #[arg(long, value_name = "ALG", ignore_case = true, value_parser = algorithm_parser())]
    #[arg(hide_possible_values = true)]
    alg: Option<Algorithm>,
    #[command(flatten)]
    pub passphrase: PassphraseSource,
}

/// A kind of key that the library reads from a file.
pub trait Parse: Sized {
    const ANY_ALGORITHM: fn(&[u8]) -> Result<Self, Error>;
    const ONE_ALGORITHM: fn(Algorithm, &[u8]) -> Result<Self, Error>;
    const FROM_PRIVATE: fn(PrivateKey) -> Self;
}

macro_rules! impl_parse {
    ($key:ty, $from_private:expr) => {
        impl Parse for $key {
            const ANY_ALGORITHM: fn(&[u8]) -> Result<Self, Error> = Self::parse;
            const ONE_ALGORITHM: fn(Algorithm, &[u8]) -> Result<Self, Error> = Self::parse_as;
            const FROM_PRIVATE: fn(PrivateKey) -> Self = $from_private;
        }
    };
}

impl_parse!(Key, Key::Private);
impl_parse!(PrivateKey, |key| key);
impl_parse!(PublicKey, |key| key.public_key().clone());

impl KeyInput {
    pub fn read<K: Parse>(&self, files: &mut Files, path: &Path) -> Result<K> {
        Ok(self.open(files, path)?.0)
    }

    /// The key, and its passphrase if it was encrypted.
    pub fn open<K: Parse>(
        &self,
        files: &mut Files,
        path: &Path,
    ) -> Result<(K, Option<Passphrase>)> {
        let file = files.read(path)?;
        self.open_bytes(files, path, &file)
            .with_context(|| input_name(path))
    }

    /// [`open`](Self::open), for a file that has been read. An error does not name it.
    pub fn open_bytes<K: Parse>(
        &self,
        files: &mut Files,
        path: &Path,
        file: &[u8],
    ) -> Result<(K, Option<Passphrase>)> {
        self.passphrase.protect(files);
        let key = self.parse(files, path, file);
        // Text can have the length of a raw key, but a raw key is never text.
        let may_be_text = (key.is_err() || self.alg.is_some() && text::is_ascii(file))
            && matches!(Key::parse(file), Err(Error::KeyFile(cause)) if cause.is_unrecognized());
        match may_be_text.then(|| text::decode(file)).flatten() {
            Some((bytes, kind)) => self
                .parse(files, path, &bytes)
                .map_err(|error| text::noting(error, Some(kind))),
            None if may_be_text && text::is_ascii(file) => key.context(text::OTHER_TEXT),
            None => key,
        }
    }

    fn parse<K: Parse>(
        &self,
        files: &mut Files,
        path: &Path,
        file: &[u8],
    ) -> Result<(K, Option<Passphrase>)> {
        let key = match self.alg {
            Some(algorithm) => K::ONE_ALGORITHM(algorithm, file),
            None => K::ANY_ALGORITHM(file),
        };
        match key {
            Err(Error::KeyFile(cause)) if cause.needs_passphrase() => {
                let passphrase = self.passphrase.to_open(files, path)?;
                let key = PrivateKey::parse_encrypted(file, &passphrase)?;
                let actual = key.algorithm();
                let expected = self.alg.unwrap_or(actual);
                ensure!(
                    actual == expected,
                    "the key's algorithm is {actual}; expected {expected}"
                );
                Ok((K::FROM_PRIVATE(key), Some(passphrase)))
            }
            Err(Error::KeyFile(cause)) if cause.may_be_raw_key() => {
                bail!("{cause}; a raw key needs --alg")
            }
            key => Ok((key?, None)),
        }
    }
}
