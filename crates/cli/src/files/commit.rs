//! Writes a command's outputs so that a failure leaves every file as it was.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::TempPath;

use super::Output;
use super::destination::{Destination, Sink};
use super::staged::{Staged, beside};

/// Files are written beside their targets, then renamed. Streams come last: what has gone into a
/// pipe cannot be taken back, and its reader may expect the files to be in place.
pub fn all_or_nothing(planned: &[(&Output<'_>, Destination)]) -> Result<()> {
    let (mut files, mut streams) = (Vec::new(), Vec::new());
    for (output, destination) in planned {
        let prepared = match &destination.sink {
            Sink::NewFile(path) | Sink::ExistingFile(path) => {
                let staged = Staged::new(path, output.bytes, output.role.is_secret());
                staged.map(|staged| files.push((output, staged, path, destination)))
            }
            Sink::StandardOutput(file) => file.try_clone().map(|file| streams.push((output, file))),
            Sink::Stream(path) => {
                let file = File::options().append(true).open(path);
                file.map(|file| streams.push((output, file)))
            }
        };
        prepared.with_context(|| output.failure())?;
    }
    #[cfg(target_os = "linux")]
    streams.iter().for_each(|(_, stream)| wait_for_room(stream));

    let mut rollback = Rollback::default();
    for (output, staged, path, destination) in files {
        let installed = match destination.sink {
            Sink::NewFile(_) => rollback.create(path, staged),
            // No later step can fail, so the old file need not be kept.
            _ if planned.len() == 1 => staged.replace(),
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

/// A reader that has stalled holds the command up here, where a kill finds no file changed.
#[cfg(target_os = "linux")]
fn wait_for_room(stream: &File) {
    use rustix::event::{PollFd, PollFlags, poll};
    // The write reports any fault.
    let _ = poll(&mut [PollFd::new(stream, PollFlags::OUT)], None);
}

/// Undoes its changes when it is dropped.
#[derive(Default)]
struct Rollback<'a> {
    /// Each path that was written, and the file that it held before.
    changes: Vec<(&'a Path, Option<TempPath>)>,
}

impl<'a> Rollback<'a> {
    fn create(&mut self, path: &'a Path, staged: Staged<'_>) -> io::Result<()> {
        staged.create()?;
        self.changes.push((path, None));
        Ok(())
    }

    fn replace(&mut self, path: &'a Path, staged: Staged<'_>) -> io::Result<()> {
        let backup = beside(path, |backup| match fs::hard_link(path, backup) {
            // Some file systems have no hard links.
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => {
                fs::copy(path, backup).map(drop)
            }
            linked => linked,
        })?;
        staged.replace()?;
        self.changes.push((path, Some(backup.into_temp_path())));
        Ok(())
    }
}

impl Drop for Rollback<'_> {
    fn drop(&mut self) {
        for (path, backup) in self.changes.drain(..) {
            // The error that caused the rollback is the one to report.
            let _ = match backup {
                Some(backup) => backup.persist(path).map_err(Into::into),
                None => fs::remove_file(path),
            };
        }
    }
}
