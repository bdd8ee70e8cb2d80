//! An output that is written in place: a pipe, a device, or a file that the shell has opened.

use std::fs::File;
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};

use anyhow::{Context, Result};

use super::Role;

pub struct Stream {
    file: File,
    is_regular: bool,
    /// The length of a regular file before the write.
    start: u64,
    written: u64,
}

impl Stream {
    pub fn new(file: File) -> io::Result<Self> {
        Ok(Self {
            is_regular: file.metadata()?.is_file(),
            file,
            start: 0,
            written: 0,
        })
    }

    pub fn can_be_undone(&self) -> bool {
        self.is_regular
    }

    /// A reader that has stalled holds the command up here, where a kill finds no file changed.
    #[cfg(target_os = "linux")]
    pub fn wait_for_room(&self) {
        use rustix::event::{PollFd, PollFlags, poll};
        // The write reports any fault.
        let _ = poll(&mut [PollFd::new(&self.file, PollFlags::OUT)], None);
    }

    pub fn write(&mut self, bytes: &[u8], role: Role) -> Result<()> {
        if self.is_regular {
            if role == Role::Secret {
                keep_from_others(&self.file).context(
                    "other users can read the file, and its mode cannot be changed; \
                     expected a file of mode 0600, or a name after -o",
                )?;
            }
            // Only `--force` gets here with data in the way. Its tail would spoil the output.
            if let Some(position) = overwrite_position(&self.file)? {
                self.file.set_len(position)?;
            }
            self.start = self.file.metadata()?.len();
        }
        // Unlike `write_all`, this counts what a failed write leaves behind.
        while let rest @ [_, ..] = &bytes[self.written as usize..] {
            match self.file.write(rest) {
                Ok(0) => return Err(io::Error::from(ErrorKind::WriteZero).into()),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                count => self.written += count? as u64,
            }
        }
        Ok(())
    }

    /// Cuts off what was written to a regular file, unless another process has written there too.
    pub fn undo(&self) {
        let mut file = &self.file;
        let len = file.metadata().map(|metadata| metadata.len());
        if self.is_regular && self.written > 0 && len.ok() == Some(self.start + self.written) {
            // The error that caused this is the one to report.
            let _ = (file.set_len(self.start)).and_then(|()| file.seek(SeekFrom::End(0)));
        }
    }
}

/// Where a write to `file` would start, if that is inside its data, as after `1<>FILE`.
pub fn overwrite_position(mut file: &File) -> io::Result<Option<u64>> {
    // The length comes first: jobs that share the descriptor move both, and the position last.
    let metadata = file.metadata()?;
    if !metadata.is_file() || appends(file)? {
        return Ok(None);
    }
    let position = file.stream_position()?;
    Ok((position < metadata.len()).then_some(position))
}

#[cfg(unix)]
fn appends(file: &File) -> io::Result<bool> {
    Ok(rustix::fs::fcntl_getfl(file)?.contains(rustix::fs::OFlags::APPEND))
}

/// Elsewhere a handle does not tell, so its opener is trusted.
#[cfg(not(unix))]
fn appends(_file: &File) -> io::Result<bool> {
    Ok(true)
}

#[cfg(unix)]
fn keep_from_others(file: &File) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let mode = file.metadata()?.permissions().mode();
    if mode & 0o077 == 0 {
        return Ok(());
    }
    file.set_permissions(PermissionsExt::from_mode(mode & 0o700))
}

#[cfg(not(unix))]
fn keep_from_others(_file: &File) -> io::Result<()> {
    Ok(())
}
