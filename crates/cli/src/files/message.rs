//! Streams an input of any size, with a progress bar if that takes long.

use std::fs::File;
use std::io::{self, BufReader, IsTerminal, Read, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use zeroize::Zeroizing;

use super::{read, read_failure};

const BUFFER_LEN: usize = 128 << 10;
/// Work that ends sooner shows no bar.
const QUIET_TIME: Duration = Duration::from_millis(500);
const KNOWN_LENGTH: &str = "{wide_bar} {bytes}/{total_bytes}, {bytes_per_sec}, {eta} left";
const UNKNOWN_LENGTH: &str = "{spinner} {bytes} read, {bytes_per_sec}";

/// An open input, none of which has been read.
pub struct Message<'a> {
    pub path: &'a Path,
    pub(super) file: File,
}

impl Message<'_> {
    /// That of a regular file.
    pub fn len(&self) -> Option<u64> {
        let metadata = self.file.metadata().ok()?;
        metadata.is_file().then_some(metadata.len())
    }

    /// Its first `limit` bytes, or all of a shorter one.
    pub fn read_start(self, limit: u64) -> Result<Zeroizing<Vec<u8>>> {
        read::to_end(self.file.take(limit)).with_context(|| read_failure(self.path))
    }

    pub fn copy_to(self, sink: &mut impl Write) -> Result<()> {
        let path = self.path;
        let mut reader = BufReader::with_capacity(BUFFER_LEN, self.into_reader(true)?);
        io::copy(&mut reader, sink)
            .map(drop)
            .with_context(|| read_failure(path))
    }

    pub fn into_reader(self, may_show: bool) -> Result<Progress> {
        if self.file.is_terminal() && io::stderr().is_terminal() {
            eprintln!("Reading from the terminal; end with Ctrl-D.");
        }
        let style =
            ProgressStyle::with_template(self.len().map_or(UNKNOWN_LENGTH, |_| KNOWN_LENGTH))?;
        let bar = ProgressBar::with_draw_target(self.len(), ProgressDrawTarget::hidden());
        Ok(Progress {
            bar: bar.with_style(style).with_finish(ProgressFinish::AndClear),
            // A bar would draw over a message that is being typed.
            to_show: may_show && io::stderr().is_terminal() && !self.file.is_terminal(),
            file: self.file,
        })
    }
}

/// Its bar is cleared when it is dropped.
pub struct Progress {
    file: File,
    bar: ProgressBar,
    to_show: bool,
}

impl Progress {
    /// Clears the bar when it is dropped, though another thread may still hold the reader.
    pub fn eraser(&self) -> Eraser {
        Eraser(self.bar.clone())
    }
}

pub struct Eraser(ProgressBar);

impl Drop for Eraser {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

impl Read for Progress {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let len = loop {
            match self.file.read(out) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                len => break len?,
            }
        };
        if self.to_show && self.bar.elapsed() >= QUIET_TIME {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
            self.to_show = false;
        }
        self.bar.inc(len as u64);
        Ok(len)
    }
}
