//! Without `--force`, an output replaces nothing but an empty file.

use std::fs::{self, File, Metadata, TryLockError};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::destination::Sink;
use super::identity::Identity;

const NOT_EMPTY: &str = "it already exists and is not empty; pass --force to replace it";
pub const TAKEN: &str = "another process has just taken it; pass --force to replace it";

pub fn check(sink: &Sink) -> Result<()> {
    let holds_data = match sink {
        Sink::NewFile(_) => false,
        Sink::ExistingFile(path) => fs::metadata(path)?.len() > 0,
        Sink::Descriptor(file) => is_disk(&file.metadata()?),
        Sink::Special(path) => is_disk(&fs::metadata(path)?),
    };
    ensure!(!holds_data, NOT_EMPTY);
    Ok(())
}

/// Wins the race for an empty file, or fails. The lock lasts as long as the result.
///
/// A rival either meets the lock, or gets it later and finds that the name has passed on.
pub fn claim_empty(path: &Path) -> Result<File> {
    const CANNOT_LOCK: &str = "the empty file cannot be locked; pass --force to replace it";
    // NFS locks a file only if it is open for writing.
    let file = (File::options().write(true).open(path))
        .or_else(|_| File::open(path))
        .context(CANNOT_LOCK)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => bail!(TAKEN),
        locked => locked.context(CANNOT_LOCK)?,
    }
    let (locked, named) = (file.metadata()?, fs::metadata(path)?);
    ensure!(
        named.len() == 0 && Identity::of(path, &locked) == Identity::of(path, &named),
        TAKEN
    );
    Ok(file)
}

#[cfg(unix)]
fn is_disk(metadata: &Metadata) -> bool {
    std::os::unix::fs::FileTypeExt::is_block_device(&metadata.file_type())
}

#[cfg(not(unix))]
fn is_disk(_metadata: &Metadata) -> bool {
    false
}
