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
    /// Standard output, or another descriptor that the command was started with.
    Descriptor(File),
    /// A device or a named pipe. It must be written to, not replaced.
    Special(PathBuf),
}

impl Destination {
    pub fn resolve(path: &Path) -> Result<Self> {
        if is_standard_stream(path) {
            return Self::of_descriptor(path, as_file(io::stdout())?);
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
        #[cfg(unix)]
        if is_descriptor(&target) {
            return Self::of_descriptor(path, super::descriptor::duplicate(&target)?);
        }
        let Some(metadata) = metadata else {
            return Ok(Self {
                identity: Identity::Path(target.clone()),
                sink: Sink::NewFile(target),
            });
        };
        let identity = Identity::of(path, &metadata);
        let sink = if metadata.is_file() {
            Sink::ExistingFile(target)
        } else {
            Sink::Special(path.into())
        };
        Ok(Self { sink, identity })
    }

    fn of_descriptor(path: &Path, file: File) -> Result<Self> {
        #[cfg(unix)]
        super::descriptor::check_writable(&file)?;
        Ok(Self {
            identity: Identity::of(path, &file.metadata()?),
            sink: Sink::Descriptor(file),
        })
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
                // The directory's name would be a part of a key that was given as a path.
                bail!("its directory does not exist")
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
    let folders = ["/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"].iter();
    (folders.flat_map(fs::canonicalize)).any(|folder| entry.parent() == Some(&folder))
}
