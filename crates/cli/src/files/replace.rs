//! Which existing files an output may replace without `--force`.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use quincunx::keyfile::{Key, MAX_FILE_LEN};
use quincunx::{Algorithm, Error};

use super::{Role, read};

/// A shared secret has this length, and must stay replaceable although some seeds have it too.
const SHARED_SECRET_LEN: u64 = 32;

pub fn check(path: &Path, role: Role) -> Result<()> {
    let len = fs::metadata(path)?.len();
    if len == 0 {
        return Ok(());
    }
    ensure!(
        matches!(role, Role::SharedSecret | Role::Ciphertext | Role::Message),
        "it already exists; pass --force to replace it"
    );
    if role == Role::SharedSecret && len == SHARED_SECRET_LEN || len > MAX_FILE_LEN as u64 {
        return Ok(());
    }
    let contents = (File::open(path).map_err(Into::into).and_then(read::to_end))
        .context("it exists and may be a key file; pass --force to replace it")?;
    ensure!(
        !is_key(&contents, role),
        "it is a key file; pass --force to replace it"
    );
    Ok(())
}

/// A key that we cannot use (damaged, encrypted, of another algorithm) is still someone's key.
fn is_key(contents: &[u8], role: Role) -> bool {
    let len = contents.len();
    let has_len = |algorithm: &Algorithm| algorithm.ciphertext_len() == Some(len);
    let may_be_earlier_output = role == Role::Ciphertext && Algorithm::ALL.iter().any(has_len);
    // Every sntrup ciphertext is also a valid ntrulpr public key, and must stay replaceable.
    let is_raw_key = |&algorithm: &Algorithm| {
        Key::parse_as(algorithm, contents).is_ok()
            && !(may_be_earlier_output && takes_any_bytes(algorithm, len))
    };
    Algorithm::ALL.iter().any(is_raw_key)
        || !matches!(Key::parse(contents), Err(Error::KeyFile(cause)) if cause.is_unrecognized())
}

/// Whether only its length marks a raw key. A key that has checks fails them when all bits are set.
fn takes_any_bytes(algorithm: Algorithm, len: usize) -> bool {
    Key::parse_as(algorithm, &vec![0xff; len]).is_ok()
}
