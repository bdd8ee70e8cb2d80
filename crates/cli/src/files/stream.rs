//! An output that is written in place: a pipe, a device, or a file that the shell has opened.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Seek, SeekFrom, Write};

use anyhow::{Context, Result, ensure};

use super::Role;

/// A pipe that has room takes this much without blocking.
#[cfg(unix)]
const PIPE_BUF: usize = if cfg!(target_os = "linux") { 4096 } else { 512 };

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

    /// Waits for a reader that has stalled, unless `gives_up`.
    #[cfg(unix)]
    pub fn wait_for_room(&self, gives_up: impl Fn() -> bool) -> io::Result<()> {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};
        const PAUSE: Timespec = Timespec {
            tv_sec: 0,
            tv_nsec: 100_000_000,
        };
        let polled = || poll(&mut [PollFd::new(&self.file, PollFlags::OUT)], Some(&PAUSE));
        // The write reports any other fault.
        while matches!(polled(), Ok(0) | Err(rustix::io::Errno::INTR)) {
            if gives_up() {
                return Err(ErrorKind::Interrupted.into());
            }
        }
        Ok(())
    }

    pub fn is_terminal(&self) -> bool {
        self.file.is_terminal()
    }

    /// Comes before the first write.
    pub fn begin(&mut self, role: Role) -> Result<()> {
        if self.is_regular {
            if role == Role::Secret {
                keep_from_others(&self.file).context(
                    "other users can read the file, and its mode cannot be changed; \
                     expected a file of mode 0600, or a name after -o",
                )?;
            }
            #[cfg(unix)]
            take_turn(&self.file);
            check_nothing_in_the_way(&self.file)?;
            self.start = self.file.metadata()?.len();
        }
        Ok(())
    }

    /// Writes the whole output, while signals may be held.
    pub fn write_whole(&mut self, bytes: &[u8], role: Role) -> Result<()> {
        self.begin(role)?;
        // Unlike `write_all`, this counts what a failed write leaves behind.
        while let rest @ [_, ..] = &bytes[self.written as usize..] {
            // A signal that is being held must not wait behind a write that blocks.
            #[cfg(unix)]
            let rest = match self.is_regular {
                true => rest,
                false => {
                    self.wait_for_room(crate::signals::is_pending)?;
                    &rest[..rest.len().min(PIPE_BUF)]
                }
            };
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

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file
            .write(bytes)
            .inspect(|&len| self.written += len as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Fails if a write would start inside the data of `file`, as after `1<>FILE`. Not even `--force`
/// allows that: a write in place cannot be undone.
pub fn check_nothing_in_the_way(mut file: &File) -> Result<()> {
    // The length comes first: jobs that share the descriptor move both, and the position last.
    let metadata = file.metadata()?;
    ensure!(
        !metadata.is_file() || appends(file)? || file.stream_position()? >= metadata.len(),
        "it is not empty, and the write would start inside its data; \
         redirect with > or >>, or give its name after -o"
    );
    Ok(())
}

/// Lets rivals check and write one at a time. The lock ends when the file is closed. It is not
/// `flock`'s, which the shell may hold through the same descriptor.
#[cfg(unix)]
fn take_turn(file: &File) {
    use rustix::fs::{FlockOperation::NonBlockingLockExclusive, fcntl_lock};
    use rustix::io::Errno;
    // A lock that lasts a second is no rival's.
    for _ in 0..1000 {
        match fcntl_lock(file, NonBlockingLockExclusive) {
            Err(Errno::AGAIN | Errno::ACCESS) => {
                std::thread::sleep(std::time::Duration::from_millis(1))
            }
            _ => return,
        }
    }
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
