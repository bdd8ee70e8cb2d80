//! Signatures that are not on the file itself: on its digest, or on the μ that it holds.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use quincunx::keyfile::PublicKey;
use quincunx::ml_dsa::{PreHash, PreHasher};

use crate::files::{Message, input_name};
use crate::text;

/// Longer than μ as any text.
const READ_LIMIT: u64 = 4 << 10;

#[derive(clap::Args)]
pub struct MuSource {
    /// Use HashML-DSA, with this hash of FILE: sha512, shake256, or another of SHA-2 and SHA-3
    #[arg(long, value_name = "HASH", conflicts_with_all = ["mu", "format"])]
    prehash: Option<String>,
    /// FILE holds ML-DSA's 64 bytes of mu, which has the message and the context in it
    #[arg(long, conflicts_with_all = ["context", "format"])]
    mu: bool,
}

impl MuSource {
    pub fn is_chosen(&self) -> bool {
        self.mu || self.prehash.is_some()
    }

    /// It refuses the options and the key before it reads `message`.
    pub fn read(
        &self,
        key: &PublicKey,
        key_path: &Path,
        context: &[u8],
        message: Message,
    ) -> Result<[u8; 64]> {
        let hash = self
            .prehash
            .as_deref()
            .map(str::parse::<PreHash>)
            .transpose()?;
        key.mu_hasher(context)
            .with_context(|| input_name(key_path))?;
        if let Some(hash) = hash {
            let mut hasher = PreHasher::new(hash);
            message.copy_to(&mut hasher)?;
            return Ok(key.prehashed_mu(&hasher.finish(), context)?);
        }
        let name = input_name(message.path);
        let (mu, kind) = text::or_bytes(message.read_start(READ_LIMIT)?);
        let found = if mu.len() as u64 == READ_LIMIT {
            "at least "
        } else {
            ""
        };
        let wrong = |_| {
            anyhow!(
                "mu has the wrong length: {found}{} bytes, expected 64",
                mu.len()
            )
        };
        mu[..]
            .try_into()
            .map_err(wrong)
            .map_err(|error| text::noting(error, kind).context(name))
    }
}
