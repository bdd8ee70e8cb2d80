//! Writes a command's outputs so that a failure leaves every file as it was.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::{Builder, NamedTempFile, TempPath};

use super::destination::{Destination, Sink};
use super::{Output, Role};

/// Files are written beside their targets, then renamed. Streams come last: what has gone into a
/// pipe cannot be taken back, and its reader may expect the files to be in place.
pub fn all_or_nothing(planned: &[(&Output<'_>, Destination)]) -> Result<()> {
    let (mut files, mut streams) = (Vec::new(), Vec::new());
    for (output, destination) in planned {
        let prepared = match &destination.sink {
            Sink::NewFile(path) | Sink::ExistingFile(path) => {
                stage(path, output).map(|staged| files.push((output, staged, path, destination)))
            }
            Sink::StandardOutput(file) => file.try_clone().map(|file| streams.push((output, file))),
            Sink::Stream(path) => {
                let file = File::options().append(true).open(path);
                file.map(|file| streams.push((output, file)))
            }
        };
        prepared.with_context(|| output.failure())?;
    }

    let mut rollback = Rollback::default();
    for (output, staged, path, destination) in files {
        let installed = match destination.sink {
            Sink::NewFile(_) => rollback.create(path, staged),
            // No later step can fail, so the old file need not be kept.
            _ if planned.len() == 1 => rename(staged, path),
            _ => rollback.replace(path, staged),
        };
        installed.with_context(|| output.failure())?;
    }
    for (output, mut stream) in streams {
        stream
            .write_all(output.bytes)
            .with_context(|| output.failure())?;
    }
    rollback.changes.clear();
    Ok(())
}

fn stage(target: &Path, output: &Output<'_>) -> io::Result<TempPath> {
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(
        &mut options,
        match output.role {
            Role::PrivateKey | Role::SharedSecret => 0o600,
            Role::PublicKey | Role::Ciphertext | Role::Message => 0o666,
        },
    );
    let (mut file, path) = beside(target, |path| options.open(path))?.into_parts();
    file.write_all(output.bytes)?;
    file.sync_all()?;
    Ok(path)
}

/// Makes a temporary file in `target`'s directory, from where a rename is atomic.
fn beside<F>(
    target: &Path,
    create: impl FnMut(&Path) -> io::Result<F>,
) -> io::Result<NamedTempFile<F>> {
    let directory = target.parent().ok_or(io::ErrorKind::InvalidInput)?;
    Builder::new()
        .prefix(".quincunx-")
        .make_in(directory, create)
}

fn rename(from: TempPath, to: &Path) -> io::Result<()> {
    Ok(from.persist(to)?)
}

/// Undoes its changes when it is dropped.
#[derive(Default)]
struct Rollback<'a> {
    /// Each path that was written, and the file that it held before.
    changes: Vec<(&'a Path, Option<TempPath>)>,
}

impl<'a> Rollback<'a> {
    fn create(&mut self, path: &'a Path, staged: TempPath) -> io::Result<()> {
        // Another process may have made the file since it was checked.
        staged.persist_noclobber(path)?;
        self.changes.push((path, None));
        Ok(())
    }

    fn replace(&mut self, path: &'a Path, staged: TempPath) -> io::Result<()> {
        let backup = beside(path, |backup| match fs::hard_link(path, backup) {
            // Some file systems have no hard links.
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => {
                fs::copy(path, backup).map(drop)
            }
            linked => linked,
        })?;
        rename(staged, path)?;
        self.changes.push((path, Some(backup.into_temp_path())));
        Ok(())
    }
}

impl Drop for Rollback<'_> {
    fn drop(&mut self) {
        for (path, backup) in self.changes.drain(..) {
            // The error that caused the rollback is the one to report.
            let _ = match backup {
                Some(backup) => rename(backup, path),
                None => fs::remove_file(path),
            };
        }
    }
}
