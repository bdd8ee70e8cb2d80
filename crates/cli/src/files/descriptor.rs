//! The descriptors that the command was started with, which `/dev/fd/N` names.

use std::fs::{self, File};
use std::os::fd::RawFd;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use filedescriptor::FileDescriptor;
use rustix::fs::{OFlags, fcntl_getfl};

static INHERITED: LazyLock<Vec<RawFd>> = LazyLock::new(|| {
    let listing = fs::read_dir("/dev/fd").or_else(|_| fs::read_dir("/proc/self/fd"));
    let entries = listing.into_iter().flatten().flatten();
    let paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    // The listing had a descriptor of its own, which is closed by now.
    let open = paths.iter().filter(|path| path.exists());
    open.filter_map(|path| number(path)).collect()
});

/// Comes before any file is opened, so that `/dev/fd/N` never means one of the command's own.
pub fn note_inherited_descriptors() {
    LazyLock::force(&INHERITED);
}

/// Opening `entry` again would lose the descriptor's access mode and position, and fail for a
/// socket.
pub fn duplicate(entry: &Path) -> Result<File> {
    let number = number(entry).filter(|number| INHERITED.contains(number));
    let number = number.context("the descriptor is not open; expected one open for writing")?;
    Ok(FileDescriptor::dup(&number)?.as_file()?)
}

pub fn check_writable(file: &File) -> Result<()> {
    ensure!(
        fcntl_getfl(file)?.intersects(OFlags::WRONLY | OFlags::RDWR),
        "the descriptor is read-only; expected one open for writing"
    );
    Ok(())
}

fn number(entry: &Path) -> Option<RawFd> {
    entry.file_name()?.to_str()?.parse().ok()
}
