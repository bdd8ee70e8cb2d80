//! Finds what an output's name leads to.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Context, Result, bail, ensure};

use super::identity::{Identity, as_file};
use super::is_standard_stream;

/// Linux's own limit on a chain of symbolic links.
const MAX_LINKS: usize = 40;

pub struct Destination {
    pub sink: Sink,
    pub identity: Identity,
}

pub enum Sink {
    NewFile(PathBuf),
    ExistingFile(PathBuf),
    StandardOutput(File),
    /// A device, a pipe or an open descriptor. It must be written to, not replaced.
    Stream(PathBuf),
}

impl Destination {
    pub fn resolve(path: &Path) -> Result<Self> {
        let stdout = as_file(io::stdout())?;
        let stdout = Self {
            identity: Identity::of(Path::new(super::STANDARD_STREAM), &stdout.metadata()?),
            sink: Sink::StandardOutput(stdout),
        };
        if is_standard_stream(path) {
            return Ok(stdout);
        }
        let metadata = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            found => Some(found?),
        };
        ensure!(
            !metadata.as_ref().is_some_and(fs::Metadata::is_dir)
                && !path.to_string_lossy().ends_with(is_separator),
            "it names a directory; expected a file"
        );
        let target = follow_links(path)?;
        let Some(metadata) = metadata else {
            return Ok(Self {
                identity: Identity::Path(target.clone()),
                sink: Sink::NewFile(target),
            });
        };
        let identity = Identity::of(path, &metadata);
        let sink = if metadata.is_file() && !is_descriptor(&target) {
            Sink::ExistingFile(target)
        } else if identity == stdout.identity {
            // Opening it again would lose its position, and fail for a socket.
            stdout.sink
        } else {
            Sink::Stream(target)
        };
        Ok(Self { sink, identity })
    }
}

/// The canonical name of the file that `path` leads to, even if that does not exist yet.
fn follow_links(path: &Path) -> Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..=MAX_LINKS {
        let (directory, name) = path
            .parent()
            .zip(path.file_name())
            .context("expected a file name")?;
        let directory = match fs::canonicalize(directory) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                bail!("the directory {} does not exist", directory.display())
            }
            found => found?,
        };
        let entry = directory.join(name);
        if !entry.is_symlink() || is_descriptor(&entry) {
            return Ok(entry);
        }
        path = directory.join(fs::read_link(&entry)?);
    }
    bail!("too many levels of symbolic links")
}

/// Whether `entry` is in `/dev/fd`, where `/dev/stdout` and a shell's `>(...)` lead.
fn is_descriptor(entry: &Path) -> bool {
    fs::canonicalize("/dev/fd").is_ok_and(|descriptors| entry.parent() == Some(&descriptors))
}
