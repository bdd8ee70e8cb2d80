//! A file that is written in full before it takes its name.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use tempfile::{Builder, NamedTempFile, TempPath};

/// Dropping it removes the file. On Linux a kill does too, as the file has no name yet.
pub struct Staged<'a> {
    pub file: File,
    target: &'a Path,
    options: OpenOptions,
    pub name: Option<TempPath>,
}

impl<'a> Staged<'a> {
    /// An empty one, which the caller fills and syncs.
    pub fn new(target: &'a Path, is_secret: bool) -> io::Result<Self> {
        let options = options(is_secret);
        match unnamed::open(directory_of(target)?, options.clone()) {
            Ok(file) => Ok(Self {
                file,
                target,
                options,
                name: None,
            }),
            // Not every file system has unnamed files. Any other fault recurs under a name.
            Err(_) => Self::named(target, options),
        }
    }

    fn named(target: &'a Path, options: OpenOptions) -> io::Result<Self> {
        let (file, name) =
            beside(target, |path| options.clone().create_new(true).open(path))?.into_parts();
        Ok(Self {
            file,
            target,
            options,
            name: Some(name),
        })
    }

    pub fn with_bytes(target: &'a Path, bytes: &[u8], is_secret: bool) -> io::Result<Self> {
        Self::new(target, is_secret)?.filled(bytes)
    }

    fn filled(mut self, mut source: impl Read) -> io::Result<Self> {
        io::copy(&mut source, &mut self.file)?;
        self.file.sync_all().map(|()| self)
    }

    /// Fails if the target exists: another process may have made it since it was checked.
    pub fn create(self) -> io::Result<()> {
        let target = self.target;
        if self.name.is_some() || unnamed::link(&self.file, target).is_err() {
            self.into_named()?.persist_noclobber(target)?;
        }
        sync_directory(target);
        Ok(())
    }

    pub fn replace(self) -> io::Result<()> {
        let target = self.target;
        self.into_named()?.persist(target)?;
        sync_directory(target);
        Ok(())
    }

    fn into_named(mut self) -> io::Result<TempPath> {
        if let Some(name) = self.name {
            return Ok(name);
        }
        match beside(self.target, |path| unnamed::link(&self.file, path)) {
            Ok(linked) => Ok(linked.into_temp_path()),
            // A link needs `/proc`, which a chroot may lack.
            Err(_) => {
                self.file.rewind()?;
                Self::named(self.target, self.options)?
                    .filled(self.file)?
                    .into_named()
            }
        }
    }
}

/// Sends a long file to the disk while it is written, so that little is left for the sync.
pub struct Paced<'a> {
    file: &'a File,
    unsent: usize,
}

impl<'a> Paced<'a> {
    pub fn new(file: &'a File) -> Self {
        Self { file, unsent: 0 }
    }
}

impl Write for Paced<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let len = self.file.write(bytes)?;
        self.unsent += len;
        if self.unsent >= 8 << 20 {
            // Linux starts writing the dirty pages, and does not wait.
            #[cfg(target_os = "linux")]
            let _ = rustix::fs::fadvise(self.file, 0, None, rustix::fs::Advice::DontNeed);
            self.unsent = 0;
        }
        Ok(len)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Makes a temporary file in `target`'s directory, from where a rename is atomic.
pub fn beside<F>(
    target: &Path,
    create: impl FnMut(&Path) -> io::Result<F>,
) -> io::Result<NamedTempFile<F>> {
    Builder::new()
        .prefix(".quincunx-")
        .make_in(directory_of(target)?, create)
}

fn options(is_secret: bool) -> OpenOptions {
    let mut options = File::options();
    options.read(true).write(true);
    if is_secret {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    options
}

fn directory_of(target: &Path) -> io::Result<&Path> {
    Ok(target.parent().ok_or(io::ErrorKind::InvalidInput)?)
}

/// Makes the new name survive a power cut, where the system can. The file is in place either way.
fn sync_directory(target: &Path) {
    let _ = (directory_of(target).and_then(File::open)).and_then(|directory| directory.sync_all());
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::OpenOptionsExt;

    use rustix::fs::{AtFlags, CWD, OFlags, linkat};

    use super::{File, OpenOptions, Path, io};

    pub fn open(directory: &Path, mut options: OpenOptions) -> io::Result<File> {
        let flags = OFlags::TMPFILE.bits().cast_signed();
        options.custom_flags(flags).open(directory)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        let descriptor = format!("/proc/self/fd/{}", file.as_raw_fd());
        Ok(linkat(CWD, descriptor, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::{File, OpenOptions, Path, io};

    pub fn open(_directory: &Path, _options: OpenOptions) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn link(_file: &File, _name: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn with_a_name_or_without_only_replace_overwrites_and_nothing_is_left_over() {
        for has_name in [false, true] {
            let directory = tempfile::tempdir().unwrap();
            let target = directory.path().join("key");
            let stage = |bytes: &'static [u8]| match has_name {
                // As on a file system that has no unnamed files.
                true => Staged::named(&target, options(true))
                    .and_then(|staged| staged.filled(bytes))
                    .unwrap(),
                false => Staged::with_bytes(&target, bytes, true).unwrap(),
            };

            stage(b"first").create().unwrap();
            let refusal = stage(b"second").create().unwrap_err();
            assert_eq!(refusal.kind(), io::ErrorKind::AlreadyExists);
            drop(stage(b"third"));
            assert_eq!(fs::read(&target).unwrap(), b"first");
            stage(b"fourth").replace().unwrap();
            assert_eq!(fs::read(&target).unwrap(), b"fourth");

            let mode = fs::metadata(&target).unwrap().permissions().mode();
            assert_eq!(mode & 0o777, 0o600);
            assert_eq!(fs::read_dir(&directory).unwrap().count(), 1);
        }
    }
}
