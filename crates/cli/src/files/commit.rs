//! Writes a command's outputs so that a failure leaves every file as it was.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use tempfile::TempPath;

use super::destination::{Destination, Sink};
use super::staged::{Paced, Staged, beside};
use super::stream::Stream;
use super::{Output, Role, replace};

/// Files are written beside their targets, then renamed. Streams come last: what has gone into a
/// pipe cannot be taken back, and its reader may expect the files to be in place.
pub fn all_or_nothing(planned: &[(&Output<'_>, Destination)], force: bool) -> Result<()> {
    let mut streams = Vec::new();
    for (output, destination) in planned {
        if let Some(stream) = open_stream(&destination.sink) {
            streams.push((output, stream.with_context(|| output.failure())?));
        }
    }
    streams.sort_by_key(|(_, stream)| !stream.can_be_undone());
    // A reader that has stalled holds the command up here, where a kill finds no file changed.
    #[cfg(unix)]
    for (_, stream) in &streams {
        stream.wait_for_room(|| false)?;
    }

    // A signal waits until all the files are in place, or all are put back.
    #[cfg(unix)]
    let _signals = (streams.len() < planned.len())
        .then(crate::signals::hold)
        .transpose()?;
    let mut files = Vec::new();
    for (output, destination) in planned {
        if let sink @ (Sink::NewFile(path) | Sink::ExistingFile(path)) = &destination.sink {
            let staged = Staged::with_bytes(path, output.bytes, output.role == Role::Secret);
            files.push((
                path,
                output,
                staged.with_context(|| output.failure())?,
                sink,
            ));
        }
    }
    // Rivals for two names meet at the first, so that one of them gets both.
    files.sort_by_key(|(path, ..)| *path);

    let mut claims = Vec::new();
    let mut rollback = Rollback::default();
    for (path, output, staged, sink) in files {
        let install = || match sink {
            Sink::NewFile(_) if !force => rollback.create(path, staged),
            _ => {
                if !force {
                    claims.push(replace::claim_empty(path)?);
                }
                match planned.len() {
                    // No later step can fail, so the old file need not be kept.
                    1 => Ok(staged.replace()?),
                    _ => rollback.replace(path, staged),
                }
            }
        };
        install().with_context(|| output.failure())?;
    }
    let written = streams.iter_mut().try_for_each(|(output, stream)| {
        (stream.write_whole(output.bytes, output.role)).with_context(|| output.failure())
    });
    match written {
        Ok(()) => rollback.changes.clear(),
        Err(_) => streams.iter().for_each(|(_, stream)| stream.undo()),
    }
    written
}

/// One output, which `fill` writes.
pub fn in_pieces(
    output: &Output<'_>,
    sink: &Sink,
    force: bool,
    fill: impl FnOnce(&mut dyn Write, bool) -> Result<()>,
) -> Result<()> {
    let failure = || output.failure();
    let (Sink::NewFile(path) | Sink::ExistingFile(path)) = sink else {
        let mut stream = open_stream(sink)
            .expect("it is no file")
            .with_context(failure)?;
        stream.begin(output.role).with_context(failure)?;
        let is_terminal = stream.is_terminal();
        return fill(&mut stream, is_terminal).inspect_err(|_| stream.undo());
    };
    #[cfg(unix)]
    let signals = crate::signals::hold()?;
    let staged = Staged::new(path, output.role == Role::Secret).with_context(failure)?;
    let write = || {
        fill(&mut Paced::new(&staged.file), false)?;
        staged.file.sync_all().with_context(failure)
    };
    #[cfg(unix)]
    let write = || signals.meanwhile(write, || drop(staged.name.as_ref().map(fs::remove_file)))?;
    write()?;
    let install = || {
        if matches!(sink, Sink::NewFile(_)) && !force {
            return create(staged);
        }
        let _claim = (!force).then(|| replace::claim_empty(path)).transpose()?;
        Ok(staged.replace()?)
    };
    install().with_context(failure)
}

/// `None` for a file, which is staged.
fn open_stream(sink: &Sink) -> Option<io::Result<Stream>> {
    let file = match sink {
        Sink::Descriptor(file) => file.try_clone(),
        Sink::Special(path) => File::options().write(true).open(path),
        Sink::NewFile(_) | Sink::ExistingFile(_) => return None,
    };
    Some(file.and_then(Stream::new))
}

fn create(staged: Staged<'_>) -> Result<()> {
    match staged.create() {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => bail!(replace::TAKEN),
        created => Ok(created?),
    }
}

/// Undoes its changes when it is dropped.
#[derive(Default)]
struct Rollback<'a> {
    /// Each path that was written, and the file that it held before.
    changes: Vec<(&'a Path, Option<TempPath>)>,
}

impl<'a> Rollback<'a> {
    fn create(&mut self, path: &'a Path, staged: Staged<'_>) -> Result<()> {
        create(staged)?;
        self.changes.push((path, None));
        Ok(())
    }

    fn replace(&mut self, path: &'a Path, staged: Staged<'_>) -> Result<()> {
        let backup = path.exists().then(|| back_up(path)).transpose()?;
        staged.replace()?;
        self.changes.push((path, backup));
        Ok(())
    }
}

fn back_up(path: &Path) -> io::Result<TempPath> {
    let backup = beside(path, |backup| match fs::hard_link(path, backup) {
        // Some file systems have no hard links.
        Err(error) if error.kind() != ErrorKind::AlreadyExists => fs::copy(path, backup).map(drop),
        linked => linked,
    });
    Ok(backup?.into_temp_path())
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
